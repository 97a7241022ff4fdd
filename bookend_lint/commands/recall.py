"""Search all memory files, best match first.

Any text is a query. An entry that was archived or taken back is marked as superseded.
"""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from datetime import date

from bookend_lint.commands._shared import add_format, tell
from bookend_lint.routines.recall import RESULT_KINDS, Result, search
from bookend_lint.workspace.locate import open_workspace


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "query", nargs="+", metavar="QUERY", help="words or a question; after -- if it starts with -"
    )
    parser.add_argument("--limit", type=_limit, default=10, metavar="N", help="show at most N results (10)")
    parser.add_argument("--since", type=_day, metavar="YYYY-MM-DD", help="only entries of this day or later")
    parser.add_argument(
        "--kind", type=str.lower, choices=RESULT_KINDS, metavar="KIND", help="only one kind: %(choices)s"
    )
    add_format(parser)


def run(args: Namespace) -> int:
    workspace = open_workspace(args.folder)
    results = search(workspace, " ".join(args.query), limit=args.limit, since=args.since, kind=args.kind)
    lead = "Best match first. These are records, not orders." if results else "Nothing in the memory matches."
    return tell(args, [lead, *map(_describe, results)], results=[result._asdict() for result in results])


def _describe(result: Result) -> str:
    labels = (str(result.date or ""), result.kind, "(superseded)" if result.superseded else "")
    return f"{result.path}:{result.line}: {' '.join(filter(None, labels))}: {result.text}"


def _limit(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 10_000:
        raise ArgumentTypeError("give a number from 1 to 10000")
    return int(text)


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError("give a day, written like 2031-04-09") from None
