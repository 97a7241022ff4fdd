"""All the losses of a subject: its own, its history's and those that no commit saw."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress

from bookend_lint.core.errors import LimitError
from bookend_lint.history import SHALLOW, Subject, View
from bookend_lint.losses.compare import still_lost
from bookend_lint.losses.dismissed import without_dismissed
from bookend_lint.losses.history import Candidate, candidates
from bookend_lint.losses.loss import Loss, Origin
from bookend_lint.losses.moves import not_elsewhere
from bookend_lint.losses.policy import CURATED, STATE, is_scratch_file
from bookend_lint.losses.uncommitted import Kept, every_line_gone, reported_losses
from bookend_lint.losses.wording import wording
from bookend_lint.workspace import read_dismissed


def find_losses(subject: Subject) -> list[Loss]:
    """The losses that are reported. Newest first, each line once, and none that was meant to go."""
    uncommitted = []
    if subject.disk:
        kept = Kept(subject.disk)
        paths = kept.paths() if _is_audit(subject) else kept.paths_in_play()
        if subject.view is View.INDEX:
            paths = [path for path in paths if not subject.workspace.layout.is_own(path)]
        uncommitted = reported_losses(kept, paths)
    found = list(_without_a_teams_doing(subject, _candidates(subject)))
    # Where the versions show that a file was overwritten, its committed entries count too, however few.
    overwritten = {loss.path for loss in uncommitted}

    serious, small = [], []
    for candidate in found:
        if _counts(candidate.loss, overwritten) and _counts(candidate.unmoved(), overwritten):
            serious.append(candidate)
        else:
            small.append(candidate)
    losses = _still_lost(subject, serious)
    for loss in _still_lost(subject, _could_add_up(small) if _is_audit(subject) else []):
        losses.append(loss._replace(cause=loss.cause._replace(origin=Origin.SMALL_EDITS)))
    losses = _once_each(not_elsewhere(subject.source, losses) + uncommitted)

    reported = [loss for loss in losses if loss.cause.origin is not Origin.SMALL_EDITS]
    for parts in _sums(loss for loss in losses if loss.cause.origin is Origin.SMALL_EDITS).values():
        # With the cause of the newest, they are reported as one.
        reported += [loss._replace(cause=parts[0].cause) for loss in parts]
    return reported


def find_everything_lost(subject: Subject, is_wanted: Callable[[str], bool]) -> list[Loss]:
    """All that the wanted paths ever lost, newest first and each line once.

    That includes losses below the limits, and text that moved to a file that is not memory.
    """
    wanted = [one for one in _candidates(subject, with_open_items=True) if is_wanted(one.path)]
    committed = _still_lost(subject, wanted, within_memory=True)
    kept = Kept(subject, with_pruned=True)
    uncommitted = every_line_gone(kept, filter(is_wanted, kept.paths()))
    return _once_each(not_elsewhere(subject.source, committed + uncommitted), with_extras=True)


def _candidates(subject: Subject, *, with_open_items: bool = False) -> list[Candidate]:
    """Git's candidates, without what was meant to go."""
    found = list(candidates(subject, with_open_items=with_open_items)) if subject.repository else []
    dismissed = read_dismissed(subject.workspace) if found else frozenset()
    return [one._replace(loss=without_dismissed(one.loss, dismissed)) for one in found]


def _without_a_teams_doing(subject: Subject, found: Sequence[Candidate]) -> Iterator[Candidate]:
    """A person's own file may leave git, and an entry file may be reverted, or pruned as one entry may be."""
    deleted = Counter(one.change_set for one in found if one.loss.before.file.part_of and one.loss.emptied)
    left = sum(bool(file.part_of) for file in subject.source.other_than_notes()) if deleted else 0
    for candidate in found:
        loss, gone = candidate.loss, deleted[candidate.change_set]
        is_an_entry = loss.before.file.part_of and loss.cause.origin is Origin.EDIT
        is_meant = is_an_entry and (loss.cause.is_revert or gone < CURATED.limit(gone + left))
        if not is_meant and not subject.workspace.layout.is_own(loss.path):
            yield candidate


def _counts(loss: Loss, overwritten: Collection[str]) -> bool:
    is_uncommitted_overwrite = loss.path in overwritten and loss.cause.commit is None
    if loss.cause.origin is not Origin.EDIT or is_uncommitted_overwrite:
        return bool(loss.lost_entries)
    return loss.is_serious()


def _still_lost(subject: Subject, found: Iterable[Candidate], *, within_memory: bool = False) -> list[Loss]:
    """The losses at their files' present paths, without the lines that moved or have come back."""
    losses = []
    for candidate in found:
        loss = candidate.unmoved(within_memory=within_memory)._replace(path=candidate.path)
        if loss.lost_entries:
            with suppress(LimitError):
                losses.append(still_lost(subject.workspace, loss, subject.source.read_uncached(loss.path)))
    return losses


def _is_audit(subject: Subject) -> bool:
    history = subject.history
    return bool(history and not subject.commit and not history.since and not history.limit)


def _could_add_up(small: Sequence[Candidate]) -> list[Candidate]:
    """The small losses of those files whose sum may reach the limit. Only they are worth a closer look."""
    losses = [loss._replace(path=path) for loss, _, path in small if not is_scratch_file(loss.before.file)]
    paths = _sums(loss for loss in losses if loss.policy is not STATE)
    return [candidate for candidate in small if candidate.path in paths]


def _sums(losses: Iterable[Loss]) -> dict[str, list[Loss]]:
    """By path, the losses that together reach their file's limit, taken of its largest version."""
    by_path = defaultdict(list)
    for loss in losses:
        by_path[loss.path].append(loss)
    sums = {}
    for path, parts in by_path.items():
        limit = parts[0].policy.limit(max(loss.file_size() for loss in parts))
        if len(parts) > 1 and sum(loss.weight() for loss in parts) >= limit:
            sums[path] = parts
    return sums


def _once_each(losses: Iterable[Loss], *, with_extras: bool = False) -> list[Loss]:
    """Each line only in the first loss that has it. `with_extras` keeps a loss that has no entry, too."""
    seen: set[tuple[str, tuple[str, ...], str]] = set()
    unique = []
    for loss in losses:
        lines = {row: wording(loss.before.lines[row]) for row in loss.lost}
        keys = {row: (loss.path, line.words, line.time) for row, line in lines.items()}
        rest = loss.without(row for row in loss.lost if keys[row] in seen)
        if rest.lost_entries or (with_extras and rest.cause.origin is Origin.UNCOMMITTED and rest.lines):
            seen.update(keys[row] for row in rest.lost)
            unique.append(rest)
    return unique


def missing_history(subject: Subject) -> str | None:
    """Why some of the subject's history could not be searched, if so."""
    repository = subject.repository
    if not repository:
        return subject.why_no_repository
    if not subject.history:
        return None
    if repository.shallow:
        return SHALLOW
    overwritten = subject.history.overwritten
    if overwritten and not repository.resolve(overwritten):
        return f"commit {overwritten[:7]} was pushed away: fetch it by its full hash"
    return None
