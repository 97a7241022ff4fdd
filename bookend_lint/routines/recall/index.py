"""The SQLite index, brought up to date before each search. It can be deleted at any time."""

import json
import os
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple, TypeVar

from bookend_lint import __version__
from bookend_lint.core.errors import BookendError
from bookend_lint.routines.recall.passages import FORGOTTEN, REPLACED, passages
from bookend_lint.text.credentials import mask
from bookend_lint.text.words import words
from bookend_lint.workspace.baseline import fingerprint
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.entries import REPLACES, replaced_text
from bookend_lint.workspace.layout import MemoryFile, Role
from bookend_lint.workspace.source import Source
from bookend_lint.workspace.workspace import Workspace

INDEX = "recall.sqlite"
VERSION = 1
NOW = str(date.max)  # the state and MEMORY.md have no date, and are newer than any note
_FILE_SPAN = 2**24  # a passage's id is its file's number times this, plus its place in the file
_WAIT_SECONDS = 10
_SCHEMA = (
    "CREATE TABLE made_for (mark)",
    "CREATE TABLE files (number INTEGER PRIMARY KEY, mark, passages)",
    "CREATE TABLE passages "
    "(id INTEGER PRIMARY KEY, path, role, row, section, day, kind, text, says, replaces)",
    "CREATE INDEX replacing ON passages (replaces) WHERE replaces IS NOT NULL",
    "CREATE VIRTUAL TABLE words USING fts5 (text, tokenize = 'porter unicode61', columnsize = 0)",
)
_Answer = TypeVar("_Answer")


class Stored(NamedTuple):
    """A passage in the index. `says` is a hash of its words, and `replaces` of those that it takes back.

    `section` is the id of its heading, and negative under a heading that is not worth finding.
    """

    id: int
    path: str
    role: str
    row: int
    section: int
    day: str
    kind: str
    text: str
    says: str
    replaces: str | None


class Index:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def size(self) -> int:
        return int(self._database.execute("SELECT total(passages) FROM files").fetchone()[0])

    def matching(self, expression: str) -> set[int]:
        return self._ids("words WHERE words MATCH ?", expression)

    def containing(self, text: str) -> set[int]:
        return self._ids("passages WHERE instr(text, ?)", text)

    def dated(self, glob: str) -> set[int]:
        return self._ids("passages WHERE day GLOB ? AND day < ?", glob, NOW)

    def newest(
        self, ids: Iterable[int], limit: int = -1, since: date | None = None, kind: str | None = None
    ) -> list[Stored]:
        """Those of the passages that pass the filters, newest first."""
        rows = self._database.execute(
            "SELECT * FROM passages WHERE id IN (SELECT value FROM json_each(:ids))"
            " AND (:since IS NULL OR (day >= :since AND day < :now)) AND (:kind IS NULL OR kind = :kind)"
            " ORDER BY day DESC, path DESC, id DESC LIMIT :limit",
            {"ids": str(list(ids)), "since": since and str(since), "now": NOW, "kind": kind, "limit": limit},
        )
        return list(map(Stored._make, rows))

    def oldest(self, ids: Iterable[int], role: Role, before: date, limit: int) -> list[Stored]:
        """Those of the passages that are in such a file and from an earlier day, oldest first."""
        rows = self._database.execute(
            "SELECT * FROM passages WHERE id IN (SELECT value FROM json_each(?)) AND role = ? AND day < ?"
            " ORDER BY day, id LIMIT ?",
            (str(list(ids)), role.value, str(before), limit),
        )
        return list(map(Stored._make, rows))

    def sections(self, ids: Iterable[int]) -> dict[int, int]:
        listed = "SELECT id, section FROM passages WHERE id IN (SELECT value FROM json_each(?))"
        return dict(self._database.execute(listed, (str(list(ids)),)))

    def replacing(self, says: str) -> list[Stored]:
        return list(
            map(Stored._make, self._database.execute("SELECT * FROM passages WHERE replaces = ?", (says,)))
        )

    def _ids(self, source: str, *values: str) -> set[int]:
        # One string crosses into Python several times faster than a row for each id.
        rows = self._database.execute(f"SELECT json_group_array(rowid) FROM {source}", values)
        return set(json.loads(rows.fetchone()[0]))


def consult(workspace: Workspace, question: Callable[[Index], _Answer]) -> _Answer:
    """Ask an index that is up to date: the stored one, else a new one, else one that lives in memory."""
    source = Source.on_disk(workspace)
    for _ in range(2 if workspace.keeps_local_files else 0):
        if not (file := _usable_file(workspace)):
            break
        try:
            return _ask(file, source, question)
        except sqlite3.Error as error:
            if "locked" in str(error) or "readonly" in str(error):
                break
            with suppress(OSError):
                erase_index(workspace)
    try:
        return _ask(":memory:", source, question)
    except sqlite3.OperationalError as error:
        raise BookendError(f"cannot search ({error}). Use a Python whose SQLite has FTS5 and JSON.") from None


