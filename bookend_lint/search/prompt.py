"""The facts that bear on a prompt. They are ranked as for `recall`, and must share enough with it."""

from collections.abc import Callable
from datetime import date
from math import sqrt

from bookend_lint.facts import Fact, Form, Kind
from bookend_lint.markdown import Role
from bookend_lint.search.index import EVERYTHING, Index
from bookend_lint.search.matches import rarity
from bookend_lint.search.ranking import Scored, rank, read_query
from bookend_lint.text.keywords import SMALL_TALK, keywords
from bookend_lint.text.likeness import same_words
from bookend_lint.text.transcripts import is_turn

_MOST = 5
_ENOUGH = 0.85  # times the weight of a word that only one fact has; references/briefing.md has the method
_USUAL_LENGTH = 12  # keywords
_OF_ONE_DAY = 0.8  # the share of its weight that a dated fact keeps, unless it is a decision or a lesson


def bearing_on(index: Index, prompt: str, today: date, is_known: Callable[[Fact], bool]) -> list[Fact]:
    """Up to five current facts that are not known yet, best first."""
    query = read_query(prompt, today)
    wanted = [word for word in query.words if word not in SMALL_TALK]
    ranked = rank(index, query._replace(words=wanted, dates=[], periods=[]), EVERYTHING, _MOST)
    # The more words a prompt has, the more of them a fact shares by chance.
    least = _ENOUGH * rarity(index, 1) * len(wanted) ** 0.25
    chosen: dict[str, Fact] = {}
    for found in sorted(ranked, key=lambda found: found.score, reverse=True):
        fact = found.fact
        is_wanted = _weight(found) >= least and _states_something(fact) and not is_known(fact)
        if is_wanted and index.is_certain(fact) and index.resolver.is_current(fact):
            chosen.setdefault(same_words(fact.says), fact)
        if len(chosen) == _MOST:
            break
    return list(chosen.values())


def _weight(found: Scored) -> float:
    """What the shared words tell. A long fact shares more of them by chance."""
    fact = found.fact
    weight = found.evidence / sqrt((1 + len(keywords(fact.text)) / _USUAL_LENGTH) / 2)
    return weight * _OF_ONE_DAY if fact.day and fact.kind not in (Kind.DECISION, Kind.LESSON) else weight


def _states_something(fact: Fact) -> bool:
    return fact.form is Form.ENTRY and fact.role is not Role.COPY and not is_turn(fact.text)
