"""Which entries no longer hold, and what took their place."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from bookend_lint.routines.recall.index import NOW, Index, Stored
from bookend_lint.workspace.layout import Role

_ARCHIVE, _MEMORY = Role.ARCHIVE.value, Role.MEMORY.value


def successors(index: Index, ranked: Sequence[Stored]) -> dict[Stored, Stored | None]:
    """Each superseded passage with its successor, if that is known, and so on up to what is current."""
    # The archive does not say what replaced an entry, so the best match in MEMORY.md stands in.
    remembered = next((one for one in ranked if one.role == _MEMORY), None)
    replacing = cache(index.replacing)
    found: dict[Stored, Stored | None] = {}
    for passage in ranked:
        while passage not in found:
            later = [one for one in replacing(passage.says) if _overrules(index, one, passage)]
            if not later and passage.role != _ARCHIVE:
                break
            reversals = (one for one in later if one.role != _ARCHIVE)
            found[passage] = successor = min(reversals, key=_when, default=remembered)
            if successor is None:
                break
            passage = successor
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


def _overrules(index: Index, one: Stored, passage: Stored) -> bool:
    if passage.day != NOW:
        return one.day >= passage.day if one.role == _ARCHIVE else _when(one) > _when(passage)
    # What the state or MEMORY.md says has no date. It holds unless a note took it back, and none restored it.
    return (
        one.role != _ARCHIVE
        and one != passage
        and not any(
            again.day != NOW and _when(again) > _when(one) and again.says == passage.says
            for again in index.replacing(one.says)
        )
    )


def _when(passage: Stored) -> tuple[str, str, int]:
    return passage.day, passage.path, passage.id
