"""Text that one side added, and that a merge, a rebase or a forced push dropped. Any amount is a loss."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from bookend_lint.core.errors import LimitError, UnreadableError
from bookend_lint.history.records import Change
from bookend_lint.history.subject import Subject
from bookend_lint.losses.change import ChangeSet
from bookend_lint.losses.compare import compare
from bookend_lint.losses.loss import Cause, Loss, Origin
from bookend_lint.losses.policy import STATE

_REBASES = 50  # each costs several runs of git, and `pull --rebase` makes one at every sync

Dropped = Iterator[tuple[ChangeSet, list[Loss]]]


def dropped_by_merge(subject: Subject, sides: Mapping[str, Sequence[Change]], cause: Cause) -> Dropped:
    """`sides` has each parent, and how the merge differs from it.

    The merge is not to blame for what a side had removed before. Removing what all sides had is an edit.
    """
    for parent, changes in sides.items():
        change_set = _change_set(subject, changes, cause._replace(held_by=parent[:7]))
        base = subject.git.merge_base(list(sides)) if change_set.losses else None
        blamed = []
        for loss in change_set.losses:
            added = _rows_not_in(subject, base, loss)
            removed_before: set[int] = set()
            for other in sides.keys() - {parent}:
                removed_before |= _rows_not_in(subject, other, loss) - added
            rest = loss.without(removed_before)
            if added & loss.before.entries:
                blamed.append(rest)
            elif loss.policy is not STATE or loss.emptied:
                blamed.append(rest._replace(cause=rest.cause._replace(origin=Origin.EDIT)))
        yield change_set, blamed


def dropped_by_rebases(subject: Subject) -> Dropped:
    """Only the reflog knows of a rebase, so this sees the recent ones that were made in this clone."""
    if not subject.history or subject.commit or not subject.tip:
        return
    git, since = subject.git, subject.history.since
    for before, onto, after in git.rebases()[:_REBASES]:
        if since and git.merge_base([after, since]) == after:
            return
        when = next(git.commits(after, limit=1, changes=False)).committed
        cause = Cause(Origin.REBASE, when, after)
        # What another branch still holds was left behind on purpose, as by `rebase --onto`.
        yield _added_and_dropped(subject, git.newest_on_a_branch(before), before, cause)
        yield _added_and_dropped(subject, git.merge_base([before, onto]), onto, cause)


def dropped_by_forced_push(subject: Subject) -> Dropped:
    """What the overwritten commit of the subject's history held, if git still has that commit."""
    overwritten = subject.history.overwritten if subject.history else None
    if overwritten and subject.tip and subject.git.resolve(overwritten):
        base = subject.git.merge_base([overwritten, subject.tip])
        cause = Cause(Origin.FORCED_PUSH, subject.clock.now, subject.tip)
        yield _added_and_dropped(subject, base, overwritten, cause)


def _added_and_dropped(
    subject: Subject, base: str | None, side: str, cause: Cause
) -> tuple[ChangeSet, list[Loss]]:
    """What `side` added since `base`, and the cause's commit lacks."""
    assert cause.commit
    changes = [] if side == base else subject.git.changes_between(side, cause.commit)
    change_set = _change_set(subject, changes, cause._replace(held_by=side[:7]))
    losses = []
    for loss in change_set.losses:
        already_in_base = loss.lost - _rows_not_in(subject, base, loss)
        losses.append(loss.without(already_in_base))
    return change_set, losses


def _change_set(subject: Subject, changes: Sequence[Change], cause: Cause) -> ChangeSet:
    return ChangeSet(subject.source, changes, cause, with_open_items=True)


def _rows_not_in(subject: Subject, commit: str | None, loss: Loss) -> frozenset[int]:
    """The lost rows that a commit's version of the file lacks too."""
    path = loss.before.file.path
    version = subject.git.tree(commit, [path]).get(path) if commit else None
    with suppress(LimitError, UnreadableError):
        lacking = compare(subject.workspace, loss.before, subject.source.read(path, version))
        if lacking:
            return loss.lost & lacking.lost
    return frozenset()
