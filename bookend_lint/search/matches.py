"""Which facts hold a word, and how much that tells: the rarer the word, the more."""

from collections import defaultdict
from collections.abc import Mapping, Set
from math import log
from typing import NamedTuple

from bookend_lint.facts import Fact
from bookend_lint.search.index import Index, any_of, phrase
from bookend_lint.text.keywords import forms_of
from bookend_lint.text.words import is_unspaced

SAME_START = 0.7  # what a word that only starts alike is worth
INSIDE = 0.5  # and one that has the word inside it
# Once rarer words have found so many facts, a commoner one need only add to their scores.
ENOUGH_CANDIDATES = 5_000
_SHORTEST_INSIDE = 4  # letters; a shorter word is inside too many others by chance
_MAX_LONGER_WORDS = 200
_LEAST_SIZE = 200  # facts; among fewer, a word that three of them hold would pass for a common one


class Match(NamedTuple):
    """The ids of the facts that hold a word, those that hold it or one that starts alike, and all of them.

    The last also has those with the word inside a longer one. Each set includes the one before.
    """

    weight: float
    exact: Set[int]
    alike: Set[int]
    found: Set[int]

    def worth(self, fact_id: int) -> float:
        """What the match adds to a fact's score."""
        if fact_id in self.exact:
            return self.weight
        if fact_id in self.alike:
            return self.weight * SAME_START
        return self.weight * INSIDE if fact_id in self.found else 0


def rarity(index: Index, count: int) -> float:
    """The weight of a word that so many facts hold. It is BM25's inverse document frequency."""
    return log(1 + (max(index.size, _LEAST_SIZE) - count + 0.5) / (count + 0.5))


def match_exactly(index: Index, ids: Set[int], share: float = 1) -> Match:
    """Return a match on these facts, with a share of the weight that their number gives."""
    return Match(share * rarity(index, len(ids)), ids, ids, ids)


def match_word(index: Index, word: str) -> Match:
    """Find a word in its other forms too, and inside longer words."""
    exact = index.matching(any_of(forms_of(word)))
    if is_unspaced(word):
        return match_exactly(index, exact)
    alike = exact | index.matching(_same_start(word))
    found = alike
    if len(word) >= _SHORTEST_INSIDE or not word.isascii() or not alike:
        longer = [other for other in index.words_containing(word) if other != word]
        found = alike | index.matching(any_of(longer[:_MAX_LONGER_WORDS]))
    return Match(rarity(index, len(alike or found)), exact, alike, found)


def best_facts(index: Index, scores: Mapping[int, float], count: int) -> dict[int, Fact]:
    """Fetch the facts with the highest scores, by id. Among equals the newer win."""
    ids_by_score = defaultdict(list)
    for fact_id, score in scores.items():
        ids_by_score[score].append(fact_id)
    certain: list[int] = []
    for score in sorted(ids_by_score, reverse=True):
        equals = ids_by_score[score]
        if len(certain) + len(equals) > count:
            return index.facts(certain) | index.facts(equals, limit=count - len(certain))
        certain += equals
    return index.facts(certain)


def _same_start(word: str) -> str:
    """The start of a word finds its kin, and stands in for a stemmer in languages other than English."""
    if not word.isalpha():
        return ""
    if not word.isascii():
        return phrase(word[: max(4, len(word) - 2)]) + "*"
    if len(word) >= 5:
        return phrase(word[: max(5, len(word) - 3)]) + "*"
    return ""
