"""Add a lasting fact to MEMORY.md or a topic file. It refuses a duplicate.

A topic file is memory/NAME.md, and MEMORY.md points to it. Move an entry there to make room.
"""

from argparse import ArgumentParser, Namespace
from functools import partial

from bookend_lint.commands._shared import add_format, add_personal, add_verbatim, add_words, open_folder
from bookend_lint.core.reply import Reply
from bookend_lint.curate import change_personal, remember
from bookend_lint.workspace import Sections


def arguments(parser: ArgumentParser) -> None:
    add_words(parser, "text", "TEXT", "the entry; it may end in (until YYYY-MM-DD)", optional=True)
    sections = ", ".join(Sections().of_memory)
    parser.add_argument(
        "--section", metavar="NAME", help=f"{sections} or a heading of the file; by default context"
    )
    parser.add_argument(
        "--replaces", metavar="WORDS", help="the id or words of a fact, all of which goes to the archive"
    )
    parser.add_argument("--topic", metavar="NAME", help="write to the topic file of this name")
    parser.add_argument("--move", metavar="WORDS", help="the id or words of an entry to move to the topic")
    parser.add_argument("--reviewed", action="store_true", help="mark the whole file as reviewed today")
    add_personal(parser)
    add_verbatim(parser)
    add_format(parser)


def run(args: Namespace) -> Reply:
    change = partial(
        remember,
        text=args.text,
        section=args.section,
        replaces=args.replaces,
        topic=args.topic,
        move=args.move,
        reviewed=args.reviewed,
        verbatim=args.verbatim,
    )
    return change_personal(change) if args.personal else change(open_folder(args))
