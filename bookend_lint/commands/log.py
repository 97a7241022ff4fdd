"""List dated entries, oldest first."""

from argparse import ArgumentParser, Namespace

from bookend_lint.commands._shared import add_format, add_words, open_folder
from bookend_lint.core.reply import Reply
from bookend_lint.search import LOG_LIMIT, RESULT_KINDS, log


def arguments(parser: ArgumentParser) -> None:
    add_words(parser, "words", "WORDS", "only entries with all of these words", optional=True)
    parser.add_argument("--since", metavar="DAY", help='from a date or, say, "last week" on')
    parser.add_argument("--until", metavar="DAY", help='up to a date or, say, "yesterday"')
    parser.add_argument("--kind", help=f"only one kind: {', '.join(RESULT_KINDS)}")
    parser.add_argument("--current", action="store_true", help="only what still holds, or is still open")
    parser.add_argument(
        "--limit", type=int, default=LOG_LIMIT, metavar="N", help="show the latest N (%(default)s)"
    )
    add_format(parser)


def run(args: Namespace) -> Reply:
    return log(
        open_folder(args),
        args.words,
        since=args.since,
        until=args.until,
        kind=args.kind,
        current=args.current,
        limit=args.limit,
    )
