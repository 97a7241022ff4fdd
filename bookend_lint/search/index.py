"""The questions that the index answers about the facts."""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.facts import Fact, Kind, Lasts, Resolver
from bookend_lint.search import index_tables as tables
from bookend_lint.search.catching_up import Plan
from bookend_lint.text.likeness import FILLER
from bookend_lint.text.words import words

if TYPE_CHECKING:
    import sqlite3

MOST_WORDS = 48  # of a text that is looked for
_AMONG = "IN (SELECT value FROM json_each(?))"
_NEWEST_FIRST = "role IN ('state', 'memory') DESC, day DESC, path DESC, id DESC"
# A fact's own words, those that it leads with, and those of its file's name, headings and parent.
Part = Literal["text", "subject", "context"]


class Filter(NamedTuple):
    """Which facts are wanted. `kind` is a `kind_name`. With either day, no undated fact is."""

    since: date | None = None
    until: date | None = None
    kind: str | None = None
    path: str | None = None


EVERYTHING = Filter()


class Index:
    """`refusals` say which files could not be read, and so are missing from every answer.

    A search works on sets of ids, which are cheap, and fetches the facts of only the best.
    """

    def __init__(
        self,
        run: Callable[..., sqlite3.Cursor],
        today: date,
        refusals: Sequence[BookendError],
        plan: Plan,
    ) -> None:
        self._run = run  # a statement, with the values of its parameters
        self._today = today
        self.refusals = refusals
        self.unread = plan.unread  # how many files it has not got to yet
        self._unsure_until = plan.unsure_until

    def require_every_file(self) -> None:
        """Refuse to answer from part of the memory, where finding nothing would mislead."""
        if self.refusals:
            raise self.refusals[0]

    def is_certain(self, fact: Fact) -> bool:
        """False for a note's entry that an unread note might retire. An undated fact is taken on trust."""
        return not (self._unsure_until and fact.is_logged and fact.day and fact.day <= self._unsure_until)

    @cached_property
    def resolver(self) -> Resolver:
        to_dos = "SELECT task_key FROM facts WHERE task_key != '' AND kind = 'todo'"
        ticked = self._oldest_first(f"task_key != '' AND done AND task_key IN ({to_dos})")
        return Resolver([*self._oldest_first("retires"), *ticked], self._today, self.with_words)

    @cached_property
    def size(self) -> int:
        """How many facts there are."""
        (count,) = self._run("SELECT total(facts) FROM files").fetchone()
        return int(count)

    def noted(self, *kinds: Kind, latest: int = -1) -> list[Fact]:
        """The notes' entries of these kinds, or the `latest` few, oldest first. No kind may be EVENT."""
        newest = f"SELECT id FROM facts WHERE {tables.NOTABLE} AND kind {_AMONG} ORDER BY day DESC, id DESC"
        return self._oldest_first(f"id IN ({newest} LIMIT {latest:d})", json.dumps(kinds))

    def count_noted(self, kind: Kind, before: date) -> tuple[int, date | None]:
        """How many such entries the earlier notes have, current or not, and the day of the oldest."""
        counting = f"SELECT count(*), min(day) FROM facts WHERE {tables.NOTABLE} AND kind = ? AND day < ?"
        count, oldest = self._run(counting, (kind.value, str(before))).fetchone()
        return count, date.fromisoformat(oldest) if oldest else None

    def with_words(self, text: str) -> list[Fact]:
        """The entries that may hold all of these words, apart from any filler. Oldest first."""
        wanted = telling_words(text)
        found = self.matching(" AND ".join(map(phrase, wanted)))
        if not wanted:
            found = self.containing(text.strip())
        return self._oldest_first(f"form = 'entry' AND id {_AMONG}", _listed(found))

    def with_id(self, name: str) -> list[Fact]:
        """The fact whose `Fact.id` this is. Equal lines of one file share one."""
        return self._oldest_first("name = ?", name) if name else []

    def matching(self, expression: str, part: Part = "text") -> set[int]:
        """The ids of the facts that match an FTS5 expression, such as `phrase` and `any_of` return."""
        if not expression:
            return set()
        return self._ids("words WHERE words MATCH ?", f"{part} : ({expression})")

    def containing(self, text: str) -> set[int]:
        """The ids of the facts that hold exactly this text. It reads them all."""
        return self._ids("facts WHERE instr(text, ?)", text.encode(errors="replace").decode())

    def words_containing(self, part: str) -> list[str]:
        """The known words that hold this part of a word, shortest first."""
        listing = "SELECT word FROM vocabulary WHERE instr(word, ?) ORDER BY length(word)"
        return [word for (word,) in self._run(listing, (part,))]

    def passing(self, wanted: Filter) -> set[int]:
        """The ids of the facts that pass a filter."""
        condition, values = _condition(wanted)
        return self._ids(f"facts WHERE {condition}", *values)

    def entries_between(self, first: date, last: date) -> set[int]:
        """The ids of the entries of these days and those between."""
        return self._ids("facts WHERE form = 'entry' AND day BETWEEN ? AND ?", str(first), str(last))

    def lasting(self, why: Lasts, latest: int = -1) -> list[Fact]:
        """The facts that last for this reason, or the `latest` few, current or not. Oldest first."""
        newest = "SELECT id FROM facts WHERE lasts != '' AND lasts = ? ORDER BY day DESC, id DESC"
        return self._oldest_first(f"id IN ({newest} LIMIT {latest:d})", why.value)

    def facts(self, ids: Iterable[int], limit: int = -1) -> dict[int, Fact]:
        """The facts by id, newest first. The state and MEMORY.md count as newest."""
        listing = f"SELECT id, {tables.FACT_COLUMNS} FROM facts WHERE id {_AMONG} ORDER BY {_NEWEST_FIRST}"
        rows = self._run(f"{listing} LIMIT ?", (_listed(ids), limit))
        return {fact_id: tables.from_row(values) for fact_id, *values in rows}

    def sections(self, ids: Iterable[int]) -> dict[int, str]:
        """For each of these ids that is an entry's, a key that the entries under one heading share."""
        listing = f"SELECT id, path || context FROM facts WHERE form = 'entry' AND id {_AMONG}"
        return dict(self._run(listing, (_listed(ids),)))

    def dated_entries(self, wanted: Filter, among: Collection[int] | None = None) -> Iterator[Fact]:
        """The dated entries that pass a filter, newest first. Lazy, so taking a few is cheap."""
        condition, values = _condition(wanted._replace(since=wanted.since or date.min))
        if among is not None:
            condition += f" AND id {_AMONG}"
            values.append(_listed(among))
        listing = f"SELECT {tables.FACT_COLUMNS} FROM facts WHERE form = 'entry' AND {condition}"
        rows = self._run(f"{listing} ORDER BY day DESC, path DESC, id DESC", values)
        return map(tables.from_row, rows)

    def _oldest_first(self, condition: str, *values: str) -> list[Fact]:
        rows = self._run(f"SELECT {tables.FACT_COLUMNS} FROM facts WHERE {condition}", values)
        facts = map(tables.from_row, rows)
        return sorted(facts, key=age)

    def _ids(self, source: str, *values: str) -> set[int]:
        # One string crosses into Python several times faster than a row for each id.
        (ids,) = self._run(f"SELECT json_group_array(rowid) FROM {source}", values).fetchone()
        return set(json.loads(ids))


def age(fact: Fact) -> tuple[date, str, int]:
    """Sorts the oldest first, and undated facts last."""
    return fact.day or date.max, fact.path, fact.row


def telling_words(text: str) -> list[str]:
    return ([word for word in words(text) if word not in FILLER] or words(text))[:MOST_WORDS]


def phrase(*parts: str) -> str:
    """Return the FTS5 expression for words in a row. Give it only `words()`, in which nothing is syntax."""
    return '"' + " ".join(parts) + '"'


def any_of(alternatives: Iterable[str]) -> str:
    """Return the FTS5 expression for any one of these words."""
    return " OR ".join(map(phrase, alternatives))


def _listed(ids: Iterable[int]) -> str:
    return json.dumps(list(ids))


def _condition(wanted: Filter) -> tuple[str, list[str]]:
    """Return a filter as SQL, and the values of its parameters."""
    conditions, values = ["TRUE"], []
    for test, value in (
        ("day >= ?", wanted.since),
        ("day <= ?", wanted.until),
        ("kind_name = ?", wanted.kind),
        ("path = ?", wanted.path),
    ):
        if value:
            conditions.append(test)
            values.append(str(value))
    return " AND ".join(conditions), values
