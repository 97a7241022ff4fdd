"""What past commits lost, and is lost still."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from bookend_lint.text.credentials import mask
from bookend_lint.text.encoding import split_lines
from bookend_lint.text.loss import Pairs, all_pairs, survives
from bookend_lint.workspace.losses.loss import Loss
from bookend_lint.workspace.losses.step import blamed_on_merge, lost_in, not_elsewhere, renames
from bookend_lint.workspace.repository import Change
from bookend_lint.workspace.subject import Subject


def lost_in_history(subject: Subject) -> list[Loss]:
    """Newest first, each at the path that its note has now."""
    if not subject.history or not subject.tip:
        return []
    options = ("-m", "--full-history", "--full-diff", "--topo-order", *subject.history)
    commits = list(subject.git.log(*options, paths=subject.workspace.layout.memory_roots))
    losses: list[Loss] = []
    moved_to = _moves(subject, subject.changes.values()) if not subject.commit else {}
    for commit in subject.track(commits):
        found = lost_in(subject.source, commit.changes)
        for loss in only_the_merges(subject, found, commit.parents) if len(commit.parents) > 1 else found:
            path = moved_to.get(loss.path, loss.path)
            losses.append(loss._replace(path=path, when=commit.committed, commit=commit.id))
        moved_to |= {old: moved_to.get(new, new) for old, new in _moves(subject, commit.changes).items()}
    return still_lost(subject, losses)


def only_the_merges(subject: Subject, losses: Iterable[Loss], parents: Sequence[str]) -> Iterator[Loss]:
    """What the merge itself dropped, as against what one of its sides had dropped before."""
    for loss in losses:
        path, ancestor = loss.before.path, subject.git.merge_base(parents)
        shared, *sides = (
            subject.git.tree(name, [path]).get(path) if name else None for name in (ancestor, *parents)
        )
        if (rest := blamed_on_merge(subject.source, loss, shared, sides)).is_serious():
            yield rest


def still_lost(subject: Subject, losses: Iterable[Loss]) -> list[Loss]:
    """Without the lines that are back in their file, or that stand word for word in another."""

    @lru_cache(maxsize=8)
    def pairs_in(path: str) -> Pairs:
        return all_pairs(split_lines(mask(subject.source.glance(path).text)))

    remaining = []
    for loss in losses:
        now = pairs_in(loss.path)
        lost = frozenset(row for row in loss.lost if not survives(loss.judged[row], now))
        if lost & loss.entries:
            remaining.append(loss._replace(lost=lost))
    return not_elsewhere(subject.source, remaining)


def _moves(subject: Subject, changes: Iterable[Change]) -> dict[str, str]:
    return {path: heir.path for path, heir in renames(subject.source, list(changes)).items()}
