"""Keeping the index in step with the files."""

import sqlite3
from collections.abc import Iterator
from functools import partial

from bookend_lint.core.errors import BookendError
from bookend_lint.core.pool import map_in_parallel
from bookend_lint.core.versions import checksum, code_version
from bookend_lint.facts.reading import read_facts
from bookend_lint.history.source import Source
from bookend_lint.search import index_tables as tables
from bookend_lint.workspace.workspace import Workspace

_FILES_AT_ONCE = 600  # ten years of notes would take too much memory


def bring_up_to_date(
    database: sqlite3.Connection, source: Source, most_files: int | None
) -> list[BookendError]:
    """Read the files that changed, and return why any could not be read. Leaves a read transaction open.

    Raises BookendError if more than `most_files` changed, and sqlite3.Error for an index that is not ours.
    """
    # A name may hold a credential, or bytes that SQLite does not take for text.
    paths_by_mark = {f"{checksum(path)} {source.versions[path]}": path for path in source.paths}
    made_for = _made_for(source.workspace)
    database.executescript("BEGIN")
    out_of_date = _indexed(database, made_for).keys() ^ paths_by_mark.keys()
    if not out_of_date and not _is_new(database):
        return []
    if most_files is not None and len(out_of_date) > most_files:
        raise BookendError("the index is far behind the files")
    database.executescript("BEGIN IMMEDIATE")  # executescript commits first
    refusals = _refresh(database, source, paths_by_mark, made_for)
    database.executescript("BEGIN")  # the work is kept even if the caller's question fails
    return refusals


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


def _refresh(
    database: sqlite3.Connection, source: Source, paths_by_mark: dict[str, str], made_for: str
) -> list[BookendError]:
    """Drop the files that changed or went, and add the new ones. Returns why any could not be read."""
    if _is_new(database):
        for statement in tables.SCHEMA:
            database.execute(statement)
        database.execute("INSERT INTO made_for VALUES (?)", (made_for,))
    indexed = _indexed(database, made_for)
    for mark in indexed.keys() - paths_by_mark.keys():
        tables.remove_file(database, indexed[mark])
    marks_by_path = {path: mark for mark, path in paths_by_mark.items() if mark not in indexed}
    refusals = []
    vocabulary: set[str] = set()
    for path, rows in _read_all(source, list(marks_by_path)):
        if isinstance(rows, BookendError):
            refusals.append(rows)
        else:
            tables.add_file(database, marks_by_path[path], rows)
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
