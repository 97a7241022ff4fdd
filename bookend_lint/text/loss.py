"""What it means for a line to be lost. Every rule, the audit, `restore` and the write guard share it.

A line is its pairs of adjacent words. It survives while half of them are anywhere in the new
version, so rewording, ticking and reformatting lose nothing. It has moved if four fifths are in
one other file.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain, islice, pairwise

from bookend_lint.text.words import words

SURVIVES, MOVED = 0.5, 0.8
_SHORT_WORDS, _MOST_CORRECTIONS = 12, 200
Pairs = frozenset[tuple[str, str]]

# A bullet, box, time and kind are on every entry, so they would vouch for lines that are gone.
_LEAD = re.compile(
    r"\s*(?:[-*+]|\d{1,3}[.)])\s+(?:\[[ xX]\]\s+)?(?:\d\d?:\d\d\s+(?:[A-Z][a-z]+:\s+)?)?"
    r"(?=\S+\s+\S|\S*[^\x00-\x7f])"
)


def pairs(line: str) -> Pairs:
    """Empty for a line of fewer than two words, which is too short to judge."""
    return frozenset(pairwise(words(_after_lead(line))))


def all_pairs(lines: Iterable[str]) -> Pairs:
    """The pairs of a whole text. They run across line breaks, so rewrapping a paragraph loses nothing."""
    return frozenset(pairwise(words("\n".join(lines))))


def survives(line: Pairs, text: Pairs) -> bool:
    return len(line & text) >= SURVIVES * len(line)


def corrected(lost: Mapping[int, str], new: Iterable[str]) -> set[int]:
    """Those of the lost lines, by row, that became one of the new ones: "met Jon", "met John Smith".

    A short line has so few pairs that one changed word takes them all, so here the words themselves
    are compared. A new line stands for one old line at most.
    """
    unclaimed = [set(words(_after_lead(line))) for line in islice(new, _MOST_CORRECTIONS)]
    found = set()
    for row, line in islice(lost.items(), _MOST_CORRECTIONS):
        old = set(words(_after_lead(line)))
        alike = (now for now in unclaimed if len(old & now) >= max(1, len(old) / 2, len(now) / 3))
        if len(old) <= _SHORT_WORDS and (heir := next(alike, None)):
            unclaimed.remove(heir)
            found.add(row)
    return found


def _after_lead(line: str) -> str:
    lead = _LEAD.match(line)
    return line[lead.end() :] if lead else line


class Haystack:
    """Many texts, indexed so that looking for a line in all of them costs about as much as in one."""

    def __init__(self, texts: Iterable[Iterable[str]], wanted: Iterable[Pairs]) -> None:
        sought = frozenset().union(*wanted)
        # Texts that hold the same pairs, as routine entries do, count once.
        self._last_at = {all_pairs(text) & sought: at for at, text in enumerate(texts if sought else ())}
        self._holders: defaultdict[tuple[str, str], list[Pairs]] = defaultdict(list)
        for held in self._last_at:
            for pair in held:
                self._holders[pair].append(held)

    def holds(self, line: Pairs, share: float = MOVED, start: int = 0) -> bool:
        """Whether one of the texts, from the one at `start` on, has that share of a wanted line."""
        # Such a text lacks few of the pairs, so it must have one of the rarest.
        by_rarity = sorted((self._holders[pair] for pair in line), key=len)
        candidates = chain(*by_rarity[: int(len(line) * (1 - share) + 1.01)])
        return any(
            len(line & held) >= share * len(line) and self._last_at[held] >= start for held in candidates
        )
