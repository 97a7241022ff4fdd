"""Telling whether some bytes, a file, or Bookend's own code have changed."""

from __future__ import annotations

import os
import stat
import time
import zlib
from collections.abc import Iterator

from bookend_lint.core import files
from bookend_lint.core.errors import BookendError
from bookend_lint.core.files import FilePath

_CLOCK_TICK_NS = 2_000_000_000  # the coarsest of any file system
_PACKAGE = os.path.dirname(os.path.dirname(__file__))


def checksum(data: bytes | str) -> str:
    """A short value that changes with the data. It detects accidents, not forgery."""
    if isinstance(data, str):
        data = data.encode(errors="surrogatepass")
    return f"{zlib.crc32(data):08x}"


def content_version(file: FilePath) -> str:
    """A value that changes when a file's content does. Empty for a file that cannot be read."""
    try:
        data = files.read(file)
    except (BookendError, OSError):
        return ""
    return "" if data is None else checksum(data)


def file_version(file: FilePath, status: os.stat_result | None = None) -> str:
    """A value that changes when a file does, and seldom needs to read it. Empty for a missing file.

    It may also change when the content has not. A folder's version changes with the names in it.
    Pass the file's `status` if you have it.
    """
    try:
        status = status or os.stat(file)
    except OSError:
        return ""
    version = _size_and_times(status)
    # A file that changed within the last tick could change again and show the same times.
    if stat.S_ISREG(status.st_mode) and time.time_ns() - status.st_ctime_ns < _CLOCK_TICK_NS:
        return f"{version} {content_version(file)}"
    return version


def has_changed(file: FilePath, version: str) -> bool:
    """Whether a file may differ from what it was when `file_version` gave this version."""
    size_and_times, _, content = version.partition(" ")
    try:
        if _size_and_times(os.stat(file)) != size_and_times:
            return True
    except OSError:
        return bool(version)
    return bool(content) and content != content_version(file)


def modified_seconds(file: FilePath) -> float:
    """When a file was last saved, in seconds since 1970."""
    return os.stat(file).st_mtime


def code_version(*subjects: str) -> str:
    """A value that changes with the code of these subjects, or of all. Every install of that code shares it.

    Bookend is installed from commits, so `__version__` may stay as it is.
    """
    folders = [os.path.join(_PACKAGE, subject) for subject in subjects] or [_PACKAGE]
    return checksum(" ".join(sorted(map(content_version, _source_files(folders)))))


def _size_and_times(status: os.stat_result) -> str:
    return f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"


def _source_files(folders: list[str]) -> Iterator[str]:
    for folder in folders:
        for entry in os.scandir(folder):
            if entry.name.endswith((".py", ".json")):
                yield entry.path
            elif entry.is_dir() and not entry.name.startswith("_"):
                yield from _source_files([entry.path])
