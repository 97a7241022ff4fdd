"""Finding the workspace from a folder, and telling what kind it is."""

import os
import posixpath
from collections.abc import Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from bookend_lint.core import git, local
from bookend_lint.core.clock import Clock
from bookend_lint.core.errors import BookendError
from bookend_lint.core.files import names_in, true_path
from bookend_lint.core.roots import CONFIG, find_configured_root, folders_upwards
from bookend_lint.core.store import home_store, own_store
from bookend_lint.workspace.config import Config
from bookend_lint.workspace.config_file import build_config, check_settings, parse_config, read_settings
from bookend_lint.workspace.layout import Layout
from bookend_lint.workspace.presets import detect_preset, fitted, load_preset
from bookend_lint.workspace.probing import NOTE_FOLDERS, first_present, has_notes, has_usual_memory
from bookend_lint.workspace.workspace import Workspace

# Tools whose layout Bookend does not have, each with names that only its folder has together.
_FOREIGN = (
    ("Codex", {"rollout_summaries", "memory_summary.md"}),
    ("Codex", {"rollout_summaries", "raw_memories.md"}),
    ("Kilo Code", {"project.md", "environment.md", "corrections.md", "manifest.json"}),
)


def open_workspace(start: str | Path = ".") -> Workspace:
    """The workspace in this folder or the nearest one above it. Keeps its cache of the settings current."""
    root = find_root(start)
    version = local.config_version(root)
    cached = local.read_record(root, local.SETTINGS, version)
    parsed = cached.part("parsed").fields if cached.fields else parse_config(root)
    workspace = workspace_at(root, check_settings(parsed))
    # What was parsed belongs to that version only if nobody saved the config in between.
    if version and version == local.config_version(root):
        settings = {"parsed": parsed, "for_hooks": settings_for_hooks(workspace)}
        local.write_record(root, local.SETTINGS, settings, version)
    return workspace


def settings_for_hooks(workspace: Workspace) -> dict[str, object]:
    """What a hook needs to know before it decides whether to open the workspace, as JSON."""
    config = workspace.config
    return {
        "hooks": config.hooks,
        "prompt_recall": config.prompt_recall,
        "capture": config.capture,
        "checkpoint_interval": config.checkpoint_interval.total_seconds(),
        "takes_checkpoints": not config.preset.why_no_notes,
        "state": workspace.shown(config.paths.state),
        "notes": config.paths.notes,
        "checked": vars(workspace.layout.checked),
        "memory": vars(workspace.layout.memory),
    }


def find_root(start: str | Path) -> Path:
    """The nearest folder that has a config, or that looks like a workspace."""
    folder = Path(true_path(start))
    if not folder.is_dir():
        raise BookendError(f"{start} is not a folder. Give the folder of the workspace.")
    configured = find_configured_root(folder)
    if configured and configured not in folders_upwards(folder):
        return Path(configured)  # a private workspace, in another worktree
    for candidate in map(Path, folders_upwards(folder)):
        if (candidate / CONFIG).exists():
            return candidate
        refuse_foreign(candidate)
        if is_workspace(candidate) and not _is_a_memory_folder(candidate):
            return candidate
    # `git clean -fdx` takes the whole of a workspace that git ignores, and `restore` must still find it.
    for candidate in map(Path, folders_upwards(folder)):
        if own_store(candidate).exists():
            return candidate
    raise BookendError(
        f"no workspace in or above {folder}: found no {CONFIG}, state/current.md, MEMORY.md or dated notes. "
        "Go to one, or make one with `bookend init`."
    )


def refuse_foreign(folder: Path) -> None:
    """Such a tool's memory must not pass for the nearest layout. Codex also deletes a repository in it."""
    places = [folder] if has_usual_memory(folder) else [folder, folder / "memories"]  # as in Codex's home
    for place in places:
        names = names_in(place)
        for tool, traces in _FOREIGN:
            if traces.issubset(names):
                raise BookendError(
                    f"{place} is the memory of {tool}, whose layout Bookend does not have, so it neither "
                    "reads nor writes there. Make a workspace elsewhere with `bookend init DIR`."
                )


def is_workspace(folder: Path) -> bool:
    """Whether the folder has a config, or the state, long-term memory or notes of any layout."""
    if os.path.lexists(folder / CONFIG) or has_usual_memory(folder):
        return True
    preset = detect_preset(folder)
    if preset.adopted:
        return True
    paths = fitted(preset, folder).paths
    return bool(first_present(folder, (paths.state, paths.memory))) or has_notes(folder / paths.notes)


def workspace_at(root: Path, settings: Mapping[str, Any]) -> Workspace:
    """The workspace at exactly this real path. What the settings leave open is read off its files."""
    preset = load_preset(settings["preset"]) if settings.get("preset") else detect_preset(root)
    config = build_config(settings, fitted(preset, root))
    home = (home_store(root).root if config.team else None) or root
    clock, fault = Clock.read(config.timezone), _why_unfit(home, config) if home != root else ""
    return Workspace(root, home, config, Layout(config, home), clock, os.urandom(6).hex(), fault)


def _why_unfit(home: Path, config: Config) -> str:
    """What is written to a tracked state would be committed."""
    state = f":(literal){config.paths.state}"
    if not home.is_dir() or not git.run(home, "ls-files", "--", state, accept=(0, 128)):
        return ""
    return (
        f"Your state and notes belong in {home}, but that worktree is on a branch from before the team, "
        "where git tracks them. Switch it to a newer branch."
    )


def _is_a_memory_folder(folder: Path) -> bool:
    """Whether it only looks like a workspace because one above keeps its memory here."""
    if (folder / ".git").exists():
        return False
    if folder.name in NOTE_FOLDERS and has_notes(folder):
        return True
    owner = find_configured_root(folder)
    if owner and _is_its_memory(folder, workspace_at(Path(owner), read_settings(Path(owner)))):
        return True
    for above in map(Path, islice(folders_upwards(folder), 1, 3)):
        preset = detect_preset(above)
        if preset.adopted and (above / fitted(preset, above).paths.memory).parent == folder:
            return not detect_preset(folder).is_index  # an auto memory stands by itself
    return False


def _is_its_memory(folder: Path, owner: Workspace) -> bool:
    """Whether the folder's MEMORY.md would be the owner's, or lie among its notes or topic files."""
    memory = folder / fitted(detect_preset(folder), folder).paths.memory
    places = [posixpath.dirname(owner.config.paths.memory), *owner.layout.folders]
    return memory.parent in [owner.root / place for place in places]
