"""What the changes that git knows of lost: the subject's own, and those of its history.

Of text that one side added, and that a merge, a rebase or a forced push dropped, any amount is a loss.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from bookend_lint.core.errors import LimitError, UnreadableError
from bookend_lint.history import Change, Commit, Source, Subject, newest_on_a_branch, rebases
from bookend_lint.losses import moves, open_items
from bookend_lint.losses.compare import compare
from bookend_lint.losses.loss import Cause, Loss, Origin, Version
from bookend_lint.losses.policy import STATE, policy_for
from bookend_lint.losses.wording import Haystack
from bookend_lint.markdown import MemoryFile
from bookend_lint.workspace import Layout

_REBASES = 50  # each costs several runs of git, and `pull --rebase` makes one at every sync


class ChangeSet:
    """The `changes` that one `cause` made, and the `losses` that it is to blame for.

    Those are of any size, and include text that moved: most are too small to be worth a search for that.
    It may have moved to the `homes`, if those are more than the changes. `with_open_items` also takes
    those that left the state although a commit holds them.
    """

    def __init__(
        self,
        source: Source,
        changes: Sequence[Change],
        cause: Cause,
        homes: Iterable[Change] | None = None,
        *,
        with_open_items: bool = True,
    ) -> None:
        self._source = source
        self._changes = changes
        self._homes = changes if homes is None else homes
        self.renames = _renames(source.workspace.layout, changes)
        self.losses: list[Loss] = []
        for old in changes:
            # A file that is too large to read can only be cured by cutting it.
            with suppress(LimitError, UnreadableError):
                loss = self._compare(old, self.renames.get(old.path, old), cause, with_open_items)
                if loss:
                    self.losses.append(loss._replace(cause=cause))

    def _compare(self, old: Change, new: Change, cause: Cause, with_open_items: bool) -> Loss | None:
        workspace = self._source.workspace
        policy = policy_for(workspace.layout.classify(old.path))
        if policy is None or old.before in (None, new.after):
            return None
        after = self._source.read(new.path, new.after)
        if policy is STATE and not (with_open_items or open_items.is_emptied(workspace, after)):
            return None
        return compare(workspace, Version(self._source.read(old.path, old.before)), after, cause.when)

    @cached_property
    def gained(self) -> Haystack[MemoryFile]:
        return moves.haystack(moves.gains(self._source, self._homes), self.losses)

    @cached_property
    def changed_files(self) -> Haystack[MemoryFile]:
        versions = {path: after for path, before, after in self._changes if before != after}
        return moves.haystack(moves.memory_texts(self._source, versions), self.losses)


def _renames(layout: Layout, changes: Sequence[Change]) -> dict[str, Change]:
    """For each deleted file, the added one that carries it on: by content, by name or by day."""
    deleted = [change for change in changes if not change.after]
    if not deleted:
        return {}
    added = {}
    for change in changes:
        if not change.before:
            added.update(dict.fromkeys(_traits(layout.classify(change.path), change.after), change))
    found = {}
    for change in deleted:
        shared = [trait for trait in _traits(layout.classify(change.path), change.before) if trait in added]
        if shared:
            found[change.path] = added[shared[0]]
    return found


def _traits(file: MemoryFile, version: str | None) -> list[object]:
    """What a file keeps when it is renamed, surest first. It must stay protected in the same way."""
    policy = policy_for(file)
    if policy is None:
        return []
    traits: list[object] = [(policy, version), (policy, file.path.rpartition("/")[2])]
    if file.date_only and file.day:
        traits.append((policy, file.day))
    return traits


class Candidate(NamedTuple):
    """A loss of any size that may yet turn out to be a move. `path` is where its file is now."""

    loss: Loss
    change_set: ChangeSet
    path: str

    def unmoved(self, *, within_memory: bool = False) -> Loss:
        """The loss without the lines that its change left in another file."""
        rest = moves.without_moved(self.loss, self.change_set.gained, within_memory=within_memory)
        return moves.without_copies_in(rest, self.change_set.changed_files) if rest.lost else rest


def candidates(subject: Subject, *, with_open_items: bool) -> Iterator[Candidate]:
    """Newest first."""
    renamed_to: dict[str, str] = {}
    for change_set in _change_sets(subject, with_open_items):
        for loss in change_set.losses:
            yield Candidate(loss, change_set, renamed_to.get(loss.path, loss.path))
        for old_path, new in change_set.renames.items():
            renamed_to[old_path] = renamed_to.get(new.path, new.path)


def _change_sets(subject: Subject, with_open_items: bool) -> Iterator[ChangeSet]:
    is_range = subject.commit and subject.history  # which includes the commit itself
    if not is_range:
        yield from _own(subject, with_open_items)
    merges_seen = set()
    for commit in subject.progress(subject.commits_in_history()):
        if len(commit.parents) < 2:
            cause, homes = _cause_of(commit), _homes(subject, commit)
            yield ChangeSet(subject.source, commit.changes, cause, homes, with_open_items=with_open_items)
        elif commit.id not in merges_seen:
            merges_seen.add(commit.id)
            yield from _dropped_by_merge(subject, commit)
    yield from _dropped_by_rebases(subject)
    yield from _dropped_by_forced_push(subject)


def _cause_of(commit: Commit) -> Cause:
    return Cause(Origin.EDIT, commit.committed, commit.id, f"{commit.id[:7]}~1", commit.is_revert)


def _homes(subject: Subject, commit: Commit) -> Iterator[Change]:
    """Where a commit may have moved text. Nothing guards a file outside the memory, so it must be there now.

    If it is not, the text may have gone on to any other.
    """

    def is_outside(path: str) -> bool:
        is_guarded = policy_for(subject.workspace.layout.classify(path))
        return moves.is_lasting(subject.source, path) and not is_guarded

    outside = {change.path for change in commit.changes if change.after and is_outside(change.path)}
    files_now = subject.memoize(_whole_tree) if outside else {}
    gone = {path for path in outside if path not in files_now and not path.startswith("../")}
    yield from (change for change in commit.changes if change.path not in gone)
    if gone:
        yield from (Change(path, None, blob) for path, blob in files_now.items() if is_outside(path))


def _whole_tree(subject: Subject) -> Mapping[str, str]:
    return subject.git.tree(subject.tip, [""]) if subject.tip else {}


def _own(subject: Subject, with_open_items: bool) -> Iterator[ChangeSet]:
    if len(subject.parents) > 1:
        yield from _dropped_by_merge(subject, subject.commit)
        return
    cause = (
        _cause_of(subject.commit) if subject.commit else Cause(Origin.EDIT, subject.clock.now, None, "HEAD")
    )
    changes, homes = list(subject.changes.values()), moves.own_changes(subject)
    yield ChangeSet(subject.source, changes, cause, homes, with_open_items=with_open_items)


def _changes_since(subject: Subject, commit: str) -> list[Change]:
    """How the files that Bookend reads differ from those of a commit."""
    theirs = subject.git.tree(commit, subject.workspace.layout.roots)
    ours = subject.source.versions
    return [Change(path, theirs.get(path), ours.get(path)) for path in sorted({*theirs, *ours})]


def _dropped_by_merge(subject: Subject, commit: Commit | None) -> Iterator[ChangeSet]:
    """What a merge dropped of each parent. Give no `commit` for the merge that is in progress.

    It is not to blame for what a side had removed before. Removing what all sides had is an edit.
    """
    if commit:
        cause = Cause(Origin.MERGE, commit.committed, commit.id)
        sides = {parent: subject.git.changes_between(parent, commit.id) for parent in commit.parents}
    else:
        cause = Cause(Origin.MERGE, subject.clock.now)
        sides = {subject.parents[0]: list(subject.changes.values())}
        sides |= {parent: _changes_since(subject, parent) for parent in subject.parents[1:]}
    for parent, changes in sides.items():
        change_set = ChangeSet(subject.source, changes, cause._replace(held_by=parent[:7]))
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
        change_set.losses = blamed
        yield change_set


def _dropped_by_rebases(subject: Subject) -> Iterator[ChangeSet]:
    """Only the reflog knows of a rebase, so this sees the recent ones that were made in this clone."""
    if not subject.history or subject.commit or not subject.tip:
        return
    git, since = subject.git, subject.history.since
    for before, onto, after in islice(rebases(git), _REBASES):
        if since and git.merge_base([after, since]) == after:
            return
        when = next(git.commits(after, limit=1, changes=False)).committed
        cause = Cause(Origin.REBASE, when, after)
        # What another branch still holds was left behind on purpose, as by `rebase --onto`.
        yield _added_and_dropped(subject, newest_on_a_branch(git, before), before, cause)
        yield _added_and_dropped(subject, git.merge_base([before, onto]), onto, cause)


def _dropped_by_forced_push(subject: Subject) -> Iterator[ChangeSet]:
    """What the overwritten commit of the subject's history held, if git still has that commit."""
    overwritten = subject.history.overwritten if subject.history else None
    if overwritten and subject.tip and subject.git.resolve(overwritten):
        base = subject.git.merge_base([overwritten, subject.tip])
        cause = Cause(Origin.FORCED_PUSH, subject.clock.now, subject.tip)
        yield _added_and_dropped(subject, base, overwritten, cause)


def _added_and_dropped(subject: Subject, base: str | None, side: str, cause: Cause) -> ChangeSet:
    """What `side` added since `base`, and the cause's commit lacks."""
    assert cause.commit
    changes = [] if side == base else subject.git.changes_between(side, cause.commit)
    change_set = ChangeSet(subject.source, changes, cause._replace(held_by=side[:7]))
    change_set.losses = [
        loss.without(loss.lost - _rows_not_in(subject, base, loss)) for loss in change_set.losses
    ]
    return change_set


def _rows_not_in(subject: Subject, commit: str | None, loss: Loss) -> frozenset[int]:
    """The lost rows that a commit's version of the file lacks too."""
    path = loss.before.file.path
    version = subject.git.tree(commit, [path]).get(path) if commit else None
    with suppress(LimitError, UnreadableError):
        lacking = compare(subject.workspace, loss.before, subject.source.read(path, version))
        if lacking:
            return loss.lost & lacking.lost
    return frozenset()
