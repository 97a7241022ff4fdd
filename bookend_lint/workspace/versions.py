"""Each version of a memory file that a command or a hook has seen, with its credentials masked.

A version is a file, `versions/NUMBER-KEY-SHELF.txt`: a line of JSON, and then the text. The key is the
checksum of the path. Of a version that only adds to the one before, just the addition is stored.
Whoever writes one holds the workspace's lock.
"""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import MAXYEAR, MINYEAR, datetime
from itertools import product
from typing import NamedTuple

from bookend_lint.core.enums import TextEnum
from bookend_lint.core.payload import Payload
from bookend_lint.core.store import VERSIONS, Store
from bookend_lint.core.versions import checksum
from bookend_lint.markdown import Document
from bookend_lint.text.credentials import mask
from bookend_lint.text.encoding import encode, split_lines
from bookend_lint.workspace.layout import Layout

_FORMAT = 1
_IN_NO_PATH = "[\x00-\x1f\ud800-\udc7f\udd00-\udfff]"  # the other surrogates are bytes, not UTF-8


class Shelf(TextEnum):
    """The first two hold what a file was, in order. The others hold lines that it had at some time."""

    RECENT = "recent"
    SETTLED = "settled"  # the newest of the old versions, which stands for them all
    ADOPTED = "adopted"  # from an earlier release or a removed worktree, and not judged yet
    LOST = "lost"  # what the old versions lost, and `check` reports
    PRUNED = "pruned"  # all that they lost


class Author(TextEnum):
    """Who made a version or, if it is not whole, who dropped its lines."""

    COMMAND = "command"
    ERASE = "erase"
    UNDO = "undo"
    OVERWRITE = "overwrite"  # whoever it was did not look at the text, so no line was meant to go
    OTHER = "other"


class KeptVersion(NamedTuple):
    """`written` says when a command wrote each line. `follows` is the number of the version before, or 0.

    `command` names the run of Bookend that made it or, if the author is UNDO, that it takes back.
    `is_own` says that the file was the person's own at the time, and not git's. `seen` says since when
    each line has been there, in a settled version of the state, which may have no other history.
    """

    path: str
    text: str
    at: datetime
    author: Author = Author.OTHER
    written: Mapping[str, datetime] = {}
    command: str = ""
    is_new_file: bool = False
    shelf: Shelf = Shelf.RECENT
    number: int = 0
    follows: int = 0
    is_own: bool = False
    seen: Mapping[str, datetime] = {}

    @property
    def lines(self) -> list[str]:
        return split_lines(self.text)

    def document(self, layout: Layout) -> Document:
        return Document(layout.classify(self.path), encode(self.text))

    @property
    def is_whole(self) -> bool:
        """Whether it is what the file was at one time."""
        return self.shelf in (Shelf.RECENT, Shelf.SETTLED)

    @property
    def name(self) -> str:
        """It does not end in `.md`, so that no search for notes finds a second copy."""
        return f"{VERSIONS}/{self.number:08}-{checksum(self.path)}-{self.shelf}.txt"


_NAME = re.compile(rf"{VERSIONS}/(?P<number>\d+)-(?P<key>\w+)-(?P<shelf>{'|'.join(Shelf)})\.txt")


