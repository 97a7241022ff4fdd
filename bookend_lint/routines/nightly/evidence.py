"""What a run did to the workspace, seen from the disk and not taken on the assistant's word."""

import os
from collections.abc import Iterator, Mapping
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from bookend_lint.core import files
from bookend_lint.core.errors import BookendError
from bookend_lint.engine.judge import Options, check
from bookend_lint.routines.checkpoint.draft import RETIRED
from bookend_lint.routines.recent import recent_entries
from bookend_lint.workspace.entries import CHECKPOINT, WRAP
from bookend_lint.workspace.subject import Subject, working_tree
from bookend_lint.workspace.workspace import LOCAL_FOLDER, Workspace

# The state goes stale by the clock, which is not the run's doing.
_LASTING = Options(ignore=["checkpoint"])


class Survey(NamedTuple):
    """A mark of each file's content, each error as "rule in path", and the newest commit.

    `noted` is what the last notes record, apart from checkpoints.
    """

    contents: Mapping[str, str]
    errors: frozenset[str]
    head: str | None
    noted: frozenset[tuple[str, str]]

    def changed_since(self, before: "Survey") -> list[str]:
        return sorted({path for path, _ in self.contents.items() ^ before.contents.items()})


def survey(workspace: Workspace, before: Survey | None = None) -> Survey:
    """Text that was lost in a commit made since the survey `before` is an error too."""
    history = ["HEAD", f"^{before.head}"] if before and before.head else []
    with working_tree(workspace, history) as subject:
        paths = (path for path in _paths(subject) if not path.startswith(f"{LOCAL_FOLDER}/"))
        contents = {path: mark for path in paths if (mark := _mark(workspace.root / path))}
        try:
            errors = {f"{found.rule} in {found.path}" for found in check(subject, _LASTING).errors}
        except BookendError as refusal:
            errors = {str(refusal)}
        head = subject.repository.head if subject.repository else None
        return Survey(contents, frozenset(errors), head, _noted(subject))


def _noted(subject: Subject) -> frozenset[tuple[str, str]]:
    try:
        dated = recent_entries(subject.source, 2)
    except BookendError:
        return frozenset()
    # Every run is told to checkpoint, so that alone, with what it moves out of the state, is no sign of work.
    said = (one for one in dated if one.entry.kind not in (CHECKPOINT, WRAP))
    return frozenset((one.path, one.entry.text) for one in said if not one.text.startswith(RETIRED))


def _paths(subject: Subject) -> Iterator[str]:
    """The memory, and every other file that git does not ignore."""
    yield from subject.source.versions
    if subject.repository:
        yield from (*subject.git.index(["."]), *subject.git.untracked(["."]))
        return
    root = subject.workspace.root
    for folder, inner, names in os.walk(root):
        inner[:] = [name for name in inner if not name.startswith(".") and name != "node_modules"]
        yield from (Path(folder, name).relative_to(root).as_posix() for name in names)


def _mark(file: Path) -> str | None:
    try:
        if file.is_symlink():
            return os.readlink(file)
        if (status := file.stat()).st_size > files.MAX_FILE_BYTES:
            return f"{status.st_size} {status.st_mtime_ns}"
        return sha256(files.read(file) or b"").hexdigest()
    except (BookendError, OSError):
        return None
