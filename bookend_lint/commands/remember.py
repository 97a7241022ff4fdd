"""Add a lasting fact to MEMORY.md or a topic file. It refuses a duplicate."""

from argparse import ArgumentParser, Namespace
from functools import partial

from bookend_lint.commands._shared import add_format, add_personal, add_verbatim, open_folder, show
from bookend_lint.curate import change_personal, remember
from bookend_lint.workspace import Sections


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("text", nargs="*", metavar="TEXT", help="the entry; it may end in (until YYYY-MM-DD)")
    sections = ", ".join(Sections().of_memory)
    parser.add_argument(
        "--section", metavar="NAME", help=f"{sections} or a heading of the file; by default context"
    )
    parser.add_argument(
        "--replaces",
        metavar="WORDS",
        help="the id or words of the fact that this replaces; all of it goes to the archive",
    )
    parser.add_argument(
        "--topic", metavar="NAME", help="write to memory/NAME.md, to which MEMORY.md then points"
    )
    parser.add_argument(
        "--move", metavar="WORDS", help="move this entry of MEMORY.md to the --topic, to make room"
    )
    parser.add_argument("--reviewed", action="store_true", help="mark the whole file as reviewed today")
    add_personal(parser)
    add_verbatim(parser)
    add_format(parser)


def run(args: Namespace) -> int:
    change = partial(
        remember,
        text=" ".join(args.text),
        section=args.section,
        replaces=args.replaces,
        topic=args.topic,
        move=args.move,
        reviewed=args.reviewed,
        verbatim=args.verbatim,
    )
    reply = change_personal(change) if args.personal else change(open_folder(args))
    show(reply, args)
    return 0
