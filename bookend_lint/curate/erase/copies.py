"""Removing text from everything that Bookend keeps outside the memory files."""

import os
from collections.abc import Callable
from pathlib import Path

from bookend_lint.core import files, local
from bookend_lint.core.errors import BookendError
from bookend_lint.core.roots import repository_top
from bookend_lint.hosts.base import firings
from bookend_lint.lint import REFUSALS
from bookend_lint.workspace import Workspace, journal, other_stores, own_store, snapshots

# Any other local file counts as a cache that may quote the memory, so a new cache is never overlooked.
_NOT_CACHES = (
    *journal.FILES,
    snapshots.FOLDER,
    local.GITIGNORE,
    local.UNDONE,
    local.ERASED,
    REFUSALS,
    firings.FOLDER,
)


def erase_copies(workspace: Workspace, unwanted: Callable[[str], bool]) -> list[Path]:
    """Take lines out of the journal and the snapshots of every worktree, and delete the local caches.

    The caller holds the workspace's lock. `unwanted` gets each line with its credentials masked. Returns
    the folders that could not be cleaned, such as git's in a sandbox, which the user must be told of.
    """
    not_cleaned = []
    top = repository_top(workspace.root)
    if top and Path(top, ".git").is_file() and not own_store(workspace.root).safe_folder:
        raise BookendError(
            f"the memory files are clean, but git cannot say where {top} keeps Bookend's own copies. "
            "Make `git status` work there, and erase again."
        )
    for store in (own_store(workspace.root), *other_stores(workspace.root)):
        journal_is_clean = journal.erase(store, unwanted)
        snapshots_are_clean = snapshots.erase(store, unwanted)
        if not (journal_is_clean and snapshots_are_clean):
            not_cleaned.append(store.safe_folder or workspace.local(""))
        if store.root:
            not_cleaned += _delete_caches(store.root)
    return not_cleaned


def _delete_caches(root: Path) -> list[Path]:
    """Returns the folders in which a file could not be deleted."""
    try:
        top = local.path(root, "")
    except BookendError:
        return []  # it is a link, so nothing of ours was written there
    failed = set()
    for folder, _, names in os.walk(top):
        for name in names:
            file = os.path.join(folder, name)
            if _is_cache(files.relative_path(top, file) or ""):
                try:
                    files.remove(file)
                except OSError:
                    failed.add(Path(folder))
    return sorted(failed)


def _is_cache(name: str) -> bool:
    is_kept = any(name == kept or name.startswith(f"{kept}/") for kept in _NOT_CACHES)
    return not is_kept and not name.endswith(".lock")
