"""Looking into a folder to tell its layout. What cannot be read counts as absent."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from bookend_lint.core import files
from bookend_lint.core.errors import BookendError
from bookend_lint.text.encoding import decode
from bookend_lint.workspace.config import Paths
from bookend_lint.workspace.layout import IN_A_DAYS_FOLDER, day_in_name

_MAX_BYTES = 1_000_000
NOTE_FOLDERS = ("memory", "sessions")
_DEEPEST_NOTE = 2  # folders, as in 2031/04/


def text_of(root: Path, path: str) -> str:
    try:
        return decode(files.read(files.confine(root, path), _MAX_BYTES) or b"")
    except (BookendError, OSError):
        return ""


def first_present(root: Path, paths: Iterable[str]) -> str | None:
    """The first of these paths that exists with just that spelling, also where case does not matter."""
    for path in paths:
        file = root / path
        if os.path.lexists(file) and file.name in files.names_in(file.parent):
            return path
    return None


def has_notes(folder: Path, depth: int = 0) -> bool:
    """Whether a Markdown file in this folder has a date in its name.

    With a `depth`, folders named for a year, a month or a day are searched too, so many levels down.
    """
    below = []
    with suppress(OSError), os.scandir(folder) as entries:  # lazily: the first of thousands settles it
        for entry in entries:
            day, _ = day_in_name(entry.name.removesuffix(".md"))
            if day and entry.name.endswith(".md"):
                return True
            if day and depth and (folder / entry.name / IN_A_DAYS_FOLDER).exists():
                return True
            if entry.name[:1].isdigit() or entry.name == "daily":
                below.append(entry.name)
    return depth > 0 and any(has_notes(folder / name, depth - 1) for name in below)


def has_daily_notes(root: Path) -> bool:
    """Whether it has notes where Bookend, OpenClaw or MARVIN keep them."""
    return any(has_notes(root / folder, _DEEPEST_NOTE) for folder in NOTE_FOLDERS)


def has_state_or_notes(root: Path) -> bool:
    """Whether it is plainly a workspace of Bookend, OpenClaw or MARVIN."""
    return os.path.lexists(root / Paths().state) or has_daily_notes(root)


def has_usual_memory(root: Path) -> bool:
    """Whether it has any memory file of those three. Another layout's folder next to that does not count."""
    return os.path.lexists(root / Paths().memory) or has_state_or_notes(root)
