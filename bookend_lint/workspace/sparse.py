"""Files that git holds but that a sparse checkout leaves off the disk. They are not empty, and not lost."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from bookend_lint.core import git
from bookend_lint.core.errors import BookendError

_SKIP_WORKTREE = "S"


def not_checked_out(root: Path, paths: Iterable[str]) -> dict[str, str]:
    """The blob of each such file at or under these paths. Starts git only in a sparse checkout."""
    if not _may_be_sparse(root):
        return {}
    blobs = {}
    pathspecs = [f":(literal){path}" for path in paths]
    with suppress(git.GitError):
        for row in git.split_fields(git.run(root, "ls-files", "-t", "--stage", "-z", "--", *pathspecs)):
            summary, _, path = row.partition("\t")
            tag, _mode, blob, _stage = summary.split()
            if tag == _SKIP_WORKTREE and not os.path.lexists(root / path):
                blobs[path] = blob
    return blobs


def refuse_if_not_checked_out(root: Path, path: str) -> None:
    """Raise an error if writing this file would start an empty one over the one that git holds."""
    if not os.path.lexists(root / path) and not_checked_out(root, [path]):
        raise BookendError(
            f"{path} is in git but outside this sparse checkout, so nothing was written. "
            "Check it out with `git sparse-checkout add`."
        )


def _may_be_sparse(root: Path) -> bool:
    top = git.find_top(root)
    if top is None:
        return False
    # A linked worktree keeps its settings elsewhere, so only git can tell.
    return not (top / ".git").is_dir() or (top / ".git/info/sparse-checkout").exists()
