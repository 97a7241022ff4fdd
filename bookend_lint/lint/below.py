"""Finding the workspaces under a folder, as in a repository with several agents."""

import os
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from bookend_lint.core.errors import BookendError
from bookend_lint.core.roots import CONFIG
from bookend_lint.core.scope import matches
from bookend_lint.workspace.locate import find_root, is_workspace, open_workspace, workspace_at
from bookend_lint.workspace.workspace import Workspace

# What looks like memory in these is a sample, a copy or someone else's.
_FOREIGN_FOLDERS = frozenset(
    {
        *(".git", ".bookend", ".cache", ".trash", ".stversions", "worktrees"),
        *("node_modules", "vendor", "site-packages", ".venv", "venv"),
        *("skills", "template", "templates", "examples", "fixtures", "testdata"),
    }
)


def find_workspaces(start: Path, *, most_folders: int | None = None) -> list[Workspace]:
    """Return the workspaces in and under this real path. Nearer folders are searched first.

    One whose config is broken comes with the default settings, so open it again before you use it.
    """
    found: list[Workspace] = []
    waiting = deque([start])
    searched = 0
    while waiting and searched != most_folders:
        folder = waiting.popleft()
        searched += 1
        is_memory_folder = _is_read(folder / "MEMORY.md", found) and not (folder / CONFIG).exists()
        workspace = None if is_memory_folder else _workspace_in(folder)
        if workspace and _stands_alone(workspace, found):
            found.append(workspace)
        waiting += [inner for inner in _folders_in(folder) if not _is_excluded(inner, found)]
    return sorted(found, key=lambda workspace: workspace.root)


def _workspace_in(folder: Path) -> Workspace | None:
    try:
        if not is_workspace(folder) or find_root(folder) != folder:
            return None
    except (BookendError, OSError):
        return None
    try:
        return open_workspace(folder)
    except (BookendError, OSError):
        return workspace_at(folder, {})


def _folders_in(folder: Path) -> list[Path]:
    try:
        with os.scandir(folder) as entries:
            names = [entry.name for entry in entries if entry.is_dir(follow_symlinks=False)]
    except OSError:
        return []
    return [folder / name for name in sorted(names) if name not in _FOREIGN_FOLDERS]


def _stands_alone(workspace: Workspace, outer: list[Workspace]) -> bool:
    """Tell whether it is more than a folder of another workspace's memory."""
    if (workspace.root / CONFIG).exists():
        return True
    memory = workspace.root / workspace.config.paths.memory
    if _is_read(memory, outer):
        return False
    # A folder of dated reports looks like a vault, too.
    is_nested = any(_seen_from(outer, workspace.root))
    return not (is_nested and workspace.config.preset.adopted) or memory.exists()


def _is_read(file: Path, workspaces: list[Workspace]) -> bool:
    return any(path in workspace.layout.checked for workspace, path in _seen_from(workspaces, file))


def _is_excluded(file: Path, workspaces: list[Workspace]) -> bool:
    return any(matches(path, workspace.config.exclude) for workspace, path in _seen_from(workspaces, file))


def _seen_from(workspaces: list[Workspace], file: Path) -> Iterator[tuple[Workspace, str]]:
    """Yield each workspace that is above the file, with the file's path in it."""
    for workspace in workspaces:
        if file.is_relative_to(workspace.root):
            yield workspace, file.relative_to(workspace.root).as_posix()
