"""A record of each line that Bookend wrote, or saw go, for text that is lost before any commit holds it.

Whoever writes to it holds the workspace's lock. `store.py` says where it is kept.

Each row is a JSON object on a line of its own. A row that this version cannot read is skipped and kept.
While the safe place is read-only, a row is deleted from it by adding a tombstone to the local file.
"""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import MAXYEAR, MINYEAR, datetime
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from bookend_lint.core import files
from bookend_lint.core.errors import BookendError
from bookend_lint.core.payload import Payload
from bookend_lint.core.versions import checksum
from bookend_lint.markdown import BlockKind, Document, Role
from bookend_lint.text.credentials import mask
from bookend_lint.workspace import snapshots
from bookend_lint.workspace.snapshots import Snapshot
from bookend_lint.workspace.store import Store, inherited_stores, own_store

if TYPE_CHECKING:
    from bookend_lint.workspace.workspace import Workspace

# What hooks saw go has a file of its own, so a large loss and everyday notes cannot crowd each other out.
WRITTEN, SEEN_LOST = "journal.jsonl", "lost.jsonl"
FILES = (WRITTEN, SEEN_LOST)
MAX_BYTES = 500_000
MAX_LOST_BYTES = files.MAX_FILE_BYTES

VERSION = 1
_TOMBSTONE_START = b'{"deleted": '
_BREAK_OR_SURROGATE = "[\r\n\ud800-\udfff]"


class Record(NamedTuple):
    """A `line` that was in `path`, under the heading `section` if that matters.

    Bookend wrote the line, unless it is `seen_lost`: then a snapshot held it and the file no longer did.
    """

    at: datetime
    path: str
    section: str
    line: str
    seen_lost: bool = False


def _to_row(record: Record) -> bytes:
    fields = {"version": VERSION, **record._asdict(), "at": record.at.isoformat()}
    if not record.seen_lost:
        del fields["seen_lost"]
    return json.dumps(fields, ensure_ascii=False).encode(errors="replace")


def _from_row(row: bytes) -> Record | None:
    """None for a row that is damaged, or from another version."""
    stored = Payload.parse(row) or Payload()
    section, line = stored.first_text("section"), stored.first_text("line")
    if stored.number("version") != VERSION or section is None or line is None:
        return None
    try:
        at = datetime.fromisoformat(stored.text("at"))
    except ValueError:
        return None
    record = Record(at, stored.text("path"), section, line, stored.has("seen_lost"))
    return record if _could_be_ours(record) else None


def _read_rows(store: Store, name: str) -> list[bytes]:
    """The rows of both places, without those that were deleted."""
    safe_rows, local_rows = _split(store.read_safe(name)), _split(store.read_local(name))
    if not local_rows:
        return safe_rows
    in_local = set(local_rows)
    # A row is in both places if a move from one to the other was interrupted.
    rows = [row for row in safe_rows if row not in in_local and _tombstone(row) not in in_local]
    return rows + [row for row in local_rows if not row.startswith(_TOMBSTONE_START)]


def _write_rows(store: Store, name: str, rows: list[bytes]) -> None:
    """Make these the file's rows, all of them in the safe place if that can be written."""
    if store.write_safe(name, b"\n".join(rows)):
        return
    safe_rows = set(_split(store.read_safe(name)))
    tombstones = sorted(map(_tombstone, safe_rows.difference(rows)))
    local_rows = [row for row in rows if row not in safe_rows]
    store.write_local(name, b"\n".join([*tombstones, *local_rows]))


def _append_rows(store: Store, name: str, rows: list[bytes]) -> None:
    # The break comes first, so that a row cut short by a crash cannot spoil the next.
    store.append(name, b"".join(b"\n" + row for row in rows))


def _split(data: bytes) -> list[bytes]:
    return [row for row in data.split(b"\n") if row]


def _tombstone(row: bytes) -> bytes:
    return _TOMBSTONE_START + f'"{len(row)}:{checksum(row)}"}}'.encode()


def _could_be_ours(record: Record) -> bool:
    is_plain_path = record.path.isprintable() and {"", ".", ".."}.isdisjoint(record.path.split("/"))
    is_one_line = not re.search(_BREAK_OR_SURROGATE, record.section + record.line)
    is_real_time = record.at.tzinfo is not None and MINYEAR < record.at.year < MAXYEAR
    return is_plain_path and is_one_line and is_real_time


def record(
    workspace: "Workspace", path: str, lines: Iterable[str], section: str = "", *, seen_lost: bool = False
) -> None:
    """Add lines to the journal, with their credentials masked."""
    new = []
    for line in mask("\n".join(lines)).split("\n"):
        new.append(Record(workspace.clock.now, path, mask(section), line, seen_lost))
    gather(workspace)
    _add(workspace, SEEN_LOST if seen_lost else WRITTEN, list(map(_to_row, new)))


def records(workspace: "Workspace") -> list[Record]:
    """All that the journal knows, oldest first. It needs no lock, and writes nothing.

    That includes what worktrees that are gone left behind, and the snapshots of files that are gone.
    """
    store = own_store(workspace.root)
    found = list(_read(store))
    for path in snapshots.paths(store):
        if not os.path.lexists(workspace.root / path):
            found += _only_in(workspace, snapshots.read(store, path))
    for inherited in inherited_stores(workspace.root):
        found += _read(inherited)
        found += _only_in_snapshots(workspace, inherited)
    return sorted(found, key=lambda record: record.at)


