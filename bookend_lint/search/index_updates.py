"""Keeping the index in step with the files."""

import sqlite3
from collections.abc import Iterator
from functools import partial
from itertools import islice

from bookend_lint.core.errors import BookendError
from bookend_lint.core.pool import map_in_parallel
from bookend_lint.core.versions import checksum, code_version
from bookend_lint.facts.reading import read_facts
from bookend_lint.history.source import Source
from bookend_lint.search import index_tables as tables
from bookend_lint.workspace.workspace import Workspace

_FEW = 20
_FILES_AT_ONCE = 600  # ten years of notes would take too much memory


def bring_up_to_date(
    database: sqlite3.Connection, source: Source, most_files: int | None
) -> tuple[list[BookendError], bool]:
    """Read the files that changed. Returns why any could not be read, and whether all were tried.

    Leaves a read transaction open. Raises sqlite3.Error for an index that is not ours.
    """
    # A name may hold a credential, or bytes that SQLite does not take for text.
    marks = {path: f"{checksum(path)} {source.versions[path]}" for path in source.paths}
    made_for = _made_for(source.workspace)
    database.executescript("BEGIN")
    if _indexed(database, made_for).keys() == set(marks.values()) and not _is_new(database):
        return [], True
    database.executescript("BEGIN IMMEDIATE")  # executescript commits first
    if _is_new(database):
        for statement in tables.SCHEMA:
            database.execute(statement)
        database.execute("INSERT INTO made_for VALUES (?)", (made_for,))
    indexed = _indexed(database, made_for)
    for mark in indexed.keys() - marks.values():
        tables.remove_file(database, indexed[mark])
    changed = [path for path, mark in marks.items() if mark not in indexed]
    wanted = changed if most_files is None or len(changed) <= most_files else _newest_few(source, changed)
    refusals = _add_files(database, source, {path: marks[path] for path in wanted})
    database.executescript("BEGIN")  # the work is kept even if the caller's question fails
    return refusals, len(wanted) == len(changed)


def _newest_few(source: Source, paths: list[str]) -> list[str]:
    """Of these paths, the newest notes and the first other files, starting with the state and MEMORY.md."""
    wanted = set(paths)
    notes = (note.path for _, note in source.notes() if note.path in wanted)
    others = [*source.workspace.layout.named, *(file.path for file in source.other_than_notes())]
    return [*islice(notes, _FEW), *[path for path in dict.fromkeys(others) if path in wanted][:_FEW]]


def _made_for(workspace: Workspace) -> str:
    config = workspace.config
    settings = (config.preset, config.paths, config.include, config.exclude, config.sections)
    return checksum(repr((code_version(), workspace.root, settings)))


def _is_new(database: sqlite3.Connection) -> bool:
    return not database.execute("SELECT 1 FROM sqlite_master").fetchone()


def _indexed(database: sqlite3.Connection, made_for: str) -> dict[str, int]:
    """The number of each file in the index, by the mark of its path and version."""
    if _is_new(database):
        return {}
    if database.execute("SELECT mark FROM made_for").fetchone() != (made_for,):
        raise sqlite3.DatabaseError("made by another version, or for another workspace")
    return dict(database.execute("SELECT mark, number FROM files"))


def _add_files(database: sqlite3.Connection, source: Source, marks: dict[str, str]) -> list[BookendError]:
    """`marks` are by path. Returns why any file could not be read."""
    refusals = []
    vocabulary: set[str] = set()
    for path, rows in _read_all(source, list(marks)):
        if isinstance(rows, BookendError):
            refusals.append(rows)
        else:
            tables.add_file(database, marks[path], rows)
            vocabulary |= rows.vocabulary
    tables.add_vocabulary(database, vocabulary)
    return refusals


def _read_all(source: Source, paths: list[str]) -> Iterator[tuple[str, tables.FileRows | BookendError]]:
    for start in range(0, len(paths), _FILES_AT_ONCE):
        batch = paths[start : start + _FILES_AT_ONCE]
        yield from zip(batch, map_in_parallel(partial(_read, source), batch), strict=True)


def _read(source: Source, path: str) -> tables.FileRows | BookendError:
    """Return a file's rows, or why it cannot be read."""
    file = source.workspace.layout.classify(path)
    if not file.holds_facts:
        return tables.as_rows(file, [])
    try:
        return tables.as_rows(file, read_facts(source.read_uncached(path), source.workspace))
    except BookendError as refusal:
        return BookendError(str(refusal))  # a subclass might not survive the way back from another process
    except PermissionError:
        return BookendError(f"{path} may not be read. Change its permissions.")
