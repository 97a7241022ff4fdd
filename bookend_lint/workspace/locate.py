"""Finding the workspace from a folder, and telling what kind it is."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from bookend_lint.core import files
from bookend_lint.core.clock import Clock
from bookend_lint.core.errors import BookendError
from bookend_lint.workspace import protocol
from bookend_lint.workspace.config import CONFIG, Paths, preset_paths
from bookend_lint.workspace.config_file import build_config, read_settings
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.layout import Layout, MemoryFile, Role, day_in_name
from bookend_lint.workspace.workspace import Workspace

_NOTE_FOLDERS = ("memory", "sessions")


def open_workspace(start: str | Path = ".") -> Workspace:
    """The workspace in this folder or the nearest one above it."""
    root = find_root(start)
    return workspace_at(root, read_settings(root))


def find_root(start: str | Path) -> Path:
    """Looks upwards as far as the git root, and never down, where other people's memory may lie."""
    folder = Path(os.path.realpath(start))
    if not folder.is_dir():
        raise BookendError(f"{start} is not a folder. Give the folder of the workspace.")
    for candidate in (folder, *folder.parents):
        is_top = (candidate / ".git").exists()
        # Some people keep MEMORY.md among their notes, which does not make that folder a workspace.
        in_notes = candidate.name in _NOTE_FOLDERS and not is_top and _has_notes(candidate)
        if (candidate / CONFIG).exists() or (is_workspace(candidate) and not in_notes):
            return candidate
        if is_top:
            break
    raise BookendError(
        f"no workspace in or above {folder}: found no {CONFIG}, state/current.md, MEMORY.md or dated notes. "
        "Go to one, or make one with `bookend init`."
    )


def is_workspace(folder: Path) -> bool:
    paths = Paths()
    return any(os.path.lexists(folder / path) for path in (CONFIG, paths.state, paths.memory)) or any(
        _has_notes(folder / name) for name in _NOTE_FOLDERS
    )


def workspace_at(root: Path, settings: Mapping[str, Any]) -> Workspace:
    """The workspace at exactly this real path. What the settings leave open is read off its files."""
    preset = settings.get("preset") or detect_preset(root)
    paths = preset_paths(preset)
    among_notes = f"{paths.notes}/{paths.memory}"
    if not os.path.lexists(root / paths.memory) and (root / among_notes).exists():
        paths = paths._replace(memory=among_notes)
    config = build_config(settings, preset, paths)
    return Workspace(root, config, Layout(config), Clock.read(config.timezone))


def detect_preset(root: Path) -> str:
    agents = MemoryFile(Paths().agents, Role.AGENTS)
    with suppress(BookendError, OSError):
        if protocol.find(Document(agents, files.read(files.confine(root, agents.path)) or b"")):
            return "bookend"
    return "marvin" if _has_notes(root / "sessions") else "openclaw"


def _has_notes(folder: Path) -> bool:
    try:
        with os.scandir(folder) as entries:
            return any(entry.name.endswith(".md") and day_in_name(entry.name[:-3])[0] for entry in entries)
    except OSError:
        return False
