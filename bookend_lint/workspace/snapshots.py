"""A copy of each memory file as a hook last saw it, to compare it with after the next tool call.

A snapshot is a header, with a checksum and the file's path, and then the text with its credentials masked.
Whoever writes one holds the workspace's lock.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.core.payload import Payload
from bookend_lint.core.versions import checksum
from bookend_lint.markdown import Document
from bookend_lint.text.credentials import mask
from bookend_lint.text.encoding import split_lines
from bookend_lint.workspace.store import Store

FOLDER = "snapshots"
_INDEX = f"{FOLDER}/paths.json"
_FIRST_RELEASE_INDEX = f"{FOLDER}/index.json"


class Snapshot(NamedTuple):
    path: str
    data: bytes  # always UTF-8

    @classmethod
    def of(cls, document: Document) -> "Snapshot":
        return cls(document.path, mask(document.text).encode(errors="replace"))

    @property
    def lines(self) -> list[str]:
        return split_lines(self.data.decode(errors="replace"))

    def without(self, unwanted: Callable[[str], bool]) -> "Snapshot":
        """The snapshot without some of its lines. If it has none of them, it comes back as it is."""
        lines = self.lines
        kept = [line for line in lines if not unwanted(line)]
        if len(kept) == len(lines):
            return self
        return Snapshot(self.path, "".join(f"{line}\n" for line in kept).encode())


def read(store: Store, path: str) -> Snapshot | None:
    """A file's snapshot. A damaged one counts as none, so that it is never taken for what the file said."""
    snapshot = _read_file(store, _name(path), path)
    return snapshot if snapshot and snapshot.path == path else None


def read_all(store: Store) -> Iterator[Snapshot]:
    known_paths = {_name(path): path for path in paths(store)}
    for name in sorted(store.names_in(FOLDER)):
        snapshot = _read_file(store, name, known_paths.get(name, ""))
        if snapshot:
            yield snapshot


def paths(store: Store) -> list[str]:
    """The files that were last given to `keep_only`. This opens no snapshot, so it is quick."""
    index = Payload.parse(store.read_local(_INDEX)) or Payload.parse(store.read_safe(_INDEX)) or Payload()
    first_index = Payload.parse(store.read_local(_FIRST_RELEASE_INDEX)) or Payload()
    listed = [*index.texts("paths"), *(note.text("path") for note in first_index.parts("notes"))]
    return sorted(set(listed))


def save(store: Store, snapshot: Snapshot) -> None:
    store.write(_name(snapshot.path), _content(snapshot), durable=False)


def keep_only(store: Store, kept: set[str]) -> None:
    """Delete all but the snapshots of these files, and move those to the safe place if they are not there."""
    kept_paths = {_name(path): path for path in kept}
    for name in store.names_in(FOLDER) - kept_paths.keys() - {_INDEX}:
        store.remove(name)
    for name in store.local_names_in(FOLDER) & kept_paths.keys():
        snapshot = read(store, kept_paths[name])
        if snapshot:
            store.write_safe(name, _content(snapshot), durable=False)
    if kept != set(paths(store)) or store.read_local(_INDEX):
        store.write(_INDEX, json.dumps({"paths": sorted(kept)}).encode(), durable=False)


def follow_edit(store: Store, before: Document, after: Document) -> None:
    """Take the lines that a command removed on purpose out of the snapshot, or a hook would miss them."""
    snapshot = read(store, before.path)
    if not snapshot:
        return
    removed = set(Snapshot.of(before).lines).difference(Snapshot.of(after).lines)
    if removed:
        save(store, snapshot.without(lambda line: line in removed))


def erase(store: Store, unwanted: Callable[[str], bool]) -> bool:
    """Take lines out of every snapshot, and delete the damaged ones. Returns whether no copy is left."""
    found = list(read_all(store))
    with suppress(BookendError, OSError):  # the look below finds what is left
        keep_only(store, {snapshot.path for snapshot in found})
        for snapshot in found:
            cleaned = snapshot.without(unwanted)
            if cleaned != snapshot:
                save(store, cleaned)
    for name in store.names_in(FOLDER):
        for content in (store.read_safe(name), store.read_local(name)):
            _, _, data = content.partition(b"\n")
            if any(map(unwanted, Snapshot(name, data).lines)):
                return False
    return True


def _read_file(store: Store, name: str, expected_path: str) -> Snapshot | None:
    # A local copy is deleted whenever the safe one is written, so if there is one it is the newer.
    for content in (store.read_local(name), store.read_safe(name)):
        header, _, data = content.partition(b"\n")
        stored_checksum, _, path = header.decode(errors="surrogateescape").partition(" ")
        # The first release left the path out of the header.
        snapshot = Snapshot(path or expected_path, data)
        if snapshot.path and stored_checksum == _checksum(snapshot):
            return snapshot
    return None


def _content(snapshot: Snapshot) -> bytes:
    header = f"{_checksum(snapshot)} {snapshot.path}\n"
    return header.encode(errors="surrogateescape") + snapshot.data


def _checksum(snapshot: Snapshot) -> str:
    return checksum(snapshot.path.encode(errors="replace") + snapshot.data)


def _name(path: str) -> str:
    """It does not end in `.md`, so that no search for notes finds a second copy."""
    return f"{FOLDER}/{checksum(path)}.txt"
