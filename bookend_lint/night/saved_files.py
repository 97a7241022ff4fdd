"""Remembering some files as they are, in order to undo whatever is done to them later."""

import os
import shutil
import stat
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from bookend_lint.core import files
from bookend_lint.core.errors import BookendError

_MAX_BYTES = 200_000_000  # a hook may be a compiled program


class _Version(NamedTuple):
    mode: int
    data: bytes  # a file's content, or where a link leads


class SavedFiles:
    """The content and mode of some files, and of all that is in some folders. They need not exist yet.

    A link is saved as a link, and what it leads to is saved as well. The copies are held in memory,
    where no other program can change them.
    """

    def __init__(self, places: Iterable[Path], ignore: Callable[[Path], bool]) -> None:
        self._ignore = ignore
        self._places: set[Path] = set()
        for place in places:
            self._places.add(_real(place))
            for step in (place, *place.parents):
                if step.is_symlink():
                    self._places.add(_real(step.parent) / step.name)
        for file in list(self._files()):
            if file.is_symlink() and file.is_file():
                self._places.add(_real(file))
        self._saved = {file: _read(file) for file in self._files()}

    def changed(self) -> list[Path]:
        """What has been changed, added or removed. A new link comes before the files behind it."""
        changed = set()
        for file in {*self._saved, *self._files()}:
            if not self._is_as_saved(file):
                changed.add(file)
        for place in self._places:
            # Every place is a real path, so a link above one is new.
            changed.update(folder for folder in place.parents if os.path.islink(folder))
        return sorted(changed)

    def put_back(self, file: Path, keep_at: Path) -> None:
        """Make a file what it was. What is there now is moved to `keep_at`, so nothing is destroyed."""
        keep_at.parent.mkdir(parents=True, exist_ok=True)
        saved = self._saved.get(file)
        if saved is None:
            if os.path.lexists(file):
                shutil.move(file, keep_at)
            return
        # The old version is written first, so that a full disk cannot leave the file missing.
        draft = file.with_name(f".{file.name}.bookend-{os.getpid()}")
        _write(draft, saved)
        if os.path.lexists(file):
            shutil.move(file, keep_at)
        files.rename(draft, file)

    def _is_as_saved(self, file: Path) -> bool:
        try:
            return _read(file) == self._saved.get(file)
        except (BookendError, OSError):
            return False

    def _files(self) -> Iterator[Path]:
        for place in self._places:
            yield from self._walk(place)

    def _walk(self, path: Path) -> Iterator[Path]:
        if self._ignore(path):
            return
        if os.path.islink(path) or os.path.isfile(path):
            yield path
        elif os.path.isdir(path) and os.access(path, os.R_OK):
            for inner in path.iterdir():
                yield from self._walk(inner)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _read(file: Path) -> _Version:
    mode = file.lstat().st_mode
    if stat.S_ISLNK(mode):
        return _Version(stat.S_IFLNK, os.fsencode(os.readlink(file)))
    return _Version(mode, files.read(file, _MAX_BYTES) or b"")


def _write(file: Path, version: _Version) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    files.remove(file)
    if stat.S_ISLNK(version.mode):
        file.symlink_to(os.fsdecode(version.data))
    else:
        files.replace(file, version.data)
        file.chmod(stat.S_IMODE(version.mode))
