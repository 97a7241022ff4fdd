"""Putting lost text back, or recording that it was meant to go."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bookend_lint.core.errors import BookendError, CannotJudgeError, LimitError
from bookend_lint.core.files import true_path
from bookend_lint.core.reply import Data
from bookend_lint.history import Span, Subject, resolve_commit, working_tree
from bookend_lint.losses.dismissed import is_marked
from bookend_lint.losses.find import find_everything_lost, find_losses, missing_history
from bookend_lint.losses.loss import Loss, Origin
from bookend_lint.losses.policy import REPORTING_RULES
from bookend_lint.losses.weave import weave
from bookend_lint.markdown import Document, diff
from bookend_lint.text.wording import count
from bookend_lint.workspace import Editor, Workspace, dismiss_lines

UNCOMMITTED = "uncommitted"
_AFTER_DISMISSING = (
    "Commit what has changed in .bookend/. Git's history still holds any text that was committed."
)


class Selection(NamedTuple):
    """Which lost text to act on. By default, all that `audit` reports."""

    paths: Sequence[str] = ()  # files or folders, from the workspace's root
    everything: bool = False  # also what is too little to be reported
    cause: str | None = None  # only what this commit lost, or UNCOMMITTED
    overwritten: str | None = None  # also what this commit held before a forced push or a reset


class FileLines(NamedTuple):
    path: str
    lines: int


class Outcome(NamedTuple):
    """The lines of these `files` were "restored" or "dismissed", as `done` says and `report` tells in full.

    `unsearched` says why some of the history could not be searched, if so.
    """

    done: str
    files: list[FileLines]
    report: list[str]
    dry_run: bool
    unsearched: str | None

    def lines(self) -> Iterator[str]:
        yield from self.report if self.files else ["No note and no long-term memory has lost text."]
        if self.unsearched:
            yield f"Not searched: the history ({self.unsearched})."

    def data(self) -> Data:
        skipped = [{"rule": rule, "reason": self.unsearched} for rule in REPORTING_RULES if self.unsearched]
        return {self.done: self.files, "dry_run": self.dry_run, "skipped": skipped}


def restore(workspace: Workspace, selection: Selection, *, dry_run: bool = False) -> Outcome:
    """Insert the lost text into its files. Nothing is removed, and a second run changes nothing."""

    def put_back(editor: Editor) -> Outcome:
        losses, unsearched = _select(workspace, selection)
        files, report = [], []
        for path in sorted({loss.path for loss in losses}):
            before = after = editor.open(path)
            # The oldest text is woven in last, which puts it on top.
            for loss in losses:
                if loss.path == path:
                    after = weave(loss, after)
            if after.data != before.data:
                editor.replace(before, after)
                files.append(FileLines(path, _length(after) - _length(before)))
                report += diff(before, after)
        amount = f"{count(sum(file.lines for file in files), 'line')} in {count(len(files), 'file')}"
        if dry_run:
            report.append(f"Would restore {amount}.")
        else:
            report.append(f"Restored {amount}. Look the result over, and commit it.")
        return Outcome("restored", files, report, dry_run, unsearched)

    return workspace.edit(put_back, set_up=False, dry_run=dry_run)


def dismiss(workspace: Workspace, selection: Selection, *, dry_run: bool = False) -> Outcome:
    """Take the lost text out of the versions. What a commit holds is marked in the baseline instead."""
    if not selection.paths and not selection.cause:
        raise BookendError("--dismiss needs the PATH whose text was meant to go. `bookend audit` lists them.")

    def record(_: Editor) -> Outcome:
        losses, unsearched = _select(workspace, selection)
        marks: set[str] = set()
        committed: set[str] = set()
        lines: Counter[str] = Counter()
        for loss in losses:
            marks.update(loss.fingerprints().values())
            lines[loss.path] += len(loss.lost)
            if loss.cause.origin is not Origin.UNCOMMITTED:  # the hash of a short secret can be guessed
                committed.update(loss.fingerprints().values())
        verb = "Would dismiss" if dry_run else "Dismissed"
        report = [f"{verb} {count(number, 'line')} of {path}." for path, number in lines.items()]
        if not dry_run:
            report.append(_AFTER_DISMISSING)
            dismiss_lines(workspace, committed)
            versions = workspace.versions()
            for path in lines:
                versions.cut(path, partial(is_marked, marks, path))
        return Outcome("dismissed", [FileLines(*item) for item in lines.items()], report, dry_run, unsearched)

    return workspace.edit(record, set_up=False, dry_run=dry_run)


def path_in_workspace(workspace: Workspace, folder: Path, given: str) -> str:
    """A path as typed in `folder` or, as the findings give it, from the workspace's root."""
    near, from_root = (Path(true_path(base / given)) for base in (folder, workspace.root))
    file = near if near.is_relative_to(workspace.root) and near.parent.is_dir() else from_root
    if not file.is_relative_to(workspace.root):
        raise BookendError(f"{given} is outside the workspace, {workspace.root}.")
    return file.relative_to(workspace.root).as_posix()


def _select(workspace: Workspace, selection: Selection) -> tuple[list[Loss], str | None]:
    """The selected losses, newest first, and why some of the history could not be searched."""
    if selection.everything and not selection.paths:
        raise BookendError("--all needs a PATH, since it also brings back what was pruned on purpose.")

    def is_wanted(path: str) -> bool:
        return not selection.paths or any(_is_under(path, place) for place in selection.paths)

    with working_tree(workspace) as tree:
        overwritten = resolve_commit(tree.git, selection.overwritten) if selection.overwritten else None
        subject = tree.with_history(Span(overwritten=overwritten))
        _require_readable(subject)
        try:
            if selection.everything:
                losses = find_everything_lost(subject, is_wanted)
            else:
                losses = [loss for loss in find_losses(subject) if is_wanted(loss.path)]
        except CannotJudgeError as error:
            return [], str(error)
        for place in selection.paths:
            if not any(_is_under(loss.path, place) for loss in losses):
                _require_known(subject, place)
        if selection.cause:
            commit = None if selection.cause == UNCOMMITTED else resolve_commit(subject.git, selection.cause)
            losses = [loss for loss in losses if loss.cause.commit == commit]
        return losses, missing_history(subject)


def _require_readable(subject: Subject) -> None:
    """Refuse a workspace that is over a limit, as `audit` does: text may be in what cannot be read."""
    for reason in subject.source.oversized(subject.source.paths):
        raise LimitError(reason)


def _require_known(subject: Subject, place: str) -> None:
    """Refuse a path that is probably mistyped."""
    if not subject.workspace.place(place).exists() and place not in subject.source.versions:
        raise BookendError(
            f"{place} is not a file of the workspace, nor a lost one. `bookend audit` lists those."
        )


def _is_under(path: str, place: str) -> bool:
    return place in (path, ".") or path.startswith(f"{place}/")


def _length(document: Document) -> int:
    return sum(1 for line in document.lines if line)
