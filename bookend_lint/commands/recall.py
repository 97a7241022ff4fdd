"""Search all memory files, best match first.

Any text is a query. An entry that no longer holds is marked, and comes after what replaced it.
"""

from argparse import ArgumentParser, Namespace

from bookend_lint.commands._shared import add_format, open_folder, show
from bookend_lint.search import RECALL_LIMIT, RESULT_KINDS, recall


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "query", nargs="+", metavar="QUERY", help="words or a question; after -- if it starts with -"
    )
    parser.add_argument(
        "--limit", type=int, default=RECALL_LIMIT, metavar="N", help="show at most N results (%(default)s)"
    )
    parser.add_argument("--since", metavar="DAY", help='only entries from a date or, say, "last week" on')
    parser.add_argument("--kind", help=f"only one kind: {', '.join(RESULT_KINDS)}")
    add_format(parser)


def run(args: Namespace) -> int:
    workspace = open_folder(args)
    show(recall(workspace, " ".join(args.query), limit=args.limit, since=args.since, kind=args.kind), args)
    return 0
