"""Text that others have left to this workspace: removed worktrees, and releases 0.1 and 0.2.

Those releases kept a journal, with a row of JSON for each line that they wrote or saw go, and a snapshot of
each watched file. All of it is read where it is, until it can be moved in among the versions.
"""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from bookend_lint.core.payload import Payload
from bookend_lint.core.store import TURNS, Store, inherited_stores
from bookend_lint.core.versions import checksum
from bookend_lint.markdown import Document, Edit
from bookend_lint.workspace.versions import Author, KeptVersion, Shelf, Versions, is_plain_path, read_time
from bookend_lint.workspace.workspace import Workspace

JOURNALS = ("journal.jsonl", "lost.jsonl")
SNAPSHOTS = "snapshots"


def left_behind(workspace: Workspace, store: Store) -> list[KeptVersion]:
    """What waits to be moved into the workspace's own store. It needs no lock, and writes nothing."""
    found = list(_of_old_releases(workspace, store))
    for inherited in inherited_stores(workspace.root):
        found += _of_removed_worktree(workspace, inherited)
    return found


def adopt(workspace: Workspace, versions: Versions) -> None:
    """Move in all that was left behind, if the store can be written."""
    migrate(workspace, versions)
    for inherited in inherited_stores(workspace.root):
        if versions.store.is_writable():
            for version in _of_removed_worktree(workspace, inherited):
                versions.add(version)
            for name in inherited.names_in(TURNS):
                versions.store.write(name, inherited.read(name))
            inherited.delete()


def migrate(workspace: Workspace, versions: Versions) -> None:
    """Turn a store's journal and snapshots into versions, if it can be written."""
    names = old_files(versions.store)
    if names and versions.store.is_writable():
        for version in _of_old_releases(workspace, versions.store):
            versions.add(version)
        for name in names:
            versions.store.remove(name)


def old_files(store: Store) -> list[str]:
    return [*filter(store.copies, JOURNALS), *store.names_in(SNAPSHOTS)]


def _of_removed_worktree(workspace: Workspace, store: Store) -> Iterator[KeptVersion]:
    """Its files went with it unseen, so any line of their last versions that is nowhere else is a loss."""
    versions = Versions(store)
    last = [*_of_old_releases(workspace, store), *versions.on(Shelf.ADOPTED, Shelf.LOST)]
    last += filter(None, map(versions.latest, versions.paths()))
    for version in last:
        yield version._replace(shelf=Shelf.ADOPTED, author=Author.OVERWRITE, command="")
    for version in versions.on(Shelf.SETTLED, Shelf.RECENT, Shelf.PRUNED):
        if version not in last:
            yield version._replace(shelf=Shelf.ADOPTED, author=Author.COMMAND, command="")


def _of_old_releases(workspace: Workspace, store: Store) -> Iterator[KeptVersion]:
    """For each path its snapshot, with the journal's other lines under their headings."""
    snapshots = dict(_snapshots(store))
    sections: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    written: dict[str, dict[str, datetime]] = defaultdict(dict)
    cancelled: dict[str, set[str]] = defaultdict(set)
    for row in sorted(_journal(store), key=lambda row: row.at):
        if row.is_cancelled:
            cancelled[row.path].add(row.line)
        else:
            sections[row.path][row.section].append(row.line)
            written[row.path].setdefault(row.line, row.at)
    for path in sorted({*snapshots, *sections}):
        document = Document(workspace.layout.classify(path), snapshots.get(path, b""))
        rows = [row for row, line in enumerate(document.lines) if line in cancelled[path]]
        document = document.edited(Edit(row, row + 1) for row in rows)
        for section, lines in sorted(sections[path].items()):
            document = _with_lines(document, section, lines)
        at = min(written[path].values(), default=workspace.clock.now)
        yield KeptVersion(path, document.text, at, written=written[path], shelf=Shelf.ADOPTED)


def _with_lines(document: Document, heading: str, lines: list[str]) -> Document:
    present = set(filter(None, document.lines))
    new = [line for line in lines if line not in present]
    if not any(new):
        return document
    section = document.section([heading]) if heading else None
    if heading and not section:
        new = ["", f"## {heading}", "", *new]
    if document.lines:
        new = [*document.file.format.separator, *new]
    row = section.end if section else len(document.lines)
    return document.edited([Edit(row, row, new)])


class _Row(NamedTuple):
    """It `is_cancelled` by a row `{"deleted": …}`, which was written while `.git` was read-only."""

    at: datetime
    path: str
    section: str
    line: str
    is_cancelled: bool


def _journal(store: Store) -> Iterator[_Row]:
    stored = [row for name in JOURNALS for copy in store.copies(name) for row in copy.split(b"\n")]
    rows = [(row, Payload.parse(row) or Payload()) for row in stored]
    deleted = {fields.text("deleted") for _, fields in rows}
    for row, fields in rows:
        at, path = read_time(fields.text("at")), fields.text("path")
        section, line = (fields.text(key).encode(errors="replace").decode() for key in ("section", "line"))
        if at and is_plain_path(path):
            yield _Row(at, path, section, line, f"{len(row)}:{checksum(row)}" in deleted)


def _snapshots(store: Store) -> Iterator[tuple[str, bytes]]:
    """A snapshot is a line with a checksum and the path, and then the text. 0.1 had its paths in an index."""
    index = Payload.parse(store.read(f"{SNAPSHOTS}/index.json")) or Payload()
    listed = [note.text("path") for note in index.parts("notes")]
    paths_by_name = {f"{SNAPSHOTS}/{checksum(path)}.txt": path for path in listed}
    for name in store.names_in(SNAPSHOTS):
        header, _, data = store.read(name).partition(b"\n")
        stored_checksum, _, path = header.decode(errors="surrogateescape").partition(" ")
        path = path or paths_by_name.get(name, "")
        if is_plain_path(path) and stored_checksum == checksum(path.encode(errors="replace") + data):
            yield path, data
