"""What can be configured, and the defaults."""

import posixpath
from collections.abc import Callable, Mapping
from datetime import timedelta, tzinfo
from pathlib import Path
from typing import NamedTuple

from bookend_lint.core.enums import TextEnum
from bookend_lint.markdown import MemoryFile
from bookend_lint.workspace import note_names

PROTOCOL = ".bookend/protocol.md"
ROOT = "."  # as a folder of the workspace
NO_LIMIT = 999_999_999  # for a size that the host does not mind


class Severity(TextEnum):
    ERROR = "error"
    WARNING = "warning"
    OFF = "off"


class Limits(NamedTuple):
    state_lines: int = 100
    state_chars: int = 12_000
    memory_lines: int = 100
    memory_chars: int = 20_000
    note_bytes: int = 50_000
    protocol_chars: int = 20_000
    work_commits: int = 5
    review_days: int = 90
    memory_bytes: int = NO_LIMIT
    user_chars: int = NO_LIMIT


# For a host that loads its files whole.
NO_SIZE_LIMITS = Limits(
    state_lines=NO_LIMIT,
    state_chars=NO_LIMIT,
    memory_lines=NO_LIMIT,
    memory_chars=NO_LIMIT,
    note_bytes=NO_LIMIT,
)


class Paths(NamedTuple):
    state: str = "state/current.md"
    memory: str = "MEMORY.md"
    notes: str = "memory"
    agents: str = "AGENTS.md"
    routines: str = "state/ROUTINES.md"
    backlog: str = "state/nightly-backlog.md"
    builds: str = "memory/nightly-builds.md"
    archive: str = "memory/forgotten.md"

    @classmethod
    def all_in(cls, folder: str) -> "Paths":
        """The usual files, but with all of the memory in one folder. "" is the root."""
        usual = cls()
        moved = cls(*(posixpath.join(folder, posixpath.basename(path)) for path in usual))
        return moved._replace(notes=folder or usual.notes, agents=usual.agents)


class Sections(NamedTuple):
    """The names that each heading may have. Bookend writes the first."""

    threads: tuple[str, ...] = ("Active Threads", "Open Threads")
    recent: tuple[str, ...] = ("Recent Context",)
    tasks: tuple[str, ...] = ("Pending Tasks",)
    notes: tuple[str, ...] = ("Notes",)
    preferences: tuple[str, ...] = ("Preferences", "User Preferences")
    context: tuple[str, ...] = ("Project Context",)
    patterns: tuple[str, ...] = ("Patterns That Work",)
    anti_patterns: tuple[str, ...] = ("Anti-Patterns", "Anti-Patterns (Avoid)")
    decisions: tuple[str, ...] = ("Key Decisions",)
    events: tuple[str, ...] = ("Events",)
    decisions_made: tuple[str, ...] = ("Decisions Made", "Decisions", "Key Decisions")
    lessons: tuple[str, ...] = ("Lessons Learned", "Lessons", "Lessons Learnt", "Learnings")
    questions: tuple[str, ...] = ("Open Questions", "Questions")
    stamp: tuple[str, ...] = ("Last updated",)

    @property
    def of_state(self) -> list[tuple[str, ...]]:
        return [self.threads, self.recent, self.tasks, self.notes]

    @property
    def of_memory(self) -> dict[str, tuple[str, ...]]:
        """By the name that `remember --section` takes."""
        keys = ("preferences", "context", "patterns", "anti_patterns", "decisions")
        return {key.replace("_", "-"): getattr(self, key) for key in keys}


class Preset(NamedTuple):
    """A layout that memory is kept in, and the defaults that go with it. Other code never asks its name."""

    name: str
    detect: Callable[[Path], bool]  # whether a workspace with no configured preset has this layout
    precedence: int = 50  # the highest is tried first
    fit: Callable[["Preset", Path], "Preset"] = lambda preset, root: preset  # adds what only the folder tells
    traces: tuple[str, ...] = ()  # files by which `init` knows the layout before it holds any memory
    adopted: bool = False  # another tool lays the files out, so `init` makes none

    # The files
    paths: Paths = Paths()
    files: tuple[MemoryFile, ...] = ()  # further ones, and any that is not plain Markdown
    topics: str | None = None  # the folder of the topic files, if it is not that of the notes
    include: tuple[str, ...] = ()  # globs of further topic files
    also_loaded: tuple[str, ...] = ()  # what the host reads at every start, besides the state and MEMORY.md
    preferences: str = ""  # the file for them, if it is not MEMORY.md
    settings: tuple[str, ...] = ()  # the tool's files from which a clone learns the layout; none has a key
    not_understood: Mapping[str, str] = {}  # by the path of one of those, what Bookend cannot follow in it
    is_index: bool = False  # MEMORY.md lists the topic files, whose front matter gives their type
    stamped: bool = True  # if not, the host rewrites the state at will, and git tells its age
    sections: Sections = Sections()
    filler: str = ""  # a pattern for lines that the host itself writes to say nothing; it is not briefed

    # The notes
    note_name: str = note_names.USUAL
    template: str | None = None  # the text that notes are made from; empty if they are, but it is unknown
    plans_ahead: bool = False  # a note for a day to come is a plan, and not a mistake
    log: str = ""  # the one file that takes the place of daily notes
    decision_log: str = ""  # the same, for decisions
    log_stamp: str = "[%Y-%m-%d %H:%M] "
    why_no_notes: str = ""  # if Bookend must not write any

    # The rules
    limits: Limits = Limits()
    strict: bool = False  # whether files must have Bookend's own form; if not, rules take their `elsewhere`
    severity: Mapping[str, Severity] = {}  # by rule or family, where that does not suit
    dead_wiki_links: bool = False  # whether a [[link]] to nothing is allowed

    def __repr__(self) -> str:
        """Without the functions, whose addresses differ by process: caches are keyed by the config's repr."""
        return f"Preset{tuple(field for field in self if not callable(field))}"


def rules_off(*names: str) -> dict[str, Severity]:
    """A preset's `severity` for the rules and families that make no sense in its layout."""
    return dict.fromkeys(names, Severity.OFF)


class Nightly(NamedTuple):
    assistant: str = ""
    command: tuple[str, ...] = ()
    timeout: timedelta = timedelta(hours=1)
    attempts: int = 3


class Config(NamedTuple):
    preset: Preset
    timezone: tzinfo | None = None
    max_age: timedelta = timedelta(hours=24)
    checkpoint_interval: timedelta = timedelta(minutes=30)
    hooks: bool = True
    prompt_recall: bool = True
    capture: bool = True
    briefing_pages: int = 4
    commit: bool = False
    team: bool = False
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    ignore: Mapping[str, tuple[str, ...]] = {}
    severity: Mapping[str, Severity] = {}
    limits: Limits = Limits()
    paths: Paths = Paths()
    sections: Sections = Sections()
    nightly: Nightly = Nightly()
