"""What the changes that git knows of lost: the subject's own, and those of its history.

Of text that one side added, and that a merge, a rebase or a forced push dropped, any amount is a loss.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from bookend_lint.core.errors import LimitError, UnreadableError
from bookend_lint.history import Change, Commit, Source, Subject, newest_on_a_branch, rebases
from bookend_lint.losses import moves, open_items
from bookend_lint.losses.compare import compare
from bookend_lint.losses.loss import Cause, Loss, Origin, Version
from bookend_lint.losses.moves import own_changes
from bookend_lint.losses.policy import STATE, policy_for
from bookend_lint.losses.wording import Haystack
from bookend_lint.markdown import MemoryFile

_REBASES = 50  # each costs several runs of git, and `pull --rebase` makes one at every sync


class ChangeSet:
    """The `changes` that one `cause` made. Text may have moved to the `destinations`, if those are more.

    The state's open items are left out unless asked for, since a commit still holds them.
    """

    def __init__(
        self,
        source: Source,
        changes: Sequence[Change],
        cause: Cause,
        destinations: Iterable[Change] | None = None,
        *,
        with_open_items: bool = False,
    ) -> None:
        self.cause = cause
        self._source = source
        self._changes = changes
        self._destinations = changes if destinations is None else destinations
        self._with_open_items = with_open_items

    @cached_property
    def losses(self) -> list[Loss]:
        """Of any size, and including text that moved. Most are too small to be worth a search for that."""
        found = []
        for change in self._changes:
            # A file that is too large to read can only be cured by cutting it.
            with suppress(LimitError, UnreadableError):
                loss = self._compare(change, self.renames.get(change.path, change))
                if loss:
                    found.append(loss._replace(cause=self.cause))
        return found

    def without_moved(self, loss: Loss, *, within_memory: bool = False) -> Loss:
        """One of the `losses`, without the lines that this change left in another file."""
        rest = moves.without_moved(loss, self._gained, within_memory=within_memory)
        return moves.without_copies_in(rest, self._changed_files) if rest.lost else rest

    @cached_property
    def renames(self) -> dict[str, Change]:
        """For each deleted file, the added one that carries it on: by content, by name or by day."""
        deleted = [change for change in self._changes if not change.after]
        if not deleted:
            return {}
        added = {}
        for change in self._changes:
            if not change.before:
                added.update(dict.fromkeys(self._traits(change.path, change.after), change))
        found = {}
        for change in deleted:
            shared = [trait for trait in self._traits(change.path, change.before) if trait in added]
            if shared:
                found[change.path] = added[shared[0]]
        return found

    def _traits(self, path: str, version: str | None) -> list[object]:
        """What a file keeps when it is renamed, surest first. It must stay protected in the same way."""
        file = self._source.workspace.layout.classify(path)
        policy = policy_for(file)
        if policy is None:
            return []
        traits: list[object] = [(policy, version), (policy, path.rpartition("/")[2])]
        if file.date_only and file.day:
            traits.append((policy, file.day))
        return traits

    def _compare(self, old: Change, new: Change) -> Loss | None:
        workspace = self._source.workspace
        policy = policy_for(workspace.layout.classify(old.path))
        if policy is None or old.before in (None, new.after):
            return None
        after = self._source.read(new.path, new.after)
        if policy is STATE and not (self._with_open_items or open_items.is_emptied(workspace, after)):
            return None
        return compare(workspace, Version(self._source.read(old.path, old.before)), after)

    @cached_property
    def _gained(self) -> Haystack[MemoryFile]:
        return Haystack(moves.gains(self._source, self._destinations), moves.wanted_lines(self.losses))

    @cached_property
    def _changed_files(self) -> Haystack[MemoryFile]:
        versions = {path: after for path, before, after in self._changes if before != after}
        return Haystack(moves.memory_texts(self._source, versions), moves.wanted_lines(self.losses))


_Dropped = Iterator[tuple[ChangeSet, list[Loss]]]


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


def _change_sets(subject: Subject, with_open_items: bool) -> _Dropped:
    """Each change, with the losses that it is to blame for."""
    is_range = subject.commit and subject.history  # which includes the commit itself
    if not is_range:
        yield from _own(subject, with_open_items)
    merges_seen = set()
    for commit in subject.progress(subject.commits_in_history()):
        if len(commit.parents) < 2:
            cause, homes = _cause_of(commit), _homes(subject, commit)
            change_set = ChangeSet(
                subject.source, commit.changes, cause, homes, with_open_items=with_open_items
            )
            yield change_set, change_set.losses
        elif commit.id not in merges_seen:
            merges_seen.add(commit.id)
            yield from _merge(subject, commit)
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


def _own(subject: Subject, with_open_items: bool) -> _Dropped:
    if subject.commit and len(subject.parents) > 1:
        yield from _merge(subject, subject.commit)
        return
    changes = list(subject.changes.values())
    if len(subject.parents) > 1:
        sides = [changes, *(_changes_since(subject, parent) for parent in subject.parents[1:])]
        cause = Cause(Origin.MERGE, subject.clock.now)
        yield from _dropped_by_merge(subject, dict(zip(subject.parents, sides, strict=True)), cause)
        return
    cause = Cause(Origin.EDIT, subject.clock.now, None, "HEAD")
    if subject.commit:
        cause = _cause_of(subject.commit)
    destinations = own_changes(subject)
    change_set = ChangeSet(subject.source, changes, cause, destinations, with_open_items=with_open_items)
    yield change_set, change_set.losses


def _merge(subject: Subject, commit: Commit) -> _Dropped:
    sides = {parent: subject.git.changes_between(parent, commit.id) for parent in commit.parents}
    return _dropped_by_merge(subject, sides, Cause(Origin.MERGE, commit.committed, commit.id))


def _changes_since(subject: Subject, commit: str) -> Sequence[Change]:
    """How the files that Bookend reads differ from those of a commit."""
    theirs = subject.git.tree(commit, subject.workspace.layout.roots)
    ours = subject.source.versions
    return [Change(path, theirs.get(path), ours.get(path)) for path in sorted({*theirs, *ours})]


def _dropped_by_merge(subject: Subject, sides: Mapping[str, Sequence[Change]], cause: Cause) -> _Dropped:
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


def _dropped_by_rebases(subject: Subject) -> _Dropped:
    """Only the reflog knows of a rebase, so this sees the recent ones that were made in this clone."""
    if not subject.history or subject.commit or not subject.tip:
        return
    git, since = subject.git, subject.history.since
    for before, onto, after in rebases(git)[:_REBASES]:
        if since and git.merge_base([after, since]) == after:
            return
        when = next(git.commits(after, limit=1, changes=False)).committed
        cause = Cause(Origin.REBASE, when, after)
        # What another branch still holds was left behind on purpose, as by `rebase --onto`.
        yield _added_and_dropped(subject, newest_on_a_branch(git, before), before, cause)
        yield _added_and_dropped(subject, git.merge_base([before, onto]), onto, cause)


def _dropped_by_forced_push(subject: Subject) -> _Dropped:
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
