"""Which facts answer a query, best first. references/recall.md sums up the signals.

A fact's words are scored first, and divided by the best such score. The other signals are added to that.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Set
from datetime import date
from itertools import pairwise, zip_longest
from math import log
from typing import NamedTuple

from bookend_lint.facts import Fact, Form, Kind
from bookend_lint.search.index import EVERYTHING, MOST_WORDS, Filter, Index, any_of, phrase
from bookend_lint.search.index_tables import file_of, subject_of
from bookend_lint.search.matches import ENOUGH_CANDIDATES, Match, best_facts, match_exactly, match_word
from bookend_lint.text.dates import find_dates
from bookend_lint.text.dates.periods import find_periods
from bookend_lint.text.dates.relative import Period
from bookend_lint.text.keywords import forms_of, keyword_runs
from bookend_lint.text.words import blanked, is_unspaced, word_set, words

# Shares of a word's weight
PAIR = 0.3
CHARACTER = 0.3
IN_CONTEXT = 0.6
NEARBY = {-1: 0.6, -2: 0.5, 1: 0.4, 2: 0.4}  # by the distance in entries

# Shares of the best score
SAME_NOTE = 0.5
IN_PERIOD = 0.7
SUBJECT = 0.4
QUESTION = -0.2
NOT_AN_ENTRY = -0.1
COMPLETE = 1
BREVITY = -0.12  # times the logarithm of how many times shorter than _FULL_LENGTH an entry is

# An entry that Bookend wrote stands alone, so what is near it counts for this much of the usual.
ALONE = 0.25

_FULL_LENGTH = 300  # characters
_SHORTLIST = 300

_MAX_PERIODS = 4
_MAX_CHARS = 2_000
# "What happened yesterday?" asks for the day, not for the word "happened".
_ANY_ACTIVITY = word_set("""
    happen happened happening go going went get got work worked working talk talked discuss discussed
    say said note notes noted events everything anything all show tell list summary summarise summarize
