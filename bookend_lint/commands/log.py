"""List dated entries, oldest first.

A DAY is a date, or words such as "yesterday", "last week" or "January".
"""

from argparse import ArgumentParser, Namespace

from bookend_lint.commands._shared import add_format, open_folder, show
from bookend_lint.search import LOG_LIMIT, RESULT_KINDS, log


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("words", nargs="*", metavar="WORDS", help="only entries with all of these words")
    parser.add_argument("--since", metavar="DAY", help="only entries of this day or later")
    parser.add_argument("--until", metavar="DAY", help="only entries of this day or earlier")
    parser.add_argument("--kind", help=f"only one kind: {', '.join(RESULT_KINDS)}")
    parser.add_argument("--current", action="store_true", help="only what still holds, or is still open")
    parser.add_argument(
        "--limit", type=int, default=LOG_LIMIT, metavar="N", help="show the latest N (%(default)s)"
    )
    add_format(parser)


def run(args: Namespace) -> int:
    reply = log(
        open_folder(args),
        " ".join(args.words),
        since=args.since,
        until=args.until,
        kind=args.kind,
        current=args.current,
        limit=args.limit,
    )
    show(reply, args)
    return 0
