"""Opening the index: every fact in SQLite, updated before each use. It can be deleted at any time."""

import os
from collections.abc import Callable
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

from bookend_lint.core import files
from bookend_lint.core.errors import BookendError
from bookend_lint.history import Source
from bookend_lint.search.catching_up import FOR_EVERYTHING, Patience, bring_up_to_date
from bookend_lint.search.index import Index
from bookend_lint.search.unindexed import Unindexed
from bookend_lint.workspace import Workspace

with suppress(ImportError):  # `why_no_search` tells
    import sqlite3

INDEX = "recall.sqlite"
_NEEDED = {"FTS5": "CREATE VIRTUAL TABLE probe USING fts5 (text)", "JSON": "SELECT * FROM json_each('[]')"}
_NO_SEARCH = (
    "This Python {}, so `recall`, `log` and the search for related facts do not work. Use one that has it."
)
_Answer = TypeVar("_Answer")


@cache
def why_no_search() -> str:
    """A sentence on what this Python lacks for an index, if it lacks anything."""
    try:
        import sqlite3
    except ImportError:
        return _NO_SEARCH.format("has no SQLite (the sqlite3 module)")
    with closing(sqlite3.connect(":memory:")) as database:
        for feature, statement in _NEEDED.items():
            try:
                database.execute(statement)
            except sqlite3.OperationalError:
                return _NO_SEARCH.format(f"has an SQLite without {feature}")
    return ""


def consult(
    source: Source, question: Callable[[Index], _Answer], patience: Patience = FOR_EVERYTHING
) -> _Answer:
    """Ask the index, once it has read the files that changed: the stored one, else one that lives in memory.

    If more have changed than the caller has `patience` for, as after a clone, it reads the most urgent, and
    keeps that progress. `question` is called again if the index turns out to be damaged.
    """
    if why_no_search():
        return question(Unindexed(source, patience, why_no_search()))
    workspace = source.workspace
    attempts = 2 if workspace.is_set_up else 0
    for _ in range(attempts):
        try:
            file = _usable_file(workspace)
        except (BookendError, OSError):
            break
        try:
            return _ask(file, source, question, patience)
        except sqlite3.Error as error:
            if "locked" in str(error) or "readonly" in str(error):
                break
            with suppress(OSError):
                _erase_index(workspace)
    try:
        return _ask(":memory:", source, question, patience)
    except sqlite3.OperationalError as error:
        raise BookendError(f"cannot search ({error}). Use a Python with a newer SQLite.") from None


def _erase_index(workspace: Workspace) -> None:
    """Remove the index and whatever SQLite keeps next to it. The next use builds a new one."""
    for ending in ("", "-journal", "-wal", "-shm"):
        files.remove(workspace.local("") / f"{INDEX}{ending}")


def _usable_file(workspace: Workspace) -> Path:
    file = workspace.local("", create=True) / INDEX
    if os.path.lexists(file) and (file.is_symlink() or not file.is_file()):
        _erase_index(workspace)
    return file


def _ask(
    file: Path | str, source: Source, question: Callable[[Index], _Answer], patience: Patience
) -> _Answer:
    with closing(sqlite3.connect(file, timeout=patience.seconds, isolation_level=None)) as database:
        database.executescript("PRAGMA synchronous = OFF; PRAGMA secure_delete = ON")
        plan, refusals = bring_up_to_date(database, source, patience)
        return question(Index(database.execute, source.workspace.clock.today, refusals, plan))