def drop(workspace: "Workspace", unwanted: Callable[[Record], bool]) -> None:
    """Take records out of the journal."""
    gather(workspace)
    store = own_store(workspace.root)
    for name in FILES:
        rows = _read_rows(store, name)
        kept = []
        for row in rows:
            found = _from_row(row)
            if not found or not unwanted(found):
                kept.append(row)
        if len(kept) < len(rows):
            _write_rows(store, name, kept)


def gather(workspace: "Workspace") -> None:
    """Move the local rows, and what removed worktrees left, to the safe place, if that can be written."""
    store = own_store(workspace.root)
    if not store.safe_folder:
        return
    for name in FILES:
        if store.read_local(name):
            store.write_safe(name, b"\n".join(_read_rows(store, name)))
    for inherited in inherited_stores(workspace.root):
        left = {name: _read_rows(inherited, name) for name in FILES}
        left[SEEN_LOST] += map(_to_row, _only_in_snapshots(workspace, inherited))
        for name, rows in left.items():
            if rows and not store.write_safe(name, b"\n".join(_read_rows(store, name) + rows)):
                return
        inherited.delete()


def _read(store: Store) -> Iterator[Record]:
    for name in FILES:
        yield from filter(None, map(_from_row, _read_rows(store, name)))


def _add(workspace: "Workspace", name: str, rows: list[bytes]) -> None:
    store = own_store(workspace.root)
    limit = MAX_LOST_BYTES if name == SEEN_LOST else MAX_BYTES
    new_bytes = sum(len(row) + 1 for row in rows)
    if store.size(name) + new_bytes <= limit:
        _append_rows(store, name, rows)
    else:
        _write_rows(store, name, _trim(workspace, _read_rows(store, name), limit // 2) + rows)


def _trim(workspace: "Workspace", rows: list[bytes], room: int) -> list[bytes]:
    """The rows that fit. The oldest go first, but last of all those whose text is no longer in its file."""

    @cache
    def lines_in(path: str) -> set[str]:
        return _lines_on_disk(workspace, path)

    def importance(position: int) -> tuple[bool, int]:
        found = _from_row(rows[position])
        is_only_copy = found is not None and found.line not in lines_in(found.path)
        return is_only_copy, position

    kept = []
    for position in sorted(range(len(rows)), key=importance, reverse=True):
        if len(rows[position]) < room:
            kept.append(position)
            room -= len(rows[position]) + 1
    return [rows[position] for position in sorted(kept)]


def _only_in_snapshots(workspace: "Workspace", store: Store) -> Iterator[Record]:
    for snapshot in snapshots.read_all(store):
        yield from _only_in(workspace, snapshot)


def _only_in(workspace: "Workspace", snapshot: Snapshot | None) -> Iterator[Record]:
    """The lines of a snapshot that its file lacks here. A note's headings are lines like any other."""
    if not snapshot:
        return
    document = Document(workspace.layout.classify(snapshot.path), snapshot.data)
    headings = {}
    if document.file.role is not Role.NOTE:
        headings = {block.start: block.text for block in document.blocks if block.kind == BlockKind.HEADING}
    on_disk = _lines_on_disk(workspace, snapshot.path)
    section = ""
    for row, line in enumerate(document.lines):
        if row in headings:
            section = headings[row]
        elif line.strip() and line not in on_disk:
            yield Record(workspace.clock.now, snapshot.path, section, line, seen_lost=True)


def _lines_on_disk(workspace: "Workspace", path: str) -> set[str]:
    with suppress(BookendError, OSError):
        return set(workspace.read(path).lines)
    return set()


def erase(store: Store, unwanted: Callable[[str], bool]) -> bool:
    """Take the unwanted lines out of the journal. Returns whether no copy is left."""
    is_clean = True
    for name in FILES:
        if not _holds(store, name, unwanted):
            continue
        kept = [row for row in _read_rows(store, name) if not _row_holds(row, unwanted)]
        with suppress(BookendError, OSError):
            _write_rows(store, name, kept)
        if _holds(store, name, unwanted):
            is_clean = False
    return is_clean


def _holds(store: Store, name: str, unwanted: Callable[[str], bool]) -> bool:
    """Looks at the bytes of both places, since a row with a tombstone is still there."""
    rows = store.read_safe(name).splitlines() + store.read_local(name).splitlines()
    return any(_row_holds(row, unwanted) for row in rows)


def _row_holds(row: bytes, unwanted: Callable[[str], bool]) -> bool:
    record = _from_row(row)
    if record:
        return unwanted(record.line) or unwanted(f"## {record.section}")
    # A row that was cut short, or that a later version wrote, may hold the line too.
    _, found, rest = row.decode(errors="replace").partition('"line": "')
    for ending in ("", '"'):
        with suppress(ValueError):
            line, _ = json.JSONDecoder().raw_decode(f'"{rest}{ending}')
            return bool(found) and unwanted(line)
    return False
