"""Which files are memory, and what each one is for."""

import posixpath
import re
from collections.abc import Iterable
from datetime import date
from enum import Enum
from fnmatch import fnmatchcase
from typing import NamedTuple

from bookend_lint.text.dates import real_date
from bookend_lint.workspace.config import PROTOCOL, Config

INSTRUCTION_FILES = tuple(
    f"{name}.md" for name in ("AGENTS", "CLAUDE", "GEMINI", "SOUL", "IDENTITY", "USER", "TOOLS", "HEARTBEAT")
)
_DATE_IN_NAME = re.compile(r"(?<![0-9])(20[0-9]{2}|19[0-9]{2})([-_.]?)([0-9]{1,2})\2([0-9]{1,2})(?![0-9])")
_ANY_YEAR = r"([0-9]{4})(-)([0-9]{2})-([0-9]{2})"  # a typo such as 3031 is a note too, and a misdated one
_SURELY_A_DAY = r"20[0-9][0-9]-(?:0[1-9]|1[0-2])-(?:0[1-9]|1[0-9]|2[0-8])"
# Reports and digests in other subfolders are dated too, but their writers replace them at will.
_NOTE_SHELF = re.compile(r"(?i)(?:(?:[._]?archive\w*|daily|old|[0-9]{2,4}(?:-[0-9]{2})?)/)*")


class Role(Enum):
    """What a file is for. The first seven are named as in the config's `paths`."""

    STATE = "state"
    MEMORY = "memory"
    AGENTS = "agents"
    ROUTINES = "routines"
    BACKLOG = "backlog"
    BUILDS = "builds"
    ARCHIVE = "archive"
    NOTE = "note"
    TOPIC = "topic"
    INSTRUCTIONS = "instructions"
    OTHER = "other"


class MemoryFile(NamedTuple):
    """A path in the workspace, with the `day` in its name. A `date_only` name holds nothing else."""

    path: str
    role: Role
    day: date | None = None
    date_only: bool = False

    @property
    def is_memory(self) -> bool:
        """Whether it is something remembered, as against instructions or the project's own files."""
        return self.role not in (Role.AGENTS, Role.INSTRUCTIONS, Role.OTHER)


class Layout:
    def __init__(self, config: Config) -> None:
        paths = config.paths._asdict()
        self.notes: str = paths.pop("notes")
        self.named = dict.fromkeys((*INSTRUCTION_FILES, PROTOCOL), Role.INSTRUCTIONS)
        self.named |= {path: Role(key) for key, path in paths.items()}
        # A state file may sit among the project's own documents; only a folder called "state" is ours.
        state_folder = posixpath.dirname(config.paths.state)
        self.folders = [self.notes, *([state_folder] if posixpath.basename(state_folder) == "state" else [])]
        self._exclude = config.exclude
        self.usual_note = re.compile(rf"{re.escape(self.notes)}/({_SURELY_A_DAY})\.md")

    @property
    def roots(self) -> list[str]:
        """The files and folders that hold everything Bookend reads."""
        return [*self.named, *self.folders]

    @property
    def memory_roots(self) -> list[str]:
        """The same, without the assistant's instructions."""
        return [
            *(path for path, role in self.named.items() if MemoryFile(path, role).is_memory),
            *self.folders,
        ]

    def note_path(self, day: date) -> str:
        return f"{self.notes}/{day}.md"

    def classify(self, path: str) -> MemoryFile:
        if self._exclude and matches(path, self._exclude):
            return MemoryFile(path, Role.OTHER)
        if role := self.named.get(path):
            return MemoryFile(path, role)
        if usual := self.usual_note.fullmatch(path):  # nearly every path, so it gets a short cut
            return MemoryFile(path, Role.NOTE, date.fromisoformat(usual[1]), True)
        if path[-3:].lower() != ".md" or not any(path.startswith(folder + "/") for folder in self.folders):
            return MemoryFile(path, Role.OTHER)
        folder, _, name = path.rpartition("/")
        if name.startswith("."):
            return MemoryFile(path, Role.OTHER)
        day, date_only = day_in_name(name[:-3])
        shelved = folder == self.notes or (
            folder.startswith(self.notes + "/") and _NOTE_SHELF.fullmatch(folder + "/", len(self.notes) + 1)
        )
        return MemoryFile(path, Role.NOTE if day and shelved else Role.TOPIC, day, date_only)


def day_in_name(stem: str) -> tuple[date | None, bool]:
    """The day that a file name holds, and whether the name is a date and nothing else, real or not."""
    match = _DATE_IN_NAME.search(stem) or re.fullmatch(_ANY_YEAR, stem)
    if not match or (not match[2] and len(match[0]) != 8):
        return None, False
    return real_date(int(match[1]), int(match[3]), int(match[4])), match[0] == stem


def matches(path: str, patterns: Iterable[str]) -> bool:
    """Whether a glob names this path or a folder above it. One with no slash may match at any depth."""
    for pattern in patterns:
        glob = pattern.removeprefix("./").strip("/")
        forms = {glob, glob.replace("**/", "")} | (set() if "/" in pattern.rstrip("/") else {f"*/{glob}"})
        if any(fnmatchcase(path, form) or fnmatchcase(path, f"{form}/*") for form in forms):
            return True
    return False