def erase_index(workspace: Workspace) -> None:
    """Remove the index and whatever SQLite keeps beside it. The next search builds a new one."""
    for ending in ("", "-journal", "-wal", "-shm"):
        (workspace.local("") / f"{INDEX}{ending}").unlink(missing_ok=True)


def _usable_file(workspace: Workspace) -> Path | None:
    try:
        file = workspace.local("", create=True) / INDEX
        if os.path.lexists(file) and (file.is_symlink() or not file.is_file()):
            erase_index(workspace)
    except (BookendError, OSError):
        return None
    return file


def _ask(file: Path | str, source: Source, question: Callable[[Index], _Answer]) -> _Answer:
    marks = {fingerprint(path, version): path for path, version in source.versions.items()}
    with closing(sqlite3.connect(file, timeout=_WAIT_SECONDS, isolation_level=None)) as database:
        database.executescript("PRAGMA synchronous = OFF; PRAGMA secure_delete = ON; BEGIN")
        if _indexed(database, source.workspace).keys() != marks.keys() or not marks:
            database.executescript("BEGIN IMMEDIATE")
            _refresh(database, source, marks)
        answer = question(Index(database))
        database.commit()
        return answer


def _made_for(workspace: Workspace) -> str:
    config = workspace.config
    return fingerprint(
        repr((VERSION, __version__, workspace.root, config.paths, config.exclude, config.sections))
    )


def _is_new(database: sqlite3.Connection) -> bool:
    return not database.execute("SELECT 1 FROM sqlite_master").fetchone()


def _indexed(database: sqlite3.Connection, workspace: Workspace) -> dict[str, int]:
    """The number of each file in the index, by the mark of its path and version."""
    if _is_new(database):
        return {}
    if database.execute("SELECT mark FROM made_for").fetchone() != (_made_for(workspace),):
        raise sqlite3.DatabaseError("made by another version, or for another workspace")
    return dict(database.execute("SELECT mark, number FROM files"))


def _refresh(database: sqlite3.Connection, source: Source, marks: dict[str, str]) -> None:
    if _is_new(database):
        for statement in _SCHEMA:
            database.execute(statement)
        database.execute("INSERT INTO made_for VALUES (?)", (_made_for(source.workspace),))
    indexed = _indexed(database, source.workspace)
    for number in sorted(indexed[mark] for mark in indexed.keys() - marks.keys()):
        span = (number * _FILE_SPAN, (number + 1) * _FILE_SPAN - 1)
        database.execute("DELETE FROM files WHERE number = ?", (number,))
        database.execute("DELETE FROM passages WHERE id BETWEEN ? AND ?", span)
        database.execute("DELETE FROM words WHERE rowid BETWEEN ? AND ?", span)
    for mark, path in marks.items():
        if mark not in indexed:
            file = source.files.get(path)
            nothing = Document(MemoryFile(path, Role.OTHER), b"")
            _add(
                database, source.workspace, source.glance(path) if file and file.is_memory else nothing, mark
            )


def _add(database: sqlite3.Connection, workspace: Workspace, document: Document, mark: str) -> None:
    found = list(passages(document, workspace))
    number = database.execute("INSERT INTO files VALUES (NULL, ?, ?)", (mark, len(found))).lastrowid or 0
    role, path = document.file.role, mask(document.path).encode(errors="replace").decode()
    undated = NOW if role in (Role.STATE, Role.MEMORY) else ""
    rows, texts = [], []
    sections: dict[int, int] = {}
    for key, (row, heading, day, kind, text) in enumerate(found, number * _FILE_SPAN):
        section = sections.setdefault(heading, key if row == heading else -key)
        spaced, old = " ".join(words(text)), replaced_text(text)
        says = _says(text) if old or role is Role.ARCHIVE else fingerprint(spaced)
        replaces = says if role is Role.ARCHIVE else old and _says(old)
        rows.append((key, path, role.value, row, section, str(day or undated), kind, text, says, replaces))
        texts.append((key, spaced))
    database.executemany("INSERT INTO passages VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
    database.executemany("INSERT INTO words (rowid, text) VALUES (?, ?)", texts)


def _says(text: str) -> str:
    """A hash of an entry's own words, without those that it quotes in order to take them back."""
    own = text.removeprefix(FORGOTTEN).removeprefix(REPLACED).partition(REPLACES)[0]
    return fingerprint(" ".join(words(own)))
