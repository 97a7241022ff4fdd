"""Which entries no longer hold, and what took their place."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from bookend_lint.routines.recall.index import NOW, Index, Stored
from bookend_lint.routines.recall.passages import REPLACED
from bookend_lint.workspace.layout import Role

_ARCHIVE, _MEMORY = Role.ARCHIVE.value, Role.MEMORY.value


class Fate(NamedTuple):
    """What became of some words: the entries that took them back, oldest first, and their last archiving.

    `overruled_by` is the last of those entries, unless it was itself taken back in their favour.
    """

    reversals: Sequence[Stored]
    overruled_by: Stored | None
    archived: Stored | None


def successors(index: Index, ranked: Sequence[Stored]) -> dict[Stored, Stored | None]:
    """Each superseded passage with its successor, if that is known, and so on up to what is current."""
    # The archive does not say what replaced an entry, so the best match in MEMORY.md stands in.
    remembered = next((one for one in ranked if one.role == _MEMORY), None)
    fate_of = cache(lambda says: _fate(index, says))
    found: dict[Stored, Stored | None] = {}
    waiting = list(ranked)
    while waiting:
        if (passage := waiting.pop()) in found:
            continue
        fate = fate_of(passage.says)
        archived = passage if passage.role == _ARCHIVE else fate.archived
        if reversal := _reversal(passage, fate):
            found[passage] = reversal
            waiting.append(reversal)
        elif archived and archived.day >= passage.day:
            found[passage] = remembered if archived.text.startswith(REPLACED) else None
    return found


def behind_successors(ranked: Sequence[Stored], later: Mapping[Stored, Stored | None]) -> Iterator[Stored]:
    """The ranking with each successor ahead of what it replaced, even if it shares no word with the query."""
    seen: set[Stored] = set()
    for passage in ranked:
        line: list[Stored] = []
        one: Stored | None = passage
        while one and one not in seen:
            seen.add(one)
            line.append(one)
            one = later.get(one)
        yield from reversed(line)


def _fate(index: Index, says: str) -> Fate:
    later = sorted(index.replacing(says), key=_when)
    reversals = [one for one in later if one.role != _ARCHIVE]
    last = reversals[-1] if reversals else None
    if last and any(one.says == says and _when(one) >= _when(last) for one in index.replacing(last.says)):
        last = None
    return Fate(reversals, last, next((one for one in reversed(later) if one.role == _ARCHIVE), None))


def _reversal(passage: Stored, fate: Fate) -> Stored | None:
    if passage.day == NOW:  # with no date to go by, the last word counts
        return fate.overruled_by
    position = bisect_right(fate.reversals, _when(passage), key=_when)
    return fate.reversals[position] if position < len(fate.reversals) else None


def _when(passage: Stored) -> tuple[str, str, int]:
    return passage.day, passage.path, passage.id
