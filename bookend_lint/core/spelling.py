"""A path as the disk spells it. On macOS and Windows, `Memory.md` and `MEMORY.md` are usually one file."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pathlib import Path


def true_path(path: str | Path) -> str:
    """The real path, with each name that exists in the case and Unicode form that it is stored in.

    Use it on a path that a person or a tool gave, before comparing that with another.
    """
    drive, rest = os.path.splitdrive(os.path.realpath(path))
    found = drive + os.sep
    for name in filter(None, rest.split(os.sep)):
        found = os.path.join(found, _stored_name(found, name))
    return found


def _stored_name(folder: str, name: str) -> str:
    if not os.path.lexists(os.path.join(folder, name)):
        return name
    # Listing a folder is slow, and needless where the file system tells the cases apart.
    if name.isascii() and not os.path.lexists(os.path.join(folder, name.swapcase())):
        return name
    try:
        stored = os.listdir(folder)
    except OSError:
        return name
    if name in stored:
        return name
    return next((other for other in stored if _folded(other) == _folded(name)), name)


def _folded(name: str) -> str:
    import unicodedata

    return unicodedata.normalize("NFD", name).casefold()
