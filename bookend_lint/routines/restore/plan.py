"""Which losses to act on, and the two things that can be done about them."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from bookend_lint.engine.audit import audit, whole_history
from bookend_lint.engine.results import Skipped
from bookend_lint.routines.restore.weave import weave
from bookend_lint.workspace import baseline, journal
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.losses.found import find_losses, fingerprints
from bookend_lint.workspace.losses.loss import Loss
from bookend_lint.workspace.workspace import Workspace


class Restored(NamedTuple):
    before: Document
    after: Document


def reported_losses(workspace: Workspace, paths: Collection[str]) -> tuple[list[Loss], Sequence[Skipped]]:
    """What the audit reports at or under these paths, or anywhere if there are none. Newest first."""
    with whole_history(workspace) as subject:
        report = audit(subject)
        reported = {(finding.path, finding.commit) for finding in report.findings}
        losses = (
            [loss for loss in subject.once(find_losses) if (loss.path, loss.commit) in reported]
            if reported
            else []
        )
    return [
        loss for loss in losses if not paths or any(is_under(loss.path, path) for path in paths)
    ], report.skipped


def is_under(path: str, place: str) -> bool:
    return place in (path, ".") or path.startswith(f"{place}/")


def plan_restore(workspace: Workspace, losses: Sequence[Loss]) -> list[Restored]:
    """Writes nothing. The oldest text is woven in last, which puts it on top."""
    planned: dict[str, Restored] = {}
    for loss in losses:
        if loss.path not in planned:
            planned[loss.path] = Restored(*[workspace.read(loss.path)] * 2)
        before, so_far = planned[loss.path]
        planned[loss.path] = Restored(before, weave(loss, so_far))
    return [
        planned[path] for path in sorted(planned) if planned[path].before.data != planned[path].after.data
    ]


def dismiss(workspace: Workspace, losses: Sequence[Loss]) -> None:
    """Record that the text was meant to go, and take it out of the journal. Hold the lock."""
    marks = {mark for loss in losses for mark in fingerprints(loss).values()}
    baseline.dismiss(workspace, marks)
    journal.drop(workspace, lambda record: baseline.line_fingerprint(record.path, record.line) in marks)
