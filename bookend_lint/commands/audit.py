"""Find text that was lost anywhere in the history, and is lost still.

It needs no set-up and writes nothing. Exit status and JSON are those of `check`.
"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path

from bookend_lint.commands._shared import warn
from bookend_lint.history import Commit
from bookend_lint.lint import audit, audit_all, workspaces_left_out
from bookend_lint.report.formats import FORMATS, render
from bookend_lint.workspace import open_workspace


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("dir", nargs="?", default=".", metavar="DIR", help="a folder of the workspace")
    parser.add_argument("--recursive", action="store_true", help="audit every workspace in and under DIR")
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    parser.add_argument("--format", choices=FORMATS, default="text", help="how to print the report")


def run(args: Namespace) -> int:
    start = Path(args.folder, args.dir)
    progress = _with_progress_bar if sys.stderr.isatty() else iter
    if args.recursive:
        checked = audit_all(start, strict=args.strict, progress=progress)
    else:
        warn(workspaces_left_out(start))
        checked = audit(open_workspace(start), strict=args.strict, progress=progress)
    print(render(checked, args.format))
    return int(checked.failed)


def _with_progress_bar(commits: Sequence[Commit]) -> Iterable[Commit]:
    from rich.console import Console
    from rich.progress import track

    return track(commits, "Reading the history", console=Console(stderr=True), transient=True)
