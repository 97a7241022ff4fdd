"""The memory bank of Cline, Roo Code and Kilo Code: a folder of files that are read at every task."""

import re
from pathlib import Path

from bookend_lint.core.files import names_in
from bookend_lint.markdown import MemoryFile, Role
from bookend_lint.markdown.formats.stamped import STAMPED
from bookend_lint.workspace.config import NO_SIZE_LIMITS, Paths, Preset, Sections, rules_off
from bookend_lint.workspace.probing import has_usual_memory

_FOLDERS = (
    *("memory-bank", ".kilocode/rules/memory-bank", ".kilo/rules/memory-bank"),
    *("memory_bank", ".memory-bank", "docs/memory-bank", ".clinerules/memory-bank", "cline_docs"),
)
# Cline's and Roo's name for each file, and then Kilo's.
_STATE = ("activeContext", "context")
_BRIEF = ("projectbrief", "brief")
_PRODUCT = ("productContext", "product")
_DECISIONS = ("decisionLog",)
_PROGRESS = ("progress",)
_PATTERNS = ("systemPatterns",)


def _find_folder(root: Path) -> str | None:
    stems = (*_STATE, *_BRIEF, *_PRODUCT, *_DECISIONS)
    return next((folder for folder in _FOLDERS if _find_file(root, folder, stems)), None)


def _find_file(root: Path, folder: str, stems: tuple[str, ...]) -> str:
    """The path of the first of these files, however its name is spelt; empty if there is none."""
    present = {re.sub("[-_]", "", name.lower()): name for name in names_in(root / folder)}
    for stem in stems:
        name = present.get(f"{stem.lower()}.md")
        if name:
            return f"{folder}/{name}"
    return ""


def _fit(preset: Preset, root: Path) -> Preset:
    folder = _find_folder(root) or _FOLDERS[0]
    usual = -1 if folder.startswith(".kilo") else 0

    def place(stems: tuple[str, ...]) -> str:
        return _find_file(root, folder, stems) or f"{folder}/{stems[usual]}.md"

    memory = _find_file(root, folder, (*_PRODUCT, *_BRIEF)) or place(_PRODUCT)
    # Roo appends lines with a stamp to each of these. Cline rewrites the progress, so it is only curated.
    roles = {
        place(_STATE): Role.STATE,
        memory: Role.MEMORY,
        place(_DECISIONS): Role.LOG,
        place(_PROGRESS): Role.TOPIC,
        place(_PATTERNS): Role.TOPIC,
    }
    return preset._replace(
        paths=Paths.all_in(folder)._replace(state=place(_STATE), memory=memory),
        topics=folder,
        files=tuple(MemoryFile(path, role, format=STAMPED) for path, role in roles.items()),
        log=place(_PROGRESS),
        decision_log=_find_file(root, folder, _DECISIONS),
        also_loaded=() if place(_BRIEF) == memory else (place(_BRIEF),),
    )


PRESET = Preset(
    "memory-bank",
    detect=lambda root: _find_folder(root) is not None and not has_usual_memory(root),
    precedence=47,
    fit=_fit,
    adopted=True,
    limits=NO_SIZE_LIMITS,
    severity=rules_off("state", "checkpoint", "memory-log", "memory-expired"),
    sections=Sections(
        threads=("Current Focus", "Current Work Focus", *Sections().threads),
        recent=("Recent Changes", *Sections().recent),
        tasks=("Next Steps", *Sections().tasks),
    ),
    stamped=False,
    log_stamp="[%Y-%m-%d %H:%M:%S] - ",
)
