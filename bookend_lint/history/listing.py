"""The files of a subject beyond those that Bookend reads."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from bookend_lint.core.errors import BookendError
from bookend_lint.history.records import ON_DISK
from bookend_lint.history.subject import Subject


def all_files(subject: Subject) -> list[str]:
    """Return the path of every file under the workspace's root, except what git ignores."""
    if subject.commit:
        return list(subject.git.tree(subject.commit.id, [""]))
    if subject.repository:
        deleted = {path for path, change in subject.changes.items() if change.after is None}
        return [*subject.git.index([""]).keys() - deleted, *subject.git.untracked([""])]
    return list(files_under(subject.workspace.root))


def files_in(subject: Subject, folder: str) -> dict[str, str]:
    """Return the version of each file and folder right in this one. For the index, as on disk."""
    prefix = f"{folder}/" if folder else ""
    if subject.commit:
        return subject.git.tree(subject.commit.id, [prefix], recursive=False)
    with suppress(BookendError, OSError):
        return {prefix + name: ON_DISK for name in os.listdir(subject.workspace.file(folder or "."))}
    return {}


def files_under(root: Path) -> Iterator[str]:
    """Yield the path of every file on disk, except in hidden folders and installed packages."""
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = [name for name in subfolders if not name.startswith(".") and name != "node_modules"]
        for name in names:
            yield Path(folder, name).relative_to(root).as_posix()
