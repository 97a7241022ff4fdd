"""All the losses of a subject: its own, its history's and the journal's."""

from collections.abc import Iterable, Iterator

from bookend_lint.workspace.baseline import line_fingerprint, read_baseline
from bookend_lint.workspace.layout import Role
from bookend_lint.workspace.losses.history import lost_in_history, only_the_merges
from bookend_lint.workspace.losses.journalled import lost_from_journal
from bookend_lint.workspace.losses.loss import Loss
from bookend_lint.workspace.losses.step import lost_in
from bookend_lint.workspace.repository import ON_DISK, Change
from bookend_lint.workspace.subject import Subject, View


def find_losses(subject: Subject) -> list[Loss]:
    """Newest first, each line once, and none that was dismissed."""
    losses = []
    journalled = lost_from_journal(subject.disk) if subject.disk else []
    if subject.repository:
        in_range = subject.commit and subject.history
        losses += (
            []
            if in_range
            else _own(subject, {loss.path for loss in journalled if loss.before.file.role is Role.NOTE})
        )
        losses += lost_in_history(subject)
    losses += journalled
    return list(_once_each(losses, read_baseline(subject.workspace).dismissed)) if losses else []


def fingerprints(loss: Loss) -> dict[int, str]:
    return {row: line_fingerprint(loss.before.path, loss.lines[row]) for row in loss.lost}


def _own(subject: Subject, overwritten: set[str]) -> list[Loss]:
    changes = list(subject.changes.values())
    losses = lost_in(subject.source, changes, lambda: _out_of_gits_sight(subject), overwritten)
    for parent in subject.parents[1:]:
        theirs = subject.git.tree(parent, subject.workspace.layout.memory_roots)
        ours = subject.source.versions
        changes = [Change(path, theirs.get(path), ours.get(path)) for path in sorted({*theirs, *ours})]
        losses += only_the_merges(subject, lost_in(subject.source, changes), subject.parents)
    commit = subject.commit.id if subject.commit else None
    return [loss._replace(when=subject.clock.now, commit=commit) for loss in losses]


def _out_of_gits_sight(subject: Subject) -> list[Change]:
    """Untracked and ignored files, to which text may have been moved."""
    if subject.view is not View.TREE:
        return []
    ignored = subject.source.files.keys() - subject.git.index(subject.workspace.layout.roots).keys()
    return [Change(path, None, ON_DISK) for path in {*ignored, *subject.git.untracked([""])}]


def _once_each(losses: Iterable[Loss], dismissed: frozenset[str]) -> Iterator[Loss]:
    seen: set[str] = set()
    for loss in losses:
        marks = fingerprints(loss)
        kept = loss.unless({row for row, mark in marks.items() if mark in dismissed}.__contains__)
        if kept.lost != loss.lost and not loss.journalled and not kept.is_serious():
            continue
        new = kept._replace(lost=frozenset(row for row in kept.lost if marks[row] not in seen))
        if new.lost & new.entries:
            seen.update(marks.values())
            yield new