class Versions:
    """The versions in one `store`, but those of own files `at_home`. Each is read when it is asked for."""

    def __init__(
        self, store: Store, at_home: Store | None = None, is_own: Callable[[str], bool] = lambda path: False
    ) -> None:
        self.store = store
        self._at_home = at_home or store
        self._stores = list(dict.fromkeys([store, self._at_home]))
        self._is_own = is_own
        self._names: dict[str, dict[str, re.Match[str]]] = defaultdict(dict)
        self._by_key: dict[str, list[KeptVersion]] = {}
        self.last_number = 0
        for each in self._stores:
            self._list(each.names_in(VERSIONS))

    def of(self, path: str, *, with_pruned: bool = False) -> list[KeptVersion]:
        """Oldest first."""
        pruned = self.pruned(path) if with_pruned else []
        return pruned + [version for version in self._with_key(checksum(path)) if version.path == path]

    def pruned(self, path: str) -> list[KeptVersion]:
        """These grow with the years, so they are read only when they are asked for."""
        return [one for one in self._with_key(_key(checksum(path), Shelf.PRUNED)) if one.path == path]

    def latest(self, path: str) -> KeptVersion | None:
        return next((version for version in reversed(self.of(path)) if version.is_whole), None)

    def on(self, *shelves: Shelf, after: int = 0, but: Iterable[str] = ()) -> list[KeptVersion]:
        """Those on these shelves with a higher number, oldest first. The paths to leave out cost no read."""
        found = []
        for key in self._names.keys() - map(checksum, but):
            names = self._names[key].values()
            if any(name["shelf"] in shelves and int(name["number"]) > after for name in names):
                found += [one for one in self._with_key(key) if one.shelf in shelves and one.number > after]
        return sorted(found, key=lambda version: version.number)

    def written_lately(self) -> dict[str, datetime]:
        """The `written_lines` of the recent versions."""
        return written_lines(self.on(Shelf.RECENT))

    def keep(self, document: Document, at: datetime, author: Author = Author.OTHER) -> None:
        """Keep a file as it was found, unless its latest version has the same lines."""
        latest = self.latest(document.path)
        # A file that has just become the person's own is kept again, so that it can be put back as such.
        known = latest.text if latest and (latest.is_own or not self._is_own(document.path)) else ""
        if document.lines == split_lines(known):  # masking is the slower test
            return
        text = mask(document.text)
        if text != known:
            self.add(KeptVersion(document.path, text, at, author))

    def add(self, version: KeptVersion) -> None:
        """Give a version the next number, and store it."""
        latest = self.latest(version.path) if version.is_whole else None
        follows = latest.number if latest and latest.text else 0
        version = version._replace(number=self.last_number + 1, follows=follows)
        version = version._replace(is_own=self._is_own(version.path))
        self._store_of(version.path).write(version.name, _as_stored(version, latest))
        self._with_key(_key(checksum(version.path), version.shelf)).append(version)
        self._list([version.name])

    def replace(self, old: Collection[KeptVersion], new: Collection[KeptVersion]) -> None:
        """Put versions, which have their numbers, in the place of others."""
        for version in new:
            self._store_of(version.path).write(version.name, _as_stored(version, None))
        for path, name in {(one.path, one.name) for one in old} - {(one.path, one.name) for one in new}:
            self._store_of(path).remove(name)
        for version in (*old, *new):
            self._by_key.pop(_key(checksum(version.path), version.shelf), None)
        self._list(version.name for version in new)

    def cut(
        self, path: str, is_unwanted: Callable[[str], bool], left_of: Callable[[str], str] = lambda line: ""
    ) -> None:
        """Take lines out of all the versions of a file, except for what is `left_of` them."""
        versions = self.of(path, with_pruned=True)
        lines = {line for version in versions for line in version.lines}
        left = {line: left_of(line) for line in lines if is_unwanted(line)}
        holding = [version for version in versions if not left.keys().isdisjoint(version.lines)]
        self.replace(holding, [_with_only(version, left) for version in holding])

    def paths(self) -> set[str]:
        return {version.path for version in self.on(*Shelf)}

    def _store_of(self, path: str) -> Store:
        return self._at_home if self._is_own(path) else self.store

    def _list(self, names: Iterable[str]) -> None:
        for name in filter(None, map(_NAME.fullmatch, names)):
            self._names[_key(name["key"], name["shelf"])][name[0]] = name
            self.last_number = max(self.last_number, int(name["number"]))

    def _with_key(self, key: str) -> list[KeptVersion]:
        if key not in self._by_key:
            versions = self._by_key[key] = []
            for (name, parts), store in product(sorted(self._names[key].items()), self._stores):
                version = _read(store.read(name), parts, versions)
                if version and version.name == name and self._store_of(version.path) == store:
                    versions.append(version)
        return self._by_key[key]