""")


class Query(NamedTuple):
    """`pairs` are words that stand together, and `dates` the words of each date as it was written."""

    text: str
    words: list[str]
    pairs: list[tuple[str, str]]
    dates: list[list[str]]
    periods: list[Period]


def read_query(text: str, today: date) -> Query:
    text = text[:_MAX_CHARS].strip()
    periods, dates = [], []
    rest = text
    for start, end, period in find_periods(text, today)[:_MAX_PERIODS]:
        periods.append(period)
        if find_dates(text[start:end]):
            dates.append(words(text[start:end]))
        rest = blanked(rest, start, end)

    runs = keyword_runs(rest)
    if not runs and not periods:
        runs = [words(text)]  # stop words count if there are no others
    wanted: list[str] = []
    pairs: list[tuple[str, str]] = []
    for run in runs:
        wanted += run
        pairs += pairwise(run)
    if periods and _ANY_ACTIVITY.issuperset(wanted):
        wanted, pairs = [], []
    wanted = list(dict.fromkeys(wanted))[:MOST_WORDS]
    pairs = list(dict.fromkeys(pairs))[:MOST_WORDS]
    return Query(text, wanted, pairs, dates, periods)


class Clues(NamedTuple):
    """The ids that a query leads to. `in_context` goes with `words`, one set for each.

    `in_subject` counts how many of the words each entry's subject has.
    """

    words: list[Match]
    in_context: list[Set[int]]
    phrases: list[Match]
    in_subject: Counter[int]
    in_period: Set[int]


class Scored(NamedTuple):
    """`score` compares it with the other facts. `evidence` is the weight of the words that it shares."""

    id: int
    fact: Fact
    score: float
    evidence: float


def rank(index: Index, query: Query, wanted: Filter, count: int) -> list[Scored]:
    """Score the facts that match best, at least `count` if there are so many. They are not sorted."""
    clues = _find_clues(index, query)
    allowed = None if wanted == EVERYTHING else index.passing(wanted)
    shortlist = best_facts(index, _rough_scores(clues, allowed), max(count, _SHORTLIST))
    word_scores = _word_scores(index, shortlist, clues)
    best = max(word_scores.values(), default=0) or 1
    best_in_file: dict[int, float] = defaultdict(float)
    for fact_id, score in word_scores.items():
        best_in_file[file_of(fact_id)] = max(score, best_in_file[file_of(fact_id)])

    scored = []
    for fact_id, fact in shortlist.items():
        own = word_scores[fact_id]
        company = own + _closeness(fact) * (best_in_file[file_of(fact_id)] - own)
        score = (own + SAME_NOTE * company) / best + _bonus(fact_id, fact, clues)
        scored.append(Scored(fact_id, fact, score, own))
    return scored


def _find_clues(index: Index, query: Query) -> Clues:
    words: list[Match] = []
    in_context: list[Set[int]] = []
    in_subject: Counter[int] = Counter()
    for word in query.words:
        match = match_word(index, word)
        if is_unspaced(word):
            match = match._replace(weight=match.weight * CHARACTER)
        in_subject.update(index.matching(phrase(word), "subject"))
        words.append(match)
        in_context.append(index.matching(any_of(forms_of(word)), "context"))

    phrases = [match_exactly(index, index.matching(phrase(*written))) for written in query.dates]
    for pair in query.pairs:
        # In Chinese and Japanese, two characters are what a word usually is.
        is_one_word = all(map(is_unspaced, pair))
        phrases.append(match_exactly(index, index.matching(phrase(*pair)), 1 if is_one_word else PAIR))

    in_period: set[int] = set()
    for period in query.periods:
        in_period |= index.entries_between(period.first, period.last)
    if query.text and not query.words and not in_period:
        phrases.append(match_exactly(index, index.containing(query.text)))
    return Clues(words, in_context, phrases, in_subject, in_period)


def _rough_scores(clues: Clues, allowed: Set[int] | None) -> dict[int, float]:
    """Score every candidate by its own words, which is cheap."""
    scores: dict[int, float] = defaultdict(float)
    for match in sorted([*clues.words, *clues.phrases], key=lambda match: len(match.found)):
        found = match.found if allowed is None else match.found & allowed
        if len(scores) >= ENOUGH_CANDIDATES:
            found = found & scores.keys()
        for fact_id in found:
            scores[fact_id] += match.worth(fact_id)
    for match, in_context in zip(clues.words, clues.in_context, strict=True):
        for fact_id in (in_context & scores.keys()) - match.found:
            scores[fact_id] += match.weight * IN_CONTEXT

    best = max(scores.values(), default=1)
    for fact_id in clues.in_subject.keys() & scores.keys():
        scores[fact_id] += best * SUBJECT
    in_period = clues.in_period if allowed is None else clues.in_period & allowed
    # If no word is found in those days, the question is about all that was written then.
    with_words = in_period & scores.keys() if clues.words else set()
    for fact_id in with_words or in_period:
        scores[fact_id] += best * IN_PERIOD
    return scores


def _word_scores(index: Index, shortlist: Mapping[int, Fact], clues: Clues) -> dict[int, float]:
    """Score each fact's words. One that it lacks counts in part if its heading or a neighbour has it."""
    borrowers = _borrowers(index, shortlist)
    scores = dict.fromkeys(shortlist, 0.0)
    for match, in_context in zip_longest([*clues.words, *clues.phrases], clues.in_context):
        worths = {fact_id: match.worth(fact_id) for fact_id in shortlist.keys() & match.found}
        for fact_id in shortlist.keys() & (in_context or ()):
            worths[fact_id] = max(worths.get(fact_id, 0), match.weight * IN_CONTEXT)
        for lender in borrowers.keys() & match.found:
            for fact_id, share in borrowers[lender].items():
                worths[fact_id] = max(worths.get(fact_id, 0), match.worth(lender) * share)
        for fact_id, worth in worths.items():
            scores[fact_id] += worth
    return scores


def _borrowers(index: Index, shortlist: Mapping[int, Fact]) -> dict[int, dict[int, float]]:
    """By an entry's id, the shortlisted ones near it under its heading, and their share of its words."""
    around = set(shortlist)
    for step in NEARBY:
        around.update(fact_id + step for fact_id in shortlist)
    sections = index.sections(around)
    borrowers: dict[int, dict[int, float]] = defaultdict(dict)
    for fact_id in shortlist.keys() & sections.keys():
        closeness = _closeness(shortlist[fact_id])
        for step, share in NEARBY.items():
            if sections.get(fact_id + step) == sections[fact_id]:
                borrowers[fact_id + step][fact_id] = share * closeness
    return borrowers


def _closeness(fact: Fact) -> float:
    """How much a fact has to do with those around it. A note runs on; MEMORY.md is a list of other things."""
    if not fact.is_logged:
        return 0
    return ALONE if fact.is_timed_entry else 1


def _bonus(fact_id: int, fact: Fact, clues: Clues) -> float:
    """What is added to a fact's score for all but its words."""
    bonus = 0.0
    if fact_id in clues.in_period:
        bonus += IN_PERIOD
    if fact_id in clues.in_subject:
        bonus += SUBJECT * min(1, clues.in_subject[fact_id] / len(subject_of(fact)))
    if fact.form is not Form.ENTRY:
        bonus += NOT_AN_ENTRY
    is_question = fact.kind is Kind.QUESTION or fact.text.endswith(("?", "？"))
    if is_question:
        bonus += QUESTION
    has_every_word = all(fact_id in match.alike for match in clues.words)
    if not has_every_word:
        # A short entry has no room to say the rest in other words.
        bonus += BREVITY * log(_FULL_LENGTH / min(_FULL_LENGTH, len(fact.text) + 1))
    elif not is_question and (fact_id in clues.in_period or not clues.in_period):
        bonus += COMPLETE
    return bonus
