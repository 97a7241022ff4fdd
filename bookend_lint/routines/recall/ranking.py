"""Which passages answer a query, best first.

A passage scores for each term that it holds, and the rarer the term the more. A term that it
lacks counts in part if it stands close by. A passage that holds no term is never a result.
"""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import log
from typing import NamedTuple

from bookend_lint.routines.recall.index import NOW, Index, Stored, consult
from bookend_lint.routines.recall.query import LOOSE, read_query
from bookend_lint.routines.recall.succession import behind_successors, successors
from bookend_lint.workspace.workspace import Workspace

NEARBY = {-1: 0.6, -2: 0.5, 1: 0.4, 2: 0.4}  # what a term is worth so many passages away
IN_HEADING = 0.6
SUPERSEDED = 0.5
_SHORTLIST = 400
_ENOUGH = 10_000  # once rarer terms have found so many passages, a commoner one only adds to their scores


class Result(NamedTuple):
    """`line` counts from 1. A `superseded` entry was archived, or taken back by a later one."""

    path: str
    line: int
    date: datetime.date | None
    kind: str
    text: str
    superseded: bool = False


class Clue(NamedTuple):
    """The passages that hold a term, and what it is worth. One that only `supports` finds none itself."""

    weight: float
    exact: set[int]
    loose: set[int]
    supports: bool = False


def search(
    workspace: Workspace,
    query: str,
    *,
    limit: int = 10,
    since: datetime.date | None = None,
    kind: str | None = None,
) -> list[Result]:
    """The best matches for any text. Of two that are as good, the newer comes first."""

    def answer(index: Index) -> list[Result]:
        clues = sorted(_clues(index, query), key=lambda clue: (clue.supports, len(clue.loose)))
        shortlist = _shortlist(index, clues, max(limit, _SHORTLIST), since, kind)
        scores = _scores(index, shortlist, clues)
        later = successors(index, sorted(shortlist, key=scores.__getitem__, reverse=True))
        scores |= {one: scores[one] * SUPERSEDED for one in later if one in scores}
        ranked = sorted(shortlist, key=lambda one: (scores[one], one.day, one.path, one.id), reverse=True)
        listed = list(behind_successors(ranked[:limit], later))
        allowed = set(index.newest((one.id for one in listed), since=since, kind=kind))
        return [_result(one, one in later) for one in listed if one in allowed][:limit]

    return consult(workspace, answer)


def _clues(index: Index, text: str) -> Iterator[Clue]:
    query, size = read_query(text), index.size()

    def rarity(found: set[int]) -> float:
        return log(1 + (size - len(found) + 0.5) / (len(found) + 0.5))

    for term in query.terms:
        exact = index.matching(term.exact)
        loose = exact | index.matching(term.loose) if term.loose else exact
        yield Clue(term.weight * rarity(loose), exact, loose)
    for found in map(index.dated, query.days):
        yield Clue(rarity(found), found, found, supports=not query.only_days)
    if not query.terms and (signs := text.strip().encode(errors="replace").decode()):
        found = index.containing(signs)
        yield Clue(1, found, found)


def _shortlist(
    index: Index, clues: Sequence[Clue], length: int, since: datetime.date | None, kind: str | None
) -> list[Stored]:
    """The passages that do best by their own words."""
    scores: dict[int, float] = defaultdict(float)
    for clue in clues:
        is_full = len(scores) >= _ENOUGH and not (since or kind)
        for passage in clue.loose.intersection(scores) if clue.supports or is_full else clue.loose:
            scores[passage] += clue.weight if passage in clue.exact else clue.weight * LOOSE
    equals = defaultdict(list)
    for passage, score in scores.items():
        equals[score].append(passage)
    found: list[Stored] = []
    for score in sorted(equals, reverse=True):
        found += index.newest(equals[score], length - len(found), since, kind)
        if len(found) >= length:
            break
    return found


def _scores(index: Index, shortlist: Sequence[Stored], clues: Sequence[Clue]) -> dict[Stored, float]:
    sections = index.sections(one.id + step for one in shortlist for step in NEARBY)
    scores: dict[Stored, float] = {}
    for one in shortlist:
        places = {
            one.id + step: worth
            for step, worth in NEARBY.items()
            if sections.get(one.id + step) == one.section
        }
        places |= {one.section: IN_HEADING, one.id: 1}
        scores[one] = 0
        for clue in clues:
            if holders := clue.loose.intersection(places):
                scores[one] += clue.weight * max(
                    places[at] * (1 if at in clue.exact else LOOSE) for at in holders
                )
    return scores


def _result(passage: Stored, superseded: bool) -> Result:
    day = None if passage.day in ("", NOW) else datetime.date.fromisoformat(passage.day)
    return Result(passage.path, passage.row + 1, day, passage.kind, passage.text, superseded)
