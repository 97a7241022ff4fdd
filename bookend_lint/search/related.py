"""What the memory already says about a new entry.

Nearness is the cosine of two texts' keywords, each weighted by its rarity. It finds facts on the same
subject. It cannot tell whether one outdates another, so that is left to whoever reads them.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from math import sqrt
from typing import NamedTuple

from bookend_lint.facts import Fact, Form, Key, Kind
from bookend_lint.markdown import Role
from bookend_lint.search.consulting import why_no_search
from bookend_lint.search.index import MOST_WORDS, Index
from bookend_lint.search.matches import ENOUGH_CANDIDATES, best_facts, match_word, rarity
from bookend_lint.text.dates import MONTH_NUMBERS, WEEKDAY_NUMBERS
from bookend_lint.text.keywords import keywords
from bookend_lint.text.languages import listed
from bookend_lint.text.likeness import without_filler
from bookend_lint.text.transcripts import is_turn
from bookend_lint.text.words import words

_CHANGES = frozenset(" ".join(words(phrase)) for phrase in listed("changes"))
_SHORTLIST = 100
MOST_RELATED = 2
_MOST_NEAR = 5
_RELATED, _WITH_HALF_THE_WORDS = 0.28, 0.2  # the least nearness

_EVENT = 0.85  # the share of its nearness that an event keeps, since it seldom claims to last
_USUAL_ONE_IN = 200  # facts hold a keyword of the usual rarity


class Near(NamedTuple):
    fact: Fact
    nearness: float
    shared_words: int


def first_recorded(index: Index, text: str, today: date) -> Fact | None:
    """Return the oldest entry in an earlier day's note that has the same words."""
    for fact in index.with_words(text):
        is_earlier_note = fact.role is Role.NOTE and fact.day is not None and fact.day < today
        if is_earlier_note and without_filler(fact.says) == without_filler(text):
            return fact
    return None


def related(index: Index, text: str, subject: tuple[str, ...], but: Callable[[Fact], bool]) -> list[Fact]:
    """Return the current facts that a new text about this subject may have outdated, best first."""
    wanted = _subject_words(text)
    found = []
    for fact, nearness, shared_words in nearest(index, wanted):
        # A short text is never very near to a long fact, even if that has most of its words.
        least = _WITH_HALF_THE_WORDS if 2 * shared_words >= len(wanted) else _RELATED
        if nearness >= least and fact.is_a_claim and _is_about(fact, text, subject) and not but(fact):
            found.append(fact)
    return _first_current(index, found, MOST_RELATED)


def nearest_entries(index: Index, text: str) -> list[Fact]:
    """The few current entries that somebody may have meant by a text."""
    if why_no_search():
        return []
    return _first_current(index, (near.fact for near in nearest(index, keywords(text))), _MOST_NEAR)


def _is_about(fact: Fact, text: str, subject: tuple[str, ...]) -> bool:
    """Whether a fact has no subject or the text's own, or else whether the text names it."""
    if fact.subject in ((), subject):
        return True
    # "Prefers email" under Bob is about its heading, and "Holm pays late" under Clients about its first word.
    first_word = next(filter(keywords, re.findall(r"\w+", fact.says)), "")
    names_its_heading = not set(keywords(fact.subject[-1])).isdisjoint(keywords(text))
    return not subject and (names_its_heading or first_word in re.findall(r"\w+", text))


def speaks_of_change(text: str) -> bool:
    """Whether a text has a word such as "now", "moved" or "instead"."""
    spaced = f" {' '.join(words(text))} "
    return any(f" {phrase} " in spaced for phrase in _CHANGES)


def _subject_words(text: str) -> list[str]:
    """The keywords except for numbers, days and words of change, in which a new version differs."""
    found = []
    for word in keywords(text):
        is_value = word.isdigit() or word in MONTH_NUMBERS or word.removesuffix("s") in WEEKDAY_NUMBERS
        if not is_value and word not in _CHANGES:
            found.append(word)
    return found


def nearest(index: Index, wanted: Sequence[str]) -> list[Near]:
    """The entries that share most with these words, nearest first. Of two as near, the newer is first."""
    matches = [match_word(index, word) for word in wanted[:MOST_WORDS]]
    overlaps: dict[int, float] = defaultdict(float)
    for match in sorted(matches, key=lambda match: len(match.alike)):
        found = match.alike
        if len(overlaps) >= ENOUGH_CANDIDATES:
            found = found & overlaps.keys()
        for fact_id in found:
            overlaps[fact_id] += match.worth(fact_id) * match.weight

    own_size = sum(match.weight**2 for match in matches)
    # Looking up how rare each of an entry's other words is would take longer, and finds no more.
    usual_weight = rarity(index, 1 + index.size // _USUAL_ONE_IN)
    near = []
    for fact_id, fact in best_facts(index, overlaps, _SHORTLIST).items():
        if fact.form is not Form.ENTRY or is_turn(fact.text):
            continue
        shared = sum(fact_id in match.alike for match in matches)
        unshared = max(0, len(_subject_words(fact.text)) - shared)
        its_size = overlaps[fact_id] + unshared * usual_weight**2
        nearness = overlaps[fact_id] / sqrt(own_size * its_size)
        if fact.is_logged and fact.kind is Kind.EVENT:
            nearness *= _EVENT
        near.append(Near(fact, nearness, shared))
    return sorted(near, key=lambda each: each.nearness, reverse=True)


def _first_current(index: Index, facts: Iterable[Fact], count: int) -> list[Fact]:
    """The first few facts that still hold. Copies count once, and one in a curated file is preferred."""
    chosen: dict[Key, Fact] = {}
    for fact in filter(index.resolver.is_current, facts):
        if fact.key not in chosen or (chosen[fact.key].is_logged and not fact.is_logged):
            chosen[fact.key] = fact
        if len(chosen) > count:  # and not before, since a better copy of the last may follow it
            break
    return list(chosen.values())[:count]
