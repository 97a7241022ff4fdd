"""What one change lost, be it a commit or not one yet."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from datetime import date

from bookend_lint.core.errors import LimitError, UnreadableError
from bookend_lint.text.loss import MOVED, Haystack, all_pairs, survives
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
    others = Haystack(
        (_lasting_lines(source, path, after) for path, _, after in (*changes, *unlisted())), wanted
    )
    return [rest for loss, deleted in suspects if counts(rest := without_moved(loss, others), deleted)]


def without_moved(loss: Loss, others: Haystack, share: float = MOVED, start: int = 0) -> Loss:
    return loss.unless(lambda row: others.holds(loss.judged[row], share, start))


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


def not_elsewhere(source: Source, losses: Sequence[Loss]) -> list[Loss]:
    """Without the lines that stand word for word in another memory file.

    Ten years of notes hold most of any routine line somewhere, so nothing less than all of it will do.
    And the same words in an earlier day's note are that day's fact, not this one's.
    """
    if not losses:
        return []
    memory = (file for file in source.files.values() if file.is_memory)
    dated = sorted(
        (file.day if file.role is Role.NOTE and file.day else date.max, file.path) for file in memory
    )
    texts = (_lasting_lines(source, path, source.versions[path]) for _, path in dated)
    everywhere = Haystack(texts, (line for loss in losses for line in loss.missing))
    return [
        without_moved(loss, everywhere, 1.0, bisect_left(dated, (loss.before.file.day or date.min,)))
        for loss in losses
    ]


def _lasting_lines(source: Source, path: str, version: str | None) -> list[str]:
    # What is only in the state will be gone after a few checkpoints.
    if path != source.workspace.config.paths.state and path.lower().endswith((".md", ".markdown")):
        with suppress(LimitError, UnreadableError):
            return source.read(path, version).lines
    return []
