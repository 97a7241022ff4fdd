"""Where a workspace keeps Bookend's files, and the search for its root."""

from __future__ import annotations

import os
from collections.abc import Iterator

from bookend_lint.core.files import FilePath, true_path

OWN_FOLDER = ".bookend"
CONFIG = f"{OWN_FOLDER}/config.yml"
LOCAL_FOLDER = f"{OWN_FOLDER}/local"


def folders_upwards(start: FilePath) -> Iterator[str]:
    """The real path of a folder, then of each one above it, as far as the top of its git repository.

    A submodule is part of its superproject. A workspace is never looked for beyond that or further down,
    where other people's memory may lie.
    """
    folder = true_path(start)
    while True:
        yield folder
        parent = os.path.dirname(folder)
        if parent == folder or (_has_git(folder) and not _is_submodule(folder)):
            return
        folder = parent


def repository_top(start: FilePath) -> str | None:
    """The top of the nearest git repository, which may be a submodule."""
    return next(filter(_has_git, folders_upwards(start)), None)


def find_configured_root(start: FilePath) -> str | None:
    """The nearest folder that has a config or, from a linked worktree, the repository's private workspace."""
    for folder in folders_upwards(start):
        if os.path.exists(os.path.join(folder, CONFIG)):
            return folder
    return find_private_root(start)


def find_private_root(start: FilePath) -> str | None:
    """Git ignores all of a private workspace, so a linked worktree has to use the one in another."""
    top = repository_top(start)
    if top is None or os.path.isdir(os.path.join(top, ".git")):
        return None
    from pathlib import Path

    from bookend_lint.core.store import private_root

    found = (private_root(Path(folder)) for folder in folders_upwards(start))
    return next((str(root) for root in found if root), None)


def _has_git(folder: str) -> bool:
    return os.path.exists(os.path.join(folder, ".git"))


def _is_submodule(top: str) -> bool:
    """Whether the repository around this one lists it."""
    outer = repository_top(os.path.dirname(top))
    if outer is None or not os.path.exists(os.path.join(outer, ".gitmodules")):
        return False
    from pathlib import Path

    from bookend_lint.core import git

    path = os.path.relpath(top, outer).replace(os.sep, "/")
    question = ("--file", ".gitmodules", "--fixed-value", "--get-regexp", r"\.path$", path)
    try:
        return bool(git.run(Path(outer), "config", *question, accept=(0, 1)))
    except git.GitError:
        return False
