"""An Obsidian vault. Its own settings say where the daily notes are, and what they are made from."""

import glob
import posixpath
import re
from pathlib import Path
from typing import NamedTuple

from bookend_lint.core.files import names_in
from bookend_lint.core.payload import Payload
from bookend_lint.markdown import MemoryFile, Role
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace import note_names, probing
from bookend_lint.workspace.config import NO_SIZE_LIMITS, ROOT, Paths, Preset, rules_off

_DAILY_NOTES = ".obsidian/daily-notes.json"
_PERIODIC_NOTES = ".obsidian/plugins/periodic-notes/data.json"
_MEMORY_PLACES = ("MEMORY.md", "Memory.md", "memory.md", "memory/MEMORY.md")
_OTHER_MEMORY = (".claude/memory", "memory-bank")  # these win over a vault that has no daily notes
_NUMBERING = r"[\W\d_]*"
_DAILY = re.compile(rf"(?i){_NUMBERING}dail(?:y|ies)(?:[ _-]?(?:notes?|logs?|journal))?")
_JOURNAL = re.compile(rf"(?i){_NUMBERING}(?:journals?|diary|calendar|periodic.*)")
_TEMPLATES = re.compile(rf"(?i){_NUMBERING}templates?")
_DEEPEST_NOTE = 3  # folders
_NAMES_SAMPLED = 100


class _Settings(NamedTuple):
    path: str  # of the file that they are in
    folder: str
    format: str
    template: str


def _read_settings(root: Path) -> _Settings:
    path, daily = _PERIODIC_NOTES, _read_json(root, _PERIODIC_NOTES).part("daily")
    if not daily.has("enabled"):
        path, daily = _DAILY_NOTES, _read_json(root, _DAILY_NOTES)
    folder, pattern, template = map(_inside_the_vault, map(daily.text, ("folder", "format", "template")))
    return _Settings(path, folder, pattern or note_names.USUAL, template)


def _read_json(root: Path, path: str) -> Payload:
    return Payload.parse(probing.text_of(root, path)) or Payload()


def _inside_the_vault(path: str) -> str:
    """A path from the settings, or "" if it leads elsewhere."""
    path = posixpath.normpath(path.strip().strip("/"))
    return "" if path.startswith(".") or not path.isprintable() else path


def _find_notes(root: Path) -> str | None:
    """The folder of the daily notes, where the settings do not say: most people do not commit them."""
    names = names_in(root)
    is_vault = ".obsidian" in names
    folders = [name for name in names if _DAILY.fullmatch(name)]
    if is_vault:
        for name in filter(_JOURNAL.fullmatch, names):
            folders += [f"{name}/{inner}" for inner in names_in(root / name) if _DAILY.fullmatch(inner)]
            folders.append(name)
    for folder in folders:
        if probing.has_notes(root / folder, _DEEPEST_NOTE):
            return folder
    return ROOT if is_vault and probing.has_notes(root) else None


def _find_template(root: Path, configured: str, notes: str) -> str:
    if configured:
        return f"{configured.removesuffix('.md')}.md"
    for name in names_in(root / notes):
        if "template" in name.lower() and name.lower().endswith(".md") and notes != ROOT:
            return f"{notes}/{name}"
    for folder in filter(_TEMPLATES.fullmatch, names_in(root)):
        for name in names_in(root / folder):
            if name.lower().startswith("daily") and name.endswith(".md"):
                return f"{folder}/{name}"
    return ""


def _fault_in(pattern: str, notes: Path) -> str:
    """Why Bookend cannot tell what Obsidian will call a day's note, if it cannot."""
    token = note_names.unknown_token(pattern)
    if token:
        return f"has `{excerpt(token)}`, which Bookend does not know"
    if not note_names.spells_a_day(pattern):
        return "lacks the year, the month or the day"
    if note_names.has_words(pattern) and not note_names.are_english(pattern, _some_names(pattern, notes)):
        return "has names of months or weekdays, and Bookend knows only the English ones"
    return ""


def _some_names(pattern: str, notes: Path) -> list[str]:
    paths = sorted(glob.glob(f"{note_names.glob_for(pattern)}.md", root_dir=notes))[-_NAMES_SAMPLED:]
    return [Path(path).as_posix().removesuffix(".md") for path in paths]


def _detect(root: Path) -> bool:
    """People open an OpenClaw workspace in Obsidian too, so its own notes decide."""
    if _find_notes(root) or _read_settings(root).folder:
        return not probing.has_state_or_notes(root)
    if not (root / ".obsidian").is_dir():
        return False
    return not probing.has_usual_memory(root) and not probing.first_present(root, _OTHER_MEMORY)


def _fit(preset: Preset, root: Path) -> Preset:
    settings = _read_settings(root)
    notes = settings.folder or _find_notes(root) or ROOT
    template = _find_template(root, settings.template, notes)
    fault = _fault_in(settings.format, root / notes)
    if fault:
        reason = f"the format of the daily notes, `{excerpt(settings.format)}`, {fault}"
        preset = preset._replace(
            why_no_notes=f"in {settings.path}, {reason}", not_understood={settings.path: reason}
        )
    return preset._replace(
        paths=Paths(notes=notes, memory=probing.first_present(root, _MEMORY_PLACES) or Paths().memory),
        files=(MemoryFile(template, Role.INSTRUCTIONS),) if template else (),
        settings=tuple(filter(None, (_DAILY_NOTES, _PERIODIC_NOTES, template))),
        note_name=settings.format if note_names.spells_a_day(settings.format) else note_names.USUAL,
        template=probing.text_of(root, template) if template else "",
    )


PRESET = Preset(
    "obsidian",
    _detect,
    precedence=45,
    fit=_fit,
    adopted=True,
    limits=NO_SIZE_LIMITS,
    severity=rules_off("checkpoint", "daily-date", "daily-name", "daily-empty", "daily-duplicate"),
    topics="memory",
    template="",
    plans_ahead=True,
    dead_wiki_links=True,
)
