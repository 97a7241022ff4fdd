"""Hermes Agent: two small files in `memories/`, with a `§` line between entries."""

import posixpath
import re
from pathlib import Path

from bookend_lint.markdown import MemoryFile, Role
from bookend_lint.markdown.formats.separated import SEPARATED, SEPARATOR
from bookend_lint.workspace.config import NO_LIMIT, Limits, Paths, Preset, rules_off
from bookend_lint.workspace.probing import first_present, has_state_or_notes, has_usual_memory, text_of

_FOLDER = "memories"
_LIMIT = re.compile(r"(?m)^ +(?P<file>memory|user)_char_limit: *(?P<chars>[1-9][0-9]{0,8})\b")


def _detect(root: Path) -> bool:
    if first_present(root, (f"{_FOLDER}/MEMORY.md", f"{_FOLDER}/USER.md")):
        return not has_usual_memory(root)
    # It may be the folder of the two files itself, as in a backup of it alone.
    return SEPARATOR in text_of(root, "MEMORY.md").splitlines() and not has_state_or_notes(root)


def _fit(preset: Preset, root: Path) -> Preset:
    folder = "" if (root / "MEMORY.md").exists() and not (root / _FOLDER).is_dir() else _FOLDER
    paths, user = Paths.all_in(folder), posixpath.join(folder, "USER.md")
    limits = {}
    for setting in _LIMIT.finditer(text_of(root, "config.yaml")):
        limits[f"{setting['file']}_chars"] = int(setting["chars"])
    return preset._replace(
        paths=paths,
        limits=preset.limits._replace(**limits),
        topics=paths.notes,
        files=(
            MemoryFile(paths.memory, Role.MEMORY, format=SEPARATED),
            MemoryFile(user, Role.PERSONA, format=SEPARATED),
        ),
        also_loaded=(user,),
        preferences=user,
    )


PRESET = Preset(
    "hermes",
    _detect,
    precedence=60,
    fit=_fit,
    adopted=True,
    limits=Limits(memory_lines=NO_LIMIT, memory_chars=2_200, user_chars=1_375),
    severity=rules_off("state", "checkpoint", "memory-log"),
    why_no_notes="Hermes reads only MEMORY.md and USER.md",
)
