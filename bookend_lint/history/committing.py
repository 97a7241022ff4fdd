"""Making a commit of a few files, as the user and through the user's hooks."""

import os
from collections.abc import Sequence
from pathlib import Path

from bookend_lint.history.repository import Repository

_UNFINISHED = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply")
_FROM_INPUT = ("--pathspec-from-file=-", "--pathspec-file-nul")


def is_in_the_middle_of_something(repository: Repository) -> bool:
    """Whether a merge, a rebase or the like is waiting to be finished."""
    return any((repository.git_dir / name).exists() for name in _UNFINISHED)


def commit_only(repository: Repository, files: Sequence[Path], message: str) -> str:
    """Commit these files as they are on disk, and return the commit. Whatever else is staged stays staged."""

    def names(listed: Sequence[Path]) -> bytes:
        return b"".join(b":(literal)" + os.fsencode(file) + b"\0" for file in listed)

    present = [file for file in files if os.path.lexists(file)]
    if present:
        repository.run("add", "--intent-to-add", *_FROM_INPUT, stdin=names(present))
    repository.run("commit", "--quiet", "--only", "--message", message, *_FROM_INPUT, stdin=names(files))
    return repository.resolve("HEAD") or ""
