"""What can be configured, and the defaults."""

from collections.abc import Mapping
from datetime import timedelta, tzinfo
from typing import NamedTuple

CONFIG = ".bookend/config.yml"
PROTOCOL = ".bookend/protocol.md"
PRESETS = ("bookend", "openclaw", "marvin")
ERROR, WARNING, OFF = "error", "warning", "off"


class Limits(NamedTuple):
    state_lines: int = 50
    state_chars: int = 12_000
    memory_lines: int = 100
    memory_chars: int = 20_000
    note_bytes: int = 50_000
    protocol_chars: int = 20_000
    work_commits: int = 5
    review_days: int = 90


class Paths(NamedTuple):
    state: str = "state/current.md"
    memory: str = "MEMORY.md"
    notes: str = "memory"
    agents: str = "AGENTS.md"
    routines: str = "state/ROUTINES.md"
    backlog: str = "state/nightly-backlog.md"
    builds: str = "memory/nightly-builds.md"
    archive: str = "memory/forgotten.md"


def preset_paths(preset: str) -> Paths:
    return Paths(notes="sessions") if preset == "marvin" else Paths()


class Sections(NamedTuple):
    """The names that each heading may have. Bookend writes the first."""

    threads: tuple[str, ...] = ("Active Threads", "Open Threads")
    recent: tuple[str, ...] = ("Recent Context",)
    tasks: tuple[str, ...] = ("Pending Tasks",)
    notes: tuple[str, ...] = ("Notes",)
    preferences: tuple[str, ...] = ("Preferences", "User Preferences")
    context: tuple[str, ...] = ("Project Context",)
    patterns: tuple[str, ...] = ("Patterns That Work",)
    anti_patterns: tuple[str, ...] = ("Anti-Patterns",)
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


class Nightly(NamedTuple):
    assistant: str = ""
    command: tuple[str, ...] = ()
    timeout: timedelta = timedelta(hours=1)
    attempts: int = 3


class Config(NamedTuple):
    preset: str = "bookend"
    timezone: tzinfo | None = None
    max_age: timedelta = timedelta(hours=24)
    checkpoint_interval: timedelta = timedelta(minutes=30)
    hooks: bool = True
    exclude: tuple[str, ...] = ()
    ignore: Mapping[str, tuple[str, ...]] = {}
    severity: Mapping[str, str] = {}
    limits: Limits = Limits()
    paths: Paths = Paths()
    sections: Sections = Sections()
    nightly: Nightly = Nightly()
