"""For a Python without SQLite: the few questions that a briefing and a write ask, answered from a list."""

from collections import defaultdict
from datetime import date
from functools import cached_property
from typing import NoReturn

from bookend_lint.core.errors import BookendError
from bookend_lint.facts import Fact, Form, Kind, Lasts, Resolver
from bookend_lint.history import Source
from bookend_lint.markdown import Role
from bookend_lint.search import index_tables as tables
from bookend_lint.search.catching_up import Patience, plan, read_all
from bookend_lint.search.index import Index, age, telling_words


class Unindexed(Index):
    """It reads the files each time. Any other question raises an error with the `reason`."""

    def __init__(self, source: Source, patience: Patience, reason: str) -> None:
        def refuse(*statement: object) -> NoReturn:
            raise BookendError(reason)

        planned = plan(source, list(source.paths), patience)
        refusals = []
        self._why_it_lasts: dict[Fact, object] = {}
        self._having: dict[str, set[Fact]] = defaultdict(set)
        for _, rows in read_all(source, planned.now):
            if isinstance(rows, BookendError):
                refusals.append(rows)
                continue
            for row, (_, own_words, _, _) in zip(rows.facts, rows.words, strict=True):
                fact = tables.from_row(row[1:])
                self._why_it_lasts[fact] = row[-1]
                for word in own_words.split():
                    self._having[word].add(fact)
        self._facts = sorted(self._why_it_lasts, key=age)
        super().__init__(refuse, source.workspace.clock.today, refusals, planned)

    @cached_property
    def resolver(self) -> Resolver:
        return Resolver(self._facts, self._today, self.with_words)

    def noted(self, *kinds: Kind, latest: int = -1) -> list[Fact]:
        entries = [fact for fact in self._facts if fact.role is Role.NOTE and fact.form is Form.ENTRY]
        return _latest([fact for fact in entries if fact.kind in kinds], latest)

    def count_noted(self, kind: Kind, before: date) -> tuple[int, date | None]:
        days = [fact.day for fact in self.noted(kind) if fact.day and fact.day < before]
        return len(days), min(days, default=None)

    def with_words(self, text: str) -> list[Fact]:
        having = [self._having[word] for word in telling_words(text)]
        found = (
            set.intersection(*having) if having else {one for one in self._facts if text.strip() in one.text}
        )
        return sorted((fact for fact in found if fact.form is Form.ENTRY), key=age)

    def with_id(self, name: str) -> list[Fact]:
        return [fact for fact in self._facts if fact.id == name] if name else []

    def lasting(self, why: Lasts, latest: int = -1) -> list[Fact]:
        return _latest([fact for fact in self._facts if self._why_it_lasts[fact] == why.value], latest)


def _latest(facts: list[Fact], count: int) -> list[Fact]:
    return facts if count < 0 else facts[max(0, len(facts) - count) :]
