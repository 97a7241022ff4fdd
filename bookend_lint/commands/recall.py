"""Search all memory files, best match first.

Any text is a query: put -- before one that starts with a dash. An entry that no longer holds is
marked, and comes after what replaced it.
"""

from argparse import ArgumentParser, Namespace

from bookend_lint.commands._shared import add_format, add_words, open_folder
from bookend_lint.core.reply import Reply
from bookend_lint.search import RECALL_LIMIT, RESULT_KINDS, recall


def arguments(parser: ArgumentParser) -> None:
    add_words(parser, "query", "QUERY", "words or a question")
    parser.add_argument(
        "--limit", type=int, default=RECALL_LIMIT, metavar="N", help="show at most N results (%(default)s)"
    )
    parser.add_argument("--since", metavar="DAY", help='only entries from a date or, say, "last week" on')
    parser.add_argument("--kind", help=f"only one kind: {', '.join(RESULT_KINDS)}")
    add_format(parser)


def run(args: Namespace) -> Reply:
    return recall(open_folder(args), args.query, limit=args.limit, since=args.since, kind=args.kind)
