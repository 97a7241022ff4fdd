"""nanobot: `memory/MEMORY.md`, which the model rewrites, and a history that is only added to."""

import os
import re
from pathlib import Path

from bookend_lint.markdown import MemoryFile, Role
from bookend_lint.markdown.formats.json_lines import JSON_LINES
from bookend_lint.markdown.formats.stamped import STAMPED
from bookend_lint.workspace.config import NO_SIZE_LIMITS, Paths, Preset, rules_off
from bookend_lint.workspace.probing import first_present, has_daily_notes

_MEMORY = "memory/MEMORY.md"
_HISTORY = "memory/HISTORY.md"
_NUMBERED_HISTORY = "memory/history.jsonl"  # later versions
_SEEDS = (
    *("(Important facts about the user)", "(User preferences learned over time)", "(Things to remember)"),
    *("(Information about ongoing projects)", "(nothing)"),
    "*This file is automatically updated by nanobot when important information should be remembered.*",
)
_SKIPPED = r"\[skip\] .*"


def _detect(root: Path) -> bool:
    if not first_present(root, (_HISTORY, _NUMBERED_HISTORY)):
        return False
    if os.path.lexists(root / Paths().memory) or os.path.lexists(root / Paths().state):
        return False
    # Its first versions kept daily notes too.
    return (root / _MEMORY).exists() or not has_daily_notes(root)


def _fit(preset: Preset, root: Path) -> Preset:
    if (root / _NUMBERED_HISTORY).exists():
        return preset._replace(why_no_notes=f"only nanobot can number the entries of {_NUMBERED_HISTORY}")
    return preset


PRESET = Preset(
    "nanobot",
    _detect,
    precedence=55,
    fit=_fit,
    adopted=True,
    paths=Paths(memory=_MEMORY),
    limits=NO_SIZE_LIMITS,
    severity=rules_off("checkpoint"),
    files=(
        MemoryFile(_HISTORY, Role.LOG, format=STAMPED),
        MemoryFile(_NUMBERED_HISTORY, Role.LOG, format=JSON_LINES),
    ),
    log=_HISTORY,
    filler="|".join([*map(re.escape, _SEEDS), _SKIPPED]),
)
