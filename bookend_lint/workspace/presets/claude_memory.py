"""Claude Code's auto memory: topic files, and a MEMORY.md next to them that is their index."""

import posixpath
import re
from pathlib import Path

from bookend_lint.core.files import names_in
from bookend_lint.markdown import MemoryFile, Role
from bookend_lint.markdown.formats.stripped import STRIPPED
from bookend_lint.workspace.config import Limits, Paths, Preset, Severity, rules_off
from bookend_lint.workspace.probing import has_state_or_notes, has_usual_memory, text_of

_IN_A_PROJECT = ".claude/memory"
_INDEX = "MEMORY.md"
_HOMES = (_IN_A_PROJECT, ".claude/projects/*/memory", ".claude/agent-memory/*")
_OTHER_TRACES = {"SOUL.md", "IDENTITY.md", "memory"}
_TYPED = re.compile(r"---[ \t\r]*\n(?:.*\n){1,12}?[ \t]*type: *(?:user|feedback|project|reference)[ \t\r]*\n")
_ITEM = re.compile(r"(?m)^[-*] .*")
_LINK = re.compile(r"\]\((?:\./)?([^/()]+\.md)\)")
_TOPICS_SAMPLED = 10


def _find_folder(root: Path) -> str | None:
    """Where the memory is: in a folder of the project, or "" for the root itself."""
    if has_state_or_notes(root):
        return None
    if _OTHER_TRACES.isdisjoint(names_in(root)) and _holds_an_index(root, ""):
        return ""
    if has_usual_memory(root):
        return None
    if any(name.endswith(".md") for name in names_in(root / _IN_A_PROJECT)):
        return _IN_A_PROJECT
    if _holds_an_index(root, "memory"):
        return "memory"
    return None


def _holds_an_index(root: Path, folder: str) -> bool:
    names = names_in(root / folder)
    if _INDEX not in names:
        return False
    if any((root / folder).match(home) for home in _HOMES):
        return True
    # A name in capitals, such as README.md, is the project's own document.
    topics = [name for name in names if name.endswith(".md") and not name.removesuffix(".md").isupper()]
    for name in topics[:_TOPICS_SAMPLED]:
        if _TYPED.match(text_of(root, posixpath.join(folder, name))):
            return True
    items = _ITEM.findall(text_of(root, posixpath.join(folder, _INDEX)))
    links = [item for item in items if set(_LINK.findall(item)).intersection(topics)]
    return len(links) * 2 > len(items)


def _fit(preset: Preset, root: Path) -> Preset:
    folder = _find_folder(root)
    if folder is None:
        has_own_folder = (root / _IN_A_PROJECT).is_dir() or not (root / _INDEX).exists()
        folder = _IN_A_PROJECT if has_own_folder else ""
    include = () if folder else ("*.md",)
    paths = Paths.all_in(folder)
    index = MemoryFile(paths.memory, Role.MEMORY, format=STRIPPED)
    return preset._replace(paths=paths, files=(index,), topics=folder, include=include)


PRESET = Preset(
    "claude-memory",
    detect=lambda root: _find_folder(root) is not None,
    precedence=30,
    fit=_fit,
    adopted=True,
    limits=Limits(memory_lines=200, memory_chars=25_000, memory_bytes=25_000),
    severity={**rules_off("state", "checkpoint", "memory-log"), "memory-orphan": Severity.WARNING},
    is_index=True,
    why_no_notes="Claude Code's auto memory has topic files only",
)
