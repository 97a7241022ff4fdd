"""What the changes that git knows of lost: the subject's own, and those of its history."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bookend_lint.history.records import Change, Commit
from bookend_lint.history.subject import Subject
from bookend_lint.losses import branches
from bookend_lint.losses.change import ChangeSet
from bookend_lint.losses.loss import Cause, Loss, Origin
from bookend_lint.losses.moves import own_changes


class Candidate(NamedTuple):
    """A loss of any size that may yet turn out to be a move. `path` is where its file is now."""

    loss: Loss
    change_set: ChangeSet
    path: str

    def unmoved(self, *, within_memory: bool = False) -> Loss:
        return self.change_set.without_moved(self.loss, within_memory=within_memory)


def candidates(subject: Subject, *, with_open_items: bool = False) -> list[Candidate]:
    """Newest first. `with_open_items` also takes those that left the state although a commit holds them."""
    found = []
    renamed_to: dict[str, str] = {}
    for change_set, losses in _change_sets(subject, with_open_items):
        for loss in losses:
            found.append(Candidate(loss, change_set, renamed_to.get(loss.path, loss.path)))
        for old_path, new in change_set.renames.items():
            renamed_to[old_path] = renamed_to.get(new.path, new.path)
    return found


def _change_sets(subject: Subject, with_open_items: bool) -> Iterator[tuple[ChangeSet, list[Loss]]]:
    """Each change, with the losses that it is to blame for."""
    is_range = subject.commit and subject.history  # which includes the commit itself
    if not is_range:
        yield from _own(subject, with_open_items)
    merges_seen = set()
    for commit in subject.progress(subject.commits_in_history()):
        if len(commit.parents) < 2:
            cause = Cause(Origin.EDIT, commit.committed, commit.id, f"{commit.id[:7]}~1")
            change_set = ChangeSet(subject.source, commit.changes, cause, with_open_items=with_open_items)
            yield change_set, change_set.losses
        elif commit.id not in merges_seen:
            merges_seen.add(commit.id)
            yield from _merge(subject, commit)
    yield from branches.dropped_by_rebases(subject)
    yield from branches.dropped_by_forced_push(subject)


def _own(subject: Subject, with_open_items: bool) -> Iterator[tuple[ChangeSet, list[Loss]]]:
    if subject.commit and len(subject.parents) > 1:
        yield from _merge(subject, subject.commit)
        return
    changes = list(subject.changes.values())
    if len(subject.parents) > 1:
        sides = [changes, *(_changes_since(subject, parent) for parent in subject.parents[1:])]
        cause = Cause(Origin.MERGE, subject.clock.now)
        yield from branches.dropped_by_merge(subject, dict(zip(subject.parents, sides, strict=True)), cause)
        return
    cause = Cause(Origin.EDIT, subject.clock.now, None, "HEAD")
    if subject.commit:
        cause = cause._replace(commit=subject.commit.id, held_by=f"{subject.commit.id[:7]}~1")
    destinations = own_changes(subject)
    change_set = ChangeSet(subject.source, changes, cause, destinations, with_open_items=with_open_items)
    yield change_set, change_set.losses


def _merge(subject: Subject, commit: Commit) -> Iterator[tuple[ChangeSet, list[Loss]]]:
    sides = {parent: subject.git.changes_between(parent, commit.id) for parent in commit.parents}
    return branches.dropped_by_merge(subject, sides, Cause(Origin.MERGE, commit.committed, commit.id))


def _changes_since(subject: Subject, commit: str) -> Sequence[Change]:
    """How the files that Bookend reads differ from those of a commit."""
    theirs = subject.git.tree(commit, subject.workspace.layout.roots)
    ours = subject.source.versions
    return [Change(path, theirs.get(path), ours.get(path)) for path in sorted({*theirs, *ours})]
