"""Removing text from everything that Bookend keeps outside the memory files."""

import os
from pathlib import Path

from bookend_lint.core import files, local
from bookend_lint.core.errors import BookendError
from bookend_lint.core.roots import LOCAL_FOLDER, find_configured_root, repository_top
from bookend_lint.core.store import TURNS, VERSIONS, other_stores, own_store
from bookend_lint.curate.erase.kept import Erasure, erase_turns, erase_versions
from bookend_lint.hosts.base import firings
from bookend_lint.lint import REFUSALS
from bookend_lint.losses import MARKS_APPLIED
from bookend_lint.workspace import JOURNALS, SNAPSHOTS, Workspace

# Any other local file counts as a cache that may quote the memory, so a new cache is never overlooked.
_NOT_CACHES = (
    *(VERSIONS, TURNS, MARKS_APPLIED, SNAPSHOTS, *JOURNALS, REFUSALS, firings.FOLDER),
    *(local.GITIGNORE, local.UNDONE, local.ERASED, local.SUBFOLDER, local.FIRST_COMMIT),
)


def require_store(workspace: Workspace) -> None:
    """Refuse a linked worktree whose copies cannot be found, before anything is erased."""
    top = repository_top(workspace.root)
    if top and Path(top, ".git").is_file() and not own_store(workspace.root).safe_folder:
        raise BookendError(
            f"git cannot say where {top} keeps Bookend's own copies. "
            "Make `git status` work there, and erase again."
        )


def erase_copies(workspace: Workspace, erasure: Erasure, asked_in: Path) -> tuple[list[Path], set[str]]:
    """Clean the versions and turns of every worktree, and delete the local caches. The caller holds the lock.

    Returns the folders that could not be cleaned, such as git's in a sandbox, and the earlier wordings
    that went. The user must be told of both.
    """
    stores = [own_store(workspace.root), *other_stores(workspace.root)]
    # What is erased from the personal workspace was said in a project, which has none of its versions.
    project = Path(find_configured_root(asked_in) or workspace.root)
    not_cleaned, earlier_wordings = [], set()
    for store in dict.fromkeys([*stores, own_store(project)]):
        is_clean, earlier = erase_versions(workspace, store, erasure) if store in stores else (True, set())
        earlier_wordings |= earlier
        if not erase_turns(workspace, store, erasure) or not is_clean:
            not_cleaned.append(store.safe_folder or (store.root or project) / LOCAL_FOLDER)
        if store.root:
            not_cleaned += _delete_caches(store.root)
    return not_cleaned, earlier_wordings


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
