"""Append one entry to today's note, and name the facts that it may have outdated.

Give - as the TEXT to read it from standard input.
"""

from argparse import ArgumentParser, Namespace

from bookend_lint.commands._shared import add_format, add_verbatim, add_words, open_folder, standard_input
from bookend_lint.core.reply import Reply
from bookend_lint.day import NOTE_KINDS, note


def arguments(parser: ArgumentParser) -> None:
    add_words(parser, "text", "TEXT", "one self-contained fact")
    parser.add_argument("--kind", default="event", help=f"{', '.join(NOTE_KINDS)}; by default event")
    parser.add_argument(
        "--replaces", metavar="WORDS", help="the id or words of the fact that this reverses or answers"
    )
    parser.add_argument("--date", metavar="DAY", help='add it to an earlier day, such as "yesterday"')
    add_verbatim(parser)
    add_format(parser)


def run(args: Namespace) -> Reply:
    workspace = open_folder(args)
    text = standard_input() if args.stdin else args.text
    return note(
        workspace, text, kind=args.kind, replaces=args.replaces, date=args.date, verbatim=args.verbatim
    )
