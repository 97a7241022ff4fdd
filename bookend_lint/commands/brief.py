"""Print the briefing: what is due, where things stand, and all that lasts."""

from argparse import ArgumentParser, Namespace

from bookend_lint.briefing import brief
from bookend_lint.commands._shared import add_format, open_folder
from bookend_lint.core.reply import Reply


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--page", type=int, default=1, metavar="N", help="page 1 says how many there are")
    parser.add_argument(
        "--shared", action="store_true", help="for a group chat: only the date and the threads' names"
    )
    add_format(parser)


def run(args: Namespace) -> Reply:
    return brief(open_folder(args), page=args.page, shared=args.shared)
