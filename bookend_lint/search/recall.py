"""Searching all memory files: the best matches, each behind what replaced it."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from bookend_lint.facts import Fact, Form, with_origins
from bookend_lint.history import Source
from bookend_lint.markdown import Role
from bookend_lint.search.consulting import consult
from bookend_lint.search.index import Filter, Index
from bookend_lint.search.index_tables import kind_name
from bookend_lint.search.ranking import Query, Scored, rank, read_query
from bookend_lint.search.results import NOT_ORDERS, Result, as_result, read_filter, said
from bookend_lint.text.keywords import stem
from bookend_lint.text.likeness import same_words
from bookend_lint.text.words import words
from bookend_lint.workspace import Workspace, read_personal

RECALL_LIMIT = 10
SUPERSEDED = 0.5  # the share of its score that a fact keeps when it no longer holds
_RESULTS_FOR_A_TURN = 5
# Of what is under a heading, so much is shown with it.
_HEADING_FACTS = 20
_HEADING_CHARS = 300


class Recalled(NamedTuple):
    results: list[Result]
    warnings: list[str]

    def lines(self) -> list[str]:
        if not self.results:
            return ["Nothing in the memory matches.", *self.warnings]
        return [f"Best match first. {NOT_ORDERS}", *map(Result.describe, self.results), *self.warnings]


def recall(
    workspace: Workspace,
    text: str,
    *,
    limit: int = RECALL_LIMIT,
    since: str | None = None,
    kind: str | None = None,
) -> Recalled:
    """Find the best matches for any text, also in the personal MEMORY.md. Of equals, the newer is first."""
    wanted = read_filter(workspace.clock.today, limit, kind, since)
    query = read_query(text, workspace.clock.today)

    def search_personal(personal: Workspace) -> list[Result]:
        found = []
        for path in (personal.config.paths.memory, personal.layout.overflow):
            found += _search(personal, query, wanted._replace(path=path), limit)
        return [result._replace(path=str(personal.root / result.path), personal=True) for result in found]

    own = _search(workspace, query, wanted, limit)
    personal, warnings = read_personal(workspace, search_personal)
    saved = _merge_results(own, personal, query.words)
    # A turn comes below every saved fact. One that has all of the words is not crowded out by them.
    shares = said(workspace, query.words, wanted) if query.words else {}
    turns = sorted((turn for turn in reversed(shares) if shares[turn] >= 0.5), key=lambda turn: -shares[turn])
    room = min(limit // _RESULTS_FOR_A_TURN, sum(shares[turn] == 1 for turn in turns))
    return Recalled([*saved[: limit - room], *turns][:limit], warnings)


def _search(workspace: Workspace, query: Query, wanted: Filter, limit: int) -> list[Result]:
    def answer(index: Index) -> dict[Fact, Result]:
        index.require_every_file()
        listed: dict[Fact, str] = {}  # each with what is under it
        for match in _best(index, rank(index, query, wanted, limit), limit):
            successors = [fact for fact in _successors(index, match.fact) if _passes(fact, wanted)]
            listed |= dict.fromkeys(reversed(successors), "")
            listed[match.fact] = _text_under(index, match.id, match.fact)
        return {
            fact: as_result(fact, index.resolver.resolve(fact).status, query.words, listed[fact])
            for fact in list(listed)[:limit]
        }

    results = consult(Source.on_disk(workspace), answer)
    # The status comes first: a date from git is for showing, and must not change it.
    dated = zip(results.values(), with_origins(workspace, list(results)), strict=True)
    return [result._replace(date=fact.day, author=fact.author) for result, fact in dated]


def _best(index: Index, matches: list[Scored], limit: int) -> list[Scored]:
    """The matches that score highest once those that no longer hold have been marked down."""
    current, superseded = [], []
    for match in sorted(matches, key=_merit, reverse=True):
        if index.resolver.is_current(match.fact):
            current.append(match)
        else:
            superseded.append(match._replace(score=match.score * SUPERSEDED))
        if len(current) == limit:
            break
    return sorted(current + superseded, key=_merit, reverse=True)[:limit]


def _merit(match: Scored) -> tuple[float, tuple[date, str, int]]:
    return match.score, _recency(match.fact)


def _recency(fact: Fact) -> tuple[date, str, int]:
    day = date.max if fact.role in (Role.STATE, Role.MEMORY) else fact.day
    return day or date.min, fact.path, fact.row


def _successors(index: Index, fact: Fact) -> Iterator[Fact]:
    """What replaced a fact, what replaced that, and so on, as far as it is on record."""
    seen = {fact}
    successor = _successor(index, fact)
    while successor and successor not in seen:
        yield successor
        seen.add(successor)
        successor = _successor(index, successor)


def _successor(index: Index, fact: Fact) -> Fact | None:
    by = index.resolver.resolve(fact).by
    if by is None or not by.successor:
        return None
    if by.role is not Role.ARCHIVE:
        return by
    # The archive only quotes the successor, which may be anywhere by now.
    copies = [
        other for other in index.with_words(by.successor) if other.key.words == same_words(by.successor)
    ]

    def merit(copy: Fact) -> tuple[bool, bool, tuple[date, str, int]]:
        return copy.key.subject == by.key.subject, index.resolver.is_current(copy), _recency(copy)

    return max(copies, key=merit, default=None)


def _passes(fact: Fact, wanted: Filter) -> bool:
    if wanted.since and not (fact.day and fact.day >= wanted.since):
        return False
    return wanted.kind in (None, kind_name(fact)) and wanted.path in (None, fact.path)


def _text_under(index: Index, fact_id: int, fact: Fact) -> str:
    """The start of what is under a heading or a title, without what no longer holds."""
    if fact.form not in (Form.HEADING, Form.DETAILS):
        return ""
    under = []
    following = index.facts(range(fact_id + 1, fact_id + 1 + _HEADING_FACTS))
    for _, other in sorted(following.items()):
        if (
            fact.form is Form.HEADING
            and other.form is Form.HEADING
            and len(other.context) <= len(fact.context)
        ):
            break
        if other.form in (Form.ENTRY, Form.CODE) and index.resolver.is_current(other):
            under.append(other.shown)
    text = " | ".join(under)
    return text[:_HEADING_CHARS] + "…" if len(text) > _HEADING_CHARS else text


def _merge_results(own: list[Result], personal: list[Result], looked_for: Sequence[str]) -> list[Result]:
    """Results with more of the words come first, and equal ones take turns. Each list keeps its order.

    The scores cannot be used, since a word's weight depends on what else its workspace holds.
    """
    wanted = set(map(stem, looked_for))
    places: dict[Result, tuple[int, int]] = {}
    for results in (own, personal):
        most_words = 0
        # From the end, so that a result counts for at least as much as those that it was ranked above.
        for position, result in reversed(list(enumerate(results))):
            most_words = max(most_words, len(wanted.intersection(map(stem, words(result.text)))))
            places[result] = (-most_words, position)
    return sorted(own + personal, key=lambda result: places[result])