def _key(path_checksum: str, shelf: str) -> str:
    """The versions that share it are read together."""
    return f"{path_checksum}-{shelf}" if shelf == Shelf.PRUNED else path_checksum


def written_lines(versions: Iterable[KeptVersion]) -> dict[str, datetime]:
    """When a command first wrote each line."""
    written: dict[str, datetime] = {}
    for version in versions:
        for line, at in version.written.items():
            written[line] = min(at, written.get(line, at))
    return written


def seen_lines(versions: Iterable[KeptVersion]) -> dict[str, datetime]:
    """Since when, at the least, each line of the last whole version has been there without a break."""
    seen: dict[str, datetime] = {}
    for version in versions:
        if version.is_whole:
            # Editors add and remove trailing spaces unasked.
            old = {line.rstrip(): at for line, at in seen.items()}
            seen = {
                line: old.get(line.rstrip()) or version.seen.get(line, version.at) for line in version.lines
            }
    return seen


def read_time(text: object) -> datetime | None:
    """A stored time, unless it is damaged."""
    try:
        at = datetime.fromisoformat(str(text))
    except ValueError:
        return None
    return at if at.tzinfo and MINYEAR < at.year < MAXYEAR else None


def is_plain_path(path: str) -> bool:
    """Whether a stored path can be one of the workspace's."""
    return not re.search(_IN_NO_PATH, path) and {"", ".", ".."}.isdisjoint(path.split("/"))


def _with_only(version: KeptVersion, left: Mapping[str, str]) -> KeptVersion:
    lines = [left.get(line, line) for line in version.lines if left.get(line) != ""]
    return version._replace(text="".join(f"{line}\n" for line in lines))


def _as_stored(version: KeptVersion, latest: KeptVersion | None) -> bytes:
    known = latest.text if latest else ""
    is_addition = known.endswith("\n") and version.text.startswith(known)
    text = version.text.removeprefix(known) if is_addition else version.text

    def by_row(times: Mapping[str, datetime]) -> dict[int, str]:
        return {row: times[line].isoformat() for row, line in enumerate(split_lines(text)) if line in times}

    header = {
        "format": _FORMAT,
        "path": version.path,
        "at": version.at.isoformat(),
        "author": version.author,
        "command": version.command,
        "new_file": version.is_new_file,
        "own": version.is_own,
        "follows": version.follows,
        "addition": is_addition,
        "written": by_row(version.written),
        "seen": by_row(version.seen),
        "checksum": checksum(encode(text)),
    }
    return json.dumps(header).encode() + b"\n" + encode(text)


def _read(stored: bytes, name: re.Match[str], earlier: Sequence[KeptVersion]) -> KeptVersion | None:
    """None for one that is damaged or from a later release, so that it is never taken for the file's text."""
    first_line, _, data = stored.partition(b"\n")
    header = Payload.parse(first_line) or Payload()
    path, at, follows = header.text("path"), read_time(header.text("at")), int(header.number("follows"))
    is_intact = header.number("format") == _FORMAT and header.text("checksum") == checksum(data)
    if not (is_intact and at and is_plain_path(path) and header.text("author") in list(Author)):
        return None
    text = data.decode(errors="surrogateescape")
    written, seen = (_by_line(header.part(key), text, at) for key in ("written", "seen"))
    if header.has("addition"):
        start = next((one.text for one in reversed(earlier) if one.is_whole and one.number == follows), "")
        text = start + text
    author, command, is_new = Author(header.text("author")), header.text("command"), header.has("new_file")
    shelf, number = Shelf(name["shelf"]), int(name["number"])
    return KeptVersion(
        path, text, at, author, written, command, is_new, shelf, number, follows, header.has("own"), seen
    )


def _by_line(by_row: Payload, text: str, default: datetime) -> dict[str, datetime]:
    times = by_row.fields
    rows = enumerate(split_lines(text) if times else ())
    return {line: read_time(times[str(row)]) or default for row, line in rows if str(row) in times}
