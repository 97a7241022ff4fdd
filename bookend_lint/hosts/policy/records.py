"""The hooks' own small files in `.bookend/local`. One that is damaged, foreign or gone reads as empty."""

from __future__ import annotations

import json
import os
import stat
import sys
import zlib

from bookend_lint.hosts.policy.event import Payload

LOCAL = ".bookend/local"
VERSION = 1
_MAX_BYTES, _MAX_MARKED_BYTES = 100_000, 4_000_000
_SAFELY = getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)  # opening a pipe would otherwise hang


class Record:
    """A JSON object, locked from `with` to its end so that two hooks that fire together take turns.

    Where it cannot be written, as in a read-only workspace, it is empty and `save` says so.
    """

    def __init__(self, root: str, name: str) -> None:
        self._root, self._name = root, name
        self._descriptor: int | None = None
        self._data = b""
        self.held = Payload(None)

    def __enter__(self) -> Record:
        try:
            self._descriptor = _open_locked(self._root, self._name)
            self._data = os.read(self._descriptor, _MAX_BYTES)
        except OSError:
            return self
        self.held = _parse(self._data)
        return self

    def __exit__(self, *_: object) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)

    def save(self, fields: dict[str, object]) -> bool:
        data = json.dumps({"version": VERSION, **fields}).encode()
        if self._descriptor is None or data == self._data:
            return self._descriptor is not None
        try:
            os.lseek(self._descriptor, 0, os.SEEK_SET)
            written = os.write(self._descriptor, data)
            os.ftruncate(self._descriptor, written)
        except OSError:
            return False
        self._data = data
        return written == len(data)


def peek(root: str, name: str) -> Payload:
    """A record as it is now, with no lock and no trace."""
    try:
        return _parse(read_end(f"{root}/{LOCAL}/{name}", _MAX_BYTES))
    except OSError:
        return Payload(None)


def keep_newest(root: str, folder: str, number: int) -> None:
    """Delete the records of a folder but for those that were saved last."""
    try:
        with os.scandir(_inside(root, folder)) as entries:
            dated = sorted((entry.stat().st_mtime_ns, entry.path) for entry in entries if entry.is_file())
        for _, path in dated[:-number]:
            os.unlink(path)
    except OSError:
        return  # Another hook is at it, or the next one will be.


def mark(file: str) -> str:
    """Changes when a file's content does. Empty for a file that is missing or cannot be read."""
    try:
        data = read_end(file, _MAX_MARKED_BYTES)
    except OSError:
        return ""
    return f"{len(data)}:{zlib.crc32(data):08x}"


def read_end(file: str, size: int) -> bytes:
    """The last bytes of an ordinary file."""
    descriptor = os.open(file, os.O_RDONLY | _SAFELY)
    try:
        length = _ordinary(descriptor).st_size
        os.lseek(descriptor, max(0, length - size), os.SEEK_SET)
        return os.read(descriptor, min(length, size))
    finally:
        os.close(descriptor)


def _parse(data: bytes) -> Payload:
    try:
        held = Payload(json.loads(data))
    except (ValueError, RecursionError):
        return Payload(None)
    return held if held.number("version") == VERSION else Payload(None)


def _open_locked(root: str, name: str) -> int:
    file = _inside(root, name)
    if not os.path.lexists(file):
        os.makedirs(os.path.dirname(file), exist_ok=True)
        if not os.path.exists(ignore := _inside(root, ".gitignore")):
            with open(ignore, "w", encoding="utf-8") as stream:
                stream.write("*\n")
    descriptor = os.open(file, os.O_RDWR | os.O_CREAT | _SAFELY, 0o666)
    try:
        _ordinary(descriptor)
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX)
    except OSError:
        os.close(descriptor)
        raise
    return descriptor


def _inside(root: str, name: str) -> str:
    """These files are overwritten and deleted without a thought, so no link may lead to anything else."""
    file = os.path.normpath(f"{root}/{LOCAL}/{name}")
    if os.path.realpath(file) != file:
        raise OSError(0, "It is behind a link", file)
    return file


def _ordinary(descriptor: int) -> os.stat_result:
    status = os.fstat(descriptor)
    if not stat.S_ISREG(status.st_mode):
        raise OSError(0, "It is no ordinary file")
    return status
