"""What each file of a workspace is for."""

from datetime import date
from enum import Enum
from typing import NamedTuple

from bookend_lint.markdown.formats import MARKDOWN, Format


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
    LOG = "log"  # the entries of many days in one file
    TOPIC = "topic"
    COPY = "copy"  # a sync tool's conflict copy: searched, but neither briefed nor guarded
    PERSONA = "persona"  # USER.md and its like: a host loads them as instructions, but they hold facts too
    INSTRUCTIONS = "instructions"
    OTHER = "other"


class MemoryFile(NamedTuple):
    """A path in the workspace, with the `day` in its name. A `date_only` name holds nothing else.

    An entry file is read as a `part_of` another file, whose role it has.
    """

    path: str
    role: Role
    day: date | None = None
    date_only: bool = False
    format: Format = MARKDOWN
    part_of: str = ""

    @property
    def is_memory(self) -> bool:
        """Whether it is something remembered, as against instructions or the project's own files."""
        return self.role not in (Role.AGENTS, Role.INSTRUCTIONS, Role.PERSONA, Role.OTHER)

    @property
    def holds_facts(self) -> bool:
        return self.is_memory or self.role is Role.PERSONA
