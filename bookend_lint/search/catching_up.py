"""Keeping the index in step with the files, and what to read first when too many have changed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.core.pool import map_in_parallel
from bookend_lint.core.versions import checksum, code_version
from bookend_lint.facts import has_only_events
from bookend_lint.history import MAX_FILES, Source
from bookend_lint.search import index_tables as tables
from bookend_lint.workspace import Workspace

if TYPE_CHECKING:
    import sqlite3

_MADE_BY = ("search", "facts", "workspace", "markdown", "text", "core")  # the code that makes its rows
_NEWEST_NOTES = 10
_SKIMMED_FOR_EACH_READ = 10  # skimming a note takes a fiftieth of the time that indexing it does
_FILES_AT_ONCE = 600  # ten years of notes would take too much memory


class Patience(NamedTuple):
    """A caller waits for `at_most` so many changed files, at about 2 ms each, and `otherwise` for fewer.

    It waits so many `seconds` for another process that is writing to the index.
    """

    at_most: int
    otherwise: int
    seconds: float


FOR_A_PROMPT = Patience(50, 40, 0.1)
FOR_A_WRITE = Patience(500, 20, 0.1)
FOR_A_BRIEFING = Patience(300, 300, 1)
FOR_EVERYTHING = Patience(MAX_FILES, MAX_FILES, 10)


class Plan(NamedTuple):
    """The files to read `now`, and how many are left `unread`.

    One of those may retire a note's entry that is no newer than `unsure_until`.
    """

    now: Sequence[str] = ()
    unread: int = 0
    unsure_until: date | None = None


def plan(source: Source, changed: Sequence[str], patience: Patience) -> Plan:
    """If there are too many: the newest notes, the curated files, and the notes with more than events."""
    if len(changed) <= patience.at_most:
        return Plan(changed)
    wanted = set(changed)
    notes = ((note.path, day) for day, note in source.notes() if note.path in wanted)
    skimmed = dict(islice(notes, patience.otherwise * _SKIMMED_FOR_EACH_READ))
    telling = {path: day for path, day in skimmed.items() if _may_last_or_retire(source, path)}
    curated = [file.path for file in source.other_than_notes() if not file.day]
    first = [*source.workspace.layout.named, *islice(skimmed, _NEWEST_NOTES), *curated, *telling]
    by_urgency = [path for path in dict.fromkeys([*first, *skimmed, *changed]) if path in wanted]
    now = by_urgency[: patience.otherwise]
    unknown = {**telling, **dict(islice(notes, 1))}  # the newest that was not skimmed stands for all of those
    unsure_until = max((unknown[path] for path in unknown.keys() - now), default=None)
    return Plan(now, len(changed) - len(now), unsure_until)


def _may_last_or_retire(source: Source, path: str) -> bool:
    with suppress(BookendError, OSError):
        return not has_only_events(source.read_uncached(path))
    return False


def bring_up_to_date(
    database: sqlite3.Connection, source: Source, patience: Patience
) -> tuple[Plan, list[BookendError]]:
    """Read the files that changed. Returns which, and why any could not be read.

    Leaves a read transaction open. Raises sqlite3.Error for an index that is not ours.
    """
    made_for = _made_for(source.workspace)
    database.executescript("BEGIN")
    if not tables.is_new(database) and not any(_differences(source, tables.indexed(database, made_for))):
        return Plan(), []
    database.executescript("BEGIN IMMEDIATE")  # executescript commits first
    if tables.is_new(database):
        tables.create(database, made_for)
    changed, outdated = _differences(source, tables.indexed(database, made_for))
    for number in outdated:
        tables.remove_file(database, number)
    planned = plan(source, changed, patience)
    marks = {path: source.mark(path) for path in planned.now}  # before they are read
    refusals = []
    vocabulary: set[str] = set()
    for path, rows in read_all(source, planned.now):
        if isinstance(rows, BookendError):
            refusals.append(rows)
        else:
            tables.add_file(database, checksum(path), marks[path], rows)
            vocabulary |= rows.vocabulary
    tables.add_vocabulary(database, vocabulary)
    database.executescript("BEGIN")  # the work is kept even if the caller's question fails
    return planned, refusals


def _differences(source: Source, indexed: dict[tuple[str, str], int]) -> tuple[list[str], list[int]]:
    """The paths that the index lacks as they are now, and the numbers of the files that it should drop."""
    names = {name for name, _ in indexed}
    changed = []
    for path in source.paths:
        name = checksum(path)  # a path may hold a credential, or bytes that SQLite does not take for text
        if name not in names or not indexed.pop((name, source.mark(path)), None):
            changed.append(path)
    return changed, list(indexed.values())


def _made_for(workspace: Workspace) -> str:
    config = workspace.config
    settings = (config.preset, config.paths, config.include, config.exclude, config.sections)
    return checksum(repr((code_version(*_MADE_BY), workspace.root, settings)))


def read_all(source: Source, paths: Sequence[str]) -> Iterator[tuple[str, tables.FileRows | BookendError]]:
    """Each file's rows, or why it cannot be read."""
    for start in range(0, len(paths), _FILES_AT_ONCE):
        batch = paths[start : start + _FILES_AT_ONCE]
        yield from zip(batch, map_in_parallel(partial(_read, source), batch), strict=True)


def _read(source: Source, path: str) -> tables.FileRows | BookendError:
    if not source.workspace.layout.classify(path).holds_facts:
        return tables.FileRows([], [], set())
    try:
        return tables.as_rows(source.read_uncached(path), source.workspace)
    except BookendError as refusal:
        return BookendError(str(refusal))  # a subclass might not survive the way back from another process
    except PermissionError:
        return BookendError(f"{path} may not be read. Change its permissions.")
