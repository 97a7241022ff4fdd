"""The index's tables, and what is stored of each fact."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Any, NamedTuple

from bookend_lint.facts import Fact, Form, Kind, is_bare_title, is_bookkeeping, read_facts, why_each_lasts
from bookend_lint.markdown import Document, MemoryFile, Role
from bookend_lint.text.likeness import same_words
from bookend_lint.text.words import words
from bookend_lint.workspace import Workspace

if TYPE_CHECKING:
    import sqlite3

_FACT_FIELDS = [field for field in Fact._fields if field not in ("block", "nested", "author")]
FACT_COLUMNS = ", ".join(_FACT_FIELDS)
NOTABLE = "kind != 'event' AND role = 'note' AND form = 'entry'"
_SCHEMA = (
    "CREATE TABLE made_for (mark)",
    "CREATE TABLE files (number INTEGER PRIMARY KEY, name, mark, facts)",
    f"CREATE TABLE facts (id INTEGER PRIMARY KEY, {FACT_COLUMNS}, kind_name, name, task_key, retires, lasts)",
    "CREATE INDEX dated ON facts (day)",
    "CREATE INDEX retiring ON facts (retires) WHERE retires",
    "CREATE INDEX tasks ON facts (task_key) WHERE task_key != ''",
    f"CREATE INDEX notable ON facts (kind, day, role, form) WHERE {NOTABLE}",
    "CREATE INDEX lasting ON facts (lasts, day) WHERE lasts != ''",
    "CREATE VIRTUAL TABLE words USING fts5"
    " (text, subject, context, tokenize = 'porter unicode61', columnsize = 0)",
    # Every word that was ever indexed. A part of a word is found here far sooner than among the facts.
    "CREATE TABLE vocabulary (word PRIMARY KEY) WITHOUT ROWID",
)
_FILE_SPAN = 2**24  # a fact's id is its file's number times this, plus its place in the file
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


def is_new(database: sqlite3.Connection) -> bool:
    return not database.execute("SELECT 1 FROM sqlite_master").fetchone()


def create(database: sqlite3.Connection, made_for: str) -> None:
    for statement in _SCHEMA:
        database.execute(statement)
    database.execute("INSERT INTO made_for VALUES (?)", (made_for,))


def indexed(database: sqlite3.Connection, made_for: str) -> dict[tuple[str, str], int]:
    """The number of each file in the index, by its name and the mark of its version."""
    if database.execute("SELECT mark FROM made_for").fetchone() != (made_for,):
        raise database.DatabaseError("made by another version, or for another workspace")
    files = database.execute("SELECT name, mark, number FROM files")
    return {(name, mark): number for name, mark, number in files}


def remove_file(database: sqlite3.Connection, number: int) -> None:
    span = (number * _FILE_SPAN, (number + 1) * _FILE_SPAN - 1)
    database.execute("DELETE FROM files WHERE number = ?", (number,))
    database.execute("DELETE FROM facts WHERE id BETWEEN ? AND ?", span)
    database.execute("DELETE FROM words WHERE rowid BETWEEN ? AND ?", span)


def as_rows(document: Document, workspace: Workspace) -> FileRows:
    """Prepare a file's facts for `add_file`. This is the slow part, and needs no database."""
    file, facts = document.file, read_facts(document, workspace)
    rows = FileRows([], [], set())
    name = _name_in_words(file, facts[0].path) if facts else ""
    lasting = why_each_lasts(document, facts, workspace.config.sections)
    for position, (fact, lasts) in enumerate(zip(facts, lasting, strict=True)):
        own = [] if _says_nothing(fact) else words(fact.shown)
        if position == 0:
            own += name.split()  # so that the file is found by its name, once
        context = _context(name, fact.context, fact.parent)
        rows.facts.append((position, *_to_row(fact), str(lasts)))
        rows.words.append((position, " ".join(own), " ".join(subject_of(fact)), context))
        rows.vocabulary.update(own)
    return rows


def add_file(database: sqlite3.Connection, name: str, mark: str, rows: FileRows) -> None:
    """Store a file's facts. The caller must give their words to `add_vocabulary`, once for many files."""
    file = (name, mark, len(rows.facts))
    number = database.execute("INSERT INTO files VALUES (NULL, ?, ?, ?)", file).lastrowid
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
    """Return the fact in a row that starts with the `FACT_COLUMNS`."""
    values = values[: len(_FACT_FIELDS)]
    path, role, row, text, kind, form, day, time, done, depth, subject, context, end, is_timed_entry = values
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
        tuple(subject.split("\n")) if subject else (),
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
        "\n".join(fact.subject),
        "\n".join(fact.context),
        fact.end,
        int(fact.is_timed_entry),
        kind_name(fact),
        fact.id,
        same_words(fact.says) if is_task else "",
        1 if fact.retires or fact.is_restatement else 0,
    )


def _name_in_words(file: MemoryFile, masked_path: str) -> str:
    """The words that somebody chose to name a file by: for a topic file, those of its subfolders too."""
    path = PurePosixPath(masked_path).with_suffix("")
    if file.role is Role.TOPIC:
        return " ".join(words(" ".join(path.parts[1:]) or path.name))
    if file.role is Role.NOTE:
        return " ".join(word for word in words(path.name) if not word.isdigit())
    return ""


def _says_nothing(fact: Fact) -> bool:
    is_a_title = fact.form is Form.DETAILS and fact.role is Role.NOTE
    return fact.is_restatement or is_bookkeeping(fact.text) or (is_a_title and is_bare_title(fact.text))


@lru_cache(maxsize=64)
def _context(name: str, headings: tuple[str, ...], parent: str) -> str:
    # Cut short, or a long item would be stored again for each of those that are nested in it.
    return " ".join(words(" ".join(part[:200] for part in (name, *headings, parent))))
