"""Put lost text back beside the new text, or record that it was meant to go.

The text comes from git's history and from Bookend's journal. Nothing is removed, and credentials
come back masked.
"""

import os
from argparse import ArgumentParser, Namespace
from collections import Counter
from contextlib import nullcontext
from pathlib import Path

from bookend_lint.commands._shared import add_format
from bookend_lint.core.errors import BookendError
from bookend_lint.report.diff import diff
from bookend_lint.report.json import dumps
from bookend_lint.routines.restore.plan import dismiss, is_under, plan_restore, reported_losses
from bookend_lint.text.wording import count, printable
from bookend_lint.workspace.baseline import BASELINE
from bookend_lint.workspace.locate import open_workspace
from bookend_lint.workspace.losses.loss import Loss
from bookend_lint.workspace.workspace import Workspace


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="only these files or folders")
    parser.add_argument("--dry-run", action="store_true", help="show what would be done, and write nothing")
    parser.add_argument("--dismiss", action="store_true", help="leave the text of PATH out for good")
    add_format(parser)


def run(args: Namespace) -> int:
    workspace = open_workspace(args.folder)
    if args.dismiss and not args.paths:
        raise BookendError("--dismiss needs the PATH whose text was meant to go. `bookend audit` lists them.")
    paths = [_in_workspace(workspace, Path(args.folder), path) for path in args.paths]
    with nullcontext() if args.dry_run else workspace.locked_if_let_in():
        losses, skipped = reported_losses(workspace, paths)
        for path in paths:
            if not (workspace.root / path).exists() and not any(is_under(loss.path, path) for loss in losses):
                raise BookendError(
                    f"{path} is no file of the workspace, nor a lost one. `bookend audit` lists those."
                )
        lines, text = (_dismiss if args.dismiss else _restore)(workspace, losses, args.dry_run)
    if args.format == "json":
        done = [{"path": path, "lines": number} for path, number in lines.items()]
        print(
            dumps(
                **{"dismissed" if args.dismiss else "restored": done},
                dry_run=args.dry_run,
                skipped=[skip._asdict() for skip in skipped],
            )
        )
        return 0
    print(text if lines else "No note and no long-term memory has lost text.")
    for reason in dict.fromkeys(skip.reason for skip in skipped):
        print(f"Not searched: the history ({reason}).")
    return 0


def _restore(workspace: Workspace, losses: list[Loss], dry_run: bool) -> tuple[dict[str, int], str]:
    planned = plan_restore(workspace, losses)
    for before, after in [] if dry_run else planned:
        workspace.save(before, after)
    lines = {
        after.path: sum(map(bool, after.lines)) - sum(map(bool, before.lines)) for before, after in planned
    }
    amount = f"{count(sum(lines.values()), 'line')} in {count(len(lines), 'file')}"
    summary = (
        f"Would restore {amount}." if dry_run else f"Restored {amount}. Look the result over, and commit it."
    )
    return lines, "\n".join([*(diff(before, after, after.path) for before, after in planned), summary])


def _dismiss(workspace: Workspace, losses: list[Loss], dry_run: bool) -> tuple[dict[str, int], str]:
    if not dry_run:
        dismiss(workspace, losses)
    lines = Counter(loss.path for loss in losses for _ in loss.lost)
    verb = "Would dismiss" if dry_run else "Dismissed"
    told = [f"{verb} {count(number, 'line')} of {printable(path)}." for path, number in lines.items()]
    return lines, "\n".join(
        [
            *told,
            f"The record is in {BASELINE}: commit it. Git's history still holds any text that was committed.",
        ]
    )


def _in_workspace(workspace: Workspace, folder: Path, given: str) -> str:
    """A path as typed in the current folder or, as the findings give it, from the workspace's root."""
    near, from_root = (Path(os.path.realpath(base / given)) for base in (folder, workspace.root))
    file = near if near.is_relative_to(workspace.root) and near.parent.is_dir() else from_root
    if not file.is_relative_to(workspace.root):
        raise BookendError(f"{given} is outside the workspace, {workspace.root}.")
    return file.relative_to(workspace.root).as_posix()
