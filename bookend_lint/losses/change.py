"""What one change to many files lost, whether or not it is committed."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property

from bookend_lint.core.errors import LimitError, UnreadableError
from bookend_lint.history.records import Change
from bookend_lint.history.source import Source
from bookend_lint.losses import moves, open_items
from bookend_lint.losses.compare import compare
from bookend_lint.losses.loss import Cause, Loss
from bookend_lint.losses.policy import STATE, policy_for
from bookend_lint.losses.version import Version
from bookend_lint.losses.wording import Haystack
from bookend_lint.markdown.roles import MemoryFile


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
