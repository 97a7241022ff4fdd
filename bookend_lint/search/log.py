"""Listing the dated entries, in order."""

from itertools import islice
from typing import NamedTuple

from bookend_lint.facts import with_origins
from bookend_lint.history import Source
from bookend_lint.search.consulting import consult
from bookend_lint.search.index import MOST_WORDS, Index, phrase
from bookend_lint.search.matches import match_word
from bookend_lint.search.results import NOT_ORDERS, SAID, Result, as_result, read_filter, said
from bookend_lint.text.keywords import keywords
from bookend_lint.text.words import words
from bookend_lint.workspace import Workspace

LOG_LIMIT = 100


class Log(NamedTuple):
    """The entries, oldest first. If it is `truncated`, there are earlier ones."""

    results: list[Result]
    truncated: bool

    def lines(self) -> list[str]:
        if not self.results:
            return ["No dated entry matches."]
        lines = [f"Oldest first. {NOT_ORDERS}", *map(Result.describe, self.results)]
        if self.truncated:
            lines.append(
                f"Only the latest {len(self.results)} are shown. "
                f"For earlier ones, raise --limit or give --until {self.results[0].date}."
            )
        return lines


def log(
    workspace: Workspace,
    text: str = "",
    *,
    since: str | None = None,
    until: str | None = None,
    kind: str | None = None,
    current: bool = False,
    limit: int = LOG_LIMIT,
) -> Log:
    """List the latest entries that hold every word of `text`. With `current`, only those that still hold.

    An entry is listed only if its file's name, a heading or its own text gives its date.
    """
    wanted = read_filter(workspace.clock.today, limit, kind, since, until)
    looked_for = (keywords(text) or words(text))[:MOST_WORDS]
    if wanted.kind == SAID:
        turns = [turn for turn, share in said(workspace, looked_for, wanted).items() if share == 1]
        return Log(turns[-limit:], truncated=len(turns) > limit)

    def answer(index: Index) -> Log:
        index.require_every_file()
        entries = index.dated_entries(wanted, among=_holding_all(index, text, looked_for))
        if current:
            entries = filter(index.resolver.is_current, entries)
        latest = list(islice(entries, limit + 1))
        results = []
        for fact in with_origins(workspace, latest[:limit][::-1]):
            results.append(as_result(fact, index.resolver.resolve(fact).status, looked_for))
        return Log(results, truncated=len(latest) > limit)

    return consult(Source.on_disk(workspace), answer)


def _holding_all(index: Index, text: str, looked_for: list[str]) -> set[int] | None:
    """The ids of the facts that hold every word, or None if nothing is looked for."""
    if not looked_for:
        return index.containing(text.strip()) if text.strip() else None
    holding = []
    for word in looked_for:
        match = match_word(index, word)
        holding.append(set(match.found) | index.matching(phrase(word), "context"))
    return set.intersection(*holding)
