"""Merge two versions of a memory file by entry. Git runs this; `bookend init` tells it to.

The result replaces OURS. Exit status: 0 merged, 1 conflicts are marked in it, 2 OURS is unchanged.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from bookend_lint.commands._shared import add_format, show
from bookend_lint.merge import merge


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("base", metavar="BASE", help="a file with the common ancestor's version")
    parser.add_argument("ours", metavar="OURS", help="a file with this side's version")
    parser.add_argument("theirs", metavar="THEIRS", help="a file with the other side's version")
    parser.add_argument("path", metavar="PATH", help="the memory file that they are versions of")
    add_format(parser)


def run(args: Namespace) -> int:
    start = Path(args.folder)
    result = merge(start / args.path, start / args.base, start / args.ours, start / args.theirs)
    show(result, args)
    return 1 if result.conflicts else 0
