"""What one change lost, be it a commit or not one yet."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress

from bookend_lint.core.errors import LimitError, UnreadableError
from bookend_lint.text.loss import Haystack, all_pairs, survives
from bookend_lint.workspace.layout import Role
from bookend_lint.workspace.losses.loss import Loss, compare
from bookend_lint.workspace.repository import Change
from bookend_lint.workspace.source import Source


def lost_in(
    source: Source,
    changes: Sequence[Change],
    unlisted: Callable[[], Iterable[Change]] = tuple,
    overwritten: Collection[str] = (),
) -> list[Loss]:
    """The serious losses of one change. `unlisted` gives more files that text may have moved to.

    In a file that is known to have been `overwritten`, any lost entry is serious.
    """

    def counts(loss: Loss, deleted: bool) -> bool:
        return (
            bool(loss.lost & loss.entries) if loss.path in overwritten else loss.is_serious(deleted=deleted)
        )

    renamed = renames(source, changes)
    suspects = []
    for change in changes:
        role = source.workspace.layout.classify(change.path).role
        now = renamed.get(change.path, change)
        if change.before and change.before != now.after and role in (Role.NOTE, Role.MEMORY):
            # A file that was too large to read can only be cured by cutting it.
            with suppress(LimitError, UnreadableError):
                loss = compare(source.read(change.path, change.before), source.read(now.path, now.after))
                if loss and counts(loss, not now.after):
                    suspects.append((loss, not now.after))
    if not suspects:
        return []
    wanted = (line for loss, _ in suspects for line in loss.missing)
    others = Haystack(_texts(source, [*changes, *unlisted()]), wanted)
    return [rest for loss, deleted in suspects if counts(rest := without_moved(loss, others), deleted)]


def without_moved(loss: Loss, others: Haystack, *share: float) -> Loss:
    return loss.unless(lambda row: others.holds(loss.judged[row], *share))


def renames(source: Source, changes: Sequence[Change]) -> dict[str, Change]:
    """For each deleted note, the added file that carries it on: by content, by name or by day."""
    classify = source.workspace.layout.classify

    def marks(path: str, version: str | None) -> list[object]:
        file = classify(path)
        return [version, path.rpartition("/")[2], *([file.day] if file.date_only and file.day else [])]

    gone = [change for change in changes if not change.after and classify(change.path).role is Role.NOTE]
    added = [
        change for change in changes if gone and not change.before and classify(change.path).role is Role.NOTE
    ]
    heirs = {mark: change for change in added for mark in marks(change.path, change.after)}
    found = {}
    for change in gone:
        if heir := next((heirs[mark] for mark in marks(change.path, change.before) if mark in heirs), None):
            found[change.path] = heir
    return found


def blamed_on_merge(source: Source, loss: Loss, ancestor: str | None, sides: Sequence[str | None]) -> Loss:
    """Leave out what one side of a merge had dropped already: the ancestor has it, and that side does not."""
    path = loss.before.path
    shared, *each = (all_pairs(source.read(path, version).lines) for version in (ancestor, *sides))
    return loss.unless(
        lambda row: (
            survives(loss.judged[row], shared) and not all(survives(loss.judged[row], side) for side in each)
        )
    )


def lasting_texts(source: Source) -> Iterator[list[str]]:
    """The lines of each memory file that text is safe in."""
    return _texts(
        source,
        (Change(path, None, source.versions[path]) for path, file in source.files.items() if file.is_memory),
    )


def _texts(source: Source, changes: Iterable[Change]) -> Iterator[list[str]]:
    for change in changes:
        # What is only in the state will be gone after a few checkpoints.
        lasts = change.path != source.workspace.config.paths.state
        if change.after and lasts and change.path.lower().endswith((".md", ".markdown")):
            with suppress(LimitError, UnreadableError):
                yield source.read(change.path, change.after).lines
