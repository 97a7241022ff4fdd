"""The rows of one journal file, which may be split between the two places of a store.

Each row is a JSON object on a line of its own. A row that this version cannot read is skipped and kept.
While the safe place is read-only, a row is deleted from it by adding a tombstone to the local file.
"""

import json
import re
from datetime import MAXYEAR, MINYEAR, datetime
from typing import NamedTuple

from bookend_lint.core.payload import Payload
from bookend_lint.core.versions import checksum
from bookend_lint.workspace.store import Store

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


def to_row(record: Record) -> bytes:
    fields = {"version": VERSION, **record._asdict(), "at": record.at.isoformat()}
    if not record.seen_lost:
        del fields["seen_lost"]
    return json.dumps(fields, ensure_ascii=False).encode(errors="replace")


def from_row(row: bytes) -> Record | None:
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


def read_rows(store: Store, name: str) -> list[bytes]:
    """The rows of both places, without those that were deleted."""
    safe_rows, local_rows = _split(store.read_safe(name)), _split(store.read_local(name))
    if not local_rows:
        return safe_rows
    in_local = set(local_rows)
    # A row is in both places if a move from one to the other was interrupted.
    rows = [row for row in safe_rows if row not in in_local and _tombstone(row) not in in_local]
    return rows + [row for row in local_rows if not row.startswith(_TOMBSTONE_START)]


def write_rows(store: Store, name: str, rows: list[bytes]) -> None:
    """Make these the file's rows, all of them in the safe place if that can be written."""
    if store.write_safe(name, b"\n".join(rows)):
        return
    safe_rows = set(_split(store.read_safe(name)))
    tombstones = sorted(map(_tombstone, safe_rows.difference(rows)))
    local_rows = [row for row in rows if row not in safe_rows]
    store.write_local(name, b"\n".join([*tombstones, *local_rows]))


def append_rows(store: Store, name: str, rows: list[bytes]) -> None:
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
