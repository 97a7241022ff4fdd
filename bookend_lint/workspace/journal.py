"""A local record of each line that Bookend wrote, for text that is lost before any commit holds it.

It is one JSON object a line. A line that this version cannot read is passed over and kept.
Whoever writes to it holds the workspace's lock.
"""

import json
import re
from collections.abc import Callable, Iterable
from datetime import MAXYEAR, MINYEAR, datetime
from functools import cache
from typing import NamedTuple

from bookend_lint.core import files
from bookend_lint.core.errors import BookendError
from bookend_lint.text.credentials import mask
from bookend_lint.workspace.workspace import Workspace

JOURNAL = "journal.jsonl"
VERSION = 1
MAX_BYTES = 500_000


class Record(NamedTuple):
    """A `line` that went into `path`, under the heading `section` if that matters."""

    at: datetime
    path: str
    section: str
    line: str


def record(workspace: Workspace, path: str, lines: Iterable[str], section: str = "") -> None:
    common = {"version": VERSION, "at": workspace.clock.now.isoformat(), "path": path, "section": section}
    rows = [
        json.dumps({**common, "line": line}, ensure_ascii=False)
        for line in mask("\n".join(lines)).split("\n")
    ]
    journal = workspace.local(JOURNAL, create=True)
    # The break comes first, so that a row cut short by a crash cannot spoil this one.
    files.append(journal, "".join(f"\n{row}" for row in rows).encode(errors="replace"))
    if journal.stat().st_size > MAX_BYTES:
        _halve(workspace)


def records(workspace: Workspace) -> list[Record]:
    """Oldest first."""
    return [found for _, found in _rows(workspace) if found]


def drop(workspace: Workspace, unwanted: Callable[[Record], bool]) -> None:
    rows = _rows(workspace)
    kept = [row for row, found in rows if not (found and unwanted(found))]
    if len(kept) < len(rows):
        files.replace(workspace.local(JOURNAL), b"\n".join(kept))


def _halve(workspace: Workspace) -> None:
    """Drop the oldest rows, but last of all those whose text is nowhere else."""

    @cache
    def lines_in(path: str) -> set[str]:
        try:
            return set(workspace.read(path).lines)
        except BookendError:
            return set()

    rows = list(enumerate(_rows(workspace)))
    only_copy = {
        position for position, (_, found) in rows if found and found.line not in lines_in(found.path)
    }
    kept, room = {}, MAX_BYTES // 2
    for position, (row, _) in sorted(rows, key=lambda item: (item[0] in only_copy, item[0]), reverse=True):
        if len(row) < room:
            kept[position] = row
            room -= len(row) + 1
    files.replace(workspace.local(JOURNAL), b"\n".join(row for _, row in sorted(kept.items())))


def _rows(workspace: Workspace) -> list[tuple[bytes, Record | None]]:
    data = workspace.read_local(JOURNAL)
    return [(row, _parse(row)) for row in data.split(b"\n") if row]


def _parse(row: bytes) -> Record | None:
    try:
        stored = json.loads(row)
        at, texts = datetime.fromisoformat(stored["at"]), (stored["path"], stored["section"], stored["line"])
        if stored["version"] != VERSION or not all(isinstance(text, str) for text in texts):
            return None
        found = Record(at, *texts)
        return found if _could_be_ours(found) else None
    except (ValueError, KeyError, TypeError, RecursionError):
        return None


def _could_be_ours(found: Record) -> bool:
    is_plain_path = found.path.isprintable() and not {"", ".", ".."}.intersection(found.path.split("/"))
    is_one_line = not re.search("[\r\n\ud800-\udfff]", found.section + found.line)
    return is_plain_path and is_one_line and found.at.tzinfo is not None and MINYEAR < found.at.year < MAXYEAR
