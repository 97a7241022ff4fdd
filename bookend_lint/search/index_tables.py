"""The index's tables: what is stored of each fact, and how it is read back."""

import re
import sqlite3
from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from bookend_lint.facts.entries import Kind
from bookend_lint.facts.fact import Fact, Form
from bookend_lint.markdown.roles import MemoryFile, Role
from bookend_lint.text.likeness import same_words
from bookend_lint.text.words import word_set, words

FACT_COLUMNS = ", ".join(field for field in Fact._fields if field not in ("block", "nested"))
NOTABLE = "kind != 'event' AND role = 'note' AND form = 'entry'"
LASTING = """
    form = 'entry' AND (role IN ('memory', 'topic') OR role = 'note' AND kind IN ('decision', 'lesson'))
"""
SCHEMA = (
    "CREATE TABLE made_for (mark)",
    "CREATE TABLE files (number INTEGER PRIMARY KEY, mark, facts)",
    f"CREATE TABLE facts (id INTEGER PRIMARY KEY, {FACT_COLUMNS}, kind_name, task_key, retires)",
    "CREATE INDEX dated ON facts (day)",
    "CREATE INDEX retiring ON facts (retires) WHERE retires",
    "CREATE INDEX tasks ON facts (task_key) WHERE task_key != ''",
    f"CREATE INDEX notable ON facts (kind, day, role, form) WHERE {NOTABLE}",
    f"CREATE INDEX lasting ON facts (kind) WHERE {LASTING}",
    "CREATE VIRTUAL TABLE words USING fts5"
    " (text, subject, context, tokenize = 'porter unicode61', columnsize = 0)",
    # Every word that was ever indexed. A part of a word is found here far sooner than among the facts.
    "CREATE TABLE vocabulary (word PRIMARY KEY) WITHOUT ROWID",
)
_FILE_SPAN = 2**24  # a fact's id is its file's number times this, plus its place in the file
_IN_ANY_TITLE = word_set("memory daily log note notes session journal")
_BOLD_LEAD = r"\*\*(?P<bold>[^*]{1,40})\*\*"
_LEAD_BEFORE_COLON = r"(?P<plain>(?:[^\s:：]{1,24} ){0,2}[^\s:：]{1,24})(?:: |：)"
_SUBJECT = re.compile(f"{_BOLD_LEAD}|{_LEAD_BEFORE_COLON}")


class FileRows(NamedTuple):
    """A file's rows for each table. Those of `facts` and `words` start with the fact's place in the file."""

    facts: list[tuple[str | int | None, ...]]
    words: list[tuple[int, str, str, str]]
    vocabulary: set[str]


def kind_name(fact: Fact) -> str:
    """What a result calls a fact: its kind, but an event or to-do outside the notes is named for its file."""
    if fact.role is Role.NOTE or fact.kind not in (Kind.EVENT, Kind.TODO):
        return fact.kind.value
    return str(fact.role.value)


def subject_of(fact: Fact) -> list[str]:
    """Return the words that an entry leads with, as in "Toner: ..." or "**Toner** ..."."""
    lead = _SUBJECT.match(fact.text)
    if not lead or fact.form is not Form.ENTRY:
        return []
    return words(lead["bold"] or lead["plain"])


def file_of(fact_id: int) -> int:
    """Return the number of a fact's file. Within a file, ids count up in the order of the text."""
    return fact_id // _FILE_SPAN


def remove_file(database: sqlite3.Connection, number: int) -> None:
    span = (number * _FILE_SPAN, (number + 1) * _FILE_SPAN - 1)
    database.execute("DELETE FROM files WHERE number = ?", (number,))
    database.execute("DELETE FROM facts WHERE id BETWEEN ? AND ?", span)
    database.execute("DELETE FROM words WHERE rowid BETWEEN ? AND ?", span)


def as_rows(file: MemoryFile, facts: Sequence[Fact]) -> FileRows:
    """Prepare a file's facts for `add_file`. This is the slow part, and needs no database."""
    rows = FileRows([], [], set())
    name = _name_in_words(file, facts[0].path) if facts else ""
    for position, fact in enumerate(facts):
        own = [] if _is_bare_title(fact) else words(fact.shown)
        if position == 0:
            own += name.split()  # so that the file is found by its name, once
        context = _context(name, fact.context, fact.parent)
        rows.facts.append((position, *_to_row(fact)))
        rows.words.append((position, " ".join(own), " ".join(subject_of(fact)), context))
        rows.vocabulary.update(own)
    return rows


def add_file(database: sqlite3.Connection, mark: str, rows: FileRows) -> None:
    """Store a file's facts. The caller must give their words to `add_vocabulary`, once for many files."""
    number = database.execute("INSERT INTO files VALUES (NULL, ?, ?)", (mark, len(rows.facts))).lastrowid
    if not number or not rows.facts:
        return
    first_id = number * _FILE_SPAN
    places = ", ".join("?" * len(rows.facts[0]))
    database.executemany(f"INSERT INTO facts VALUES ({first_id} + {places})", rows.facts)
    adding = f"INSERT INTO words (rowid, text, subject, context) VALUES ({first_id} + ?, ?, ?, ?)"
    database.executemany(adding, rows.words)


def add_vocabulary(database: sqlite3.Connection, vocabulary: set[str]) -> None:
    database.executemany("INSERT OR IGNORE INTO vocabulary VALUES (?)", [(word,) for word in vocabulary])


def from_row(values: Sequence[Any]) -> Fact:
    """Return the fact in a row of the `FACT_COLUMNS`."""
    path, role, row, text, kind, form, day, time, done, depth, parent, context, end, is_timed_entry = values
    return Fact(
        path,
        Role(role),
        row,
        text,
        Kind(kind),
        Form(form),
        date.fromisoformat(day) if day else None,
        time,
        None if done == "" else bool(done),
        depth,
        parent,
        tuple(context.split("\n")) if context else (),
        end,
        bool(is_timed_entry),
    )


def _to_row(fact: Fact) -> tuple[str | int | None, ...]:
    # Plain strings and integers where possible: sqlite3 binds anything else several times more slowly.
    is_task = fact.done or fact.kind is Kind.TODO
    return (
        fact.path,
        fact.role.value,
        fact.row,
        fact.text,
        str(fact.kind),
        str(fact.form),
        fact.day.isoformat() if fact.day else None,
        fact.time,
        "" if fact.done is None else int(fact.done),
        fact.depth,
        fact.parent,
        "\n".join(fact.context),
        fact.end,
        int(fact.is_timed_entry),
        kind_name(fact),
        same_words(fact.says) if is_task else "",
        1 if fact.retires else 0,
    )


def _name_in_words(file: MemoryFile, masked_path: str) -> str:
    """The words that somebody chose to name a file by: for a topic file, those of its subfolders too."""
    path = PurePosixPath(masked_path).with_suffix("")
    if file.role is Role.TOPIC:
        return " ".join(words(" ".join(path.parts[1:]) or path.name))
    if file.role is Role.NOTE:
        return " ".join(word for word in words(path.name) if not word.isdigit())
    return ""


def _is_bare_title(fact: Fact) -> bool:
    """Whether it only says which day's note this is."""
    if fact.form is not Form.DETAILS or fact.role is not Role.NOTE:
        return False
    return all(word.isdigit() or word in _IN_ANY_TITLE for word in words(fact.text))


@lru_cache(maxsize=64)
def _context(name: str, headings: tuple[str, ...], parent: str) -> str:
    # Cut short, or a long item would be stored again for each of those that are nested in it.
    return " ".join(words(" ".join(part[:200] for part in (name, *headings, parent))))
