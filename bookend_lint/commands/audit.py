"""Find text that was lost anywhere in the history, and is lost still.

It needs no set-up and writes nothing. Exit status and JSON are those of `check`.
"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path

from bookend_lint.engine.audit import audit, whole_history
from bookend_lint.report import FORMATS, render
from bookend_lint.workspace.locate import open_workspace
from bookend_lint.workspace.repository import Commit


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("dir", nargs="?", default=".", metavar="DIR", help="a folder of the workspace")
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    parser.add_argument("--format", choices=FORMATS, default="text", help="how to print the report")


def run(args: Namespace) -> int:
    workspace = open_workspace(Path(args.folder, args.dir))
    with whole_history(workspace) as subject:
        if sys.stderr.isatty():
            subject.track = _with_progress_bar
        report = audit(subject)
    print(render(report, workspace.root, args.format))
    return int(bool(report.findings if args.strict else report.errors))


def _with_progress_bar(commits: Sequence[Commit]) -> Iterable[Commit]:
    from rich.console import Console
    from rich.progress import track

    return track(commits, "Reading the history", console=Console(stderr=True), transient=True)
