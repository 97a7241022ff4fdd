"""What it means for a line to be lost. Every rule, the audit, `restore` and the write guard share it.

A line is its pairs of adjacent words. It survives while half of them are anywhere in the new
version, so rewording, ticking and reformatting lose nothing. It has moved if four fifths are in
one other file.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from bookend_lint.text.words import words

SURVIVES, MOVED = 0.5, 0.8
Pairs = frozenset[tuple[str, str]]

# A bullet, box, time and kind are on every entry, so they would vouch for lines that are gone.
_LEAD = re.compile(
    r"\s*(?:[-*+]|\d{1,3}[.)])\s+(?:\[[ xX]\]\s+)?(?:\d\d?:\d\d\s+(?:[A-Z][a-z]+:\s+)?)?"
    r"(?=\S+\s+\S|\S*[^\x00-\x7f])"
)


def pairs(line: str) -> Pairs:
    """Empty for a line of fewer than two words, which is too short to judge."""
    lead = _LEAD.match(line)
    return frozenset(pairwise(words(line[lead.end() :] if lead else line)))


def all_pairs(lines: Iterable[str]) -> Pairs:
    """The pairs of a whole text. They run across line breaks, so rewrapping a paragraph loses nothing."""
    return frozenset(pairwise(words("\n".join(lines))))


def survives(line: Pairs, text: Pairs) -> bool:
    return len(line & text) >= SURVIVES * len(line)


class Haystack:
    """Many texts, indexed so that looking for a line in all of them costs about as much as in one."""

    def __init__(self, texts: Iterable[Iterable[str]], wanted: Iterable[Pairs]) -> None:
        sought = frozenset().union(*wanted)
        self._holders: defaultdict[tuple[str, str], list[Pairs]] = defaultdict(list)
        # Texts that hold the same pairs, as routine entries do, count once.
        for held in {all_pairs(text) & sought for text in (texts if sought else ())}:
            for pair in held:
                self._holders[pair].append(held)

    def holds(self, line: Pairs, share: float = MOVED) -> bool:
        """Whether one of the texts has that share of a wanted line."""
        # Such a text lacks few of the pairs, so it must have one of the rarest.
        rarest = sorted((self._holders[pair] for pair in line), key=len)[
            : int(len(line) * (1 - share) + 1.01)
        ]
        return any(len(line & held) >= share * len(line) for holders in rarest for held in holders)
