"""Which files are protected, and how much each may lose. Hooks, rules and `restore` all ask here."""

import re
from typing import NamedTuple

from bookend_lint.markdown import MemoryFile, Role


class LossPolicy(NamedTuple):
    """A loss is reported once it reaches both `least_lines` and `least_share` of the file."""

    name: str
    least_lines: int
    least_share: float

    def limit(self, size: int, *, emptied: bool = False) -> float:
        """How many of a file's `size` lines must go. For a deleted or blank file, only the share matters."""
        share = self.least_share * size
        return max(share, 1 if emptied else self.least_lines)


# Only ever added to.
LOG = LossPolicy("log", least_lines=5, least_share=0.3)
# Edited and pruned, but not wiped.
CURATED = LossPolicy("curated", least_lines=3, least_share=0.5)
# Rewritten at will, except that open threads and tasks must be closed before they go.
STATE = LossPolicy("state", least_lines=1, least_share=0)

REPORTING_RULES = ("daily-deleted", "daily-overwritten", "memory-wiped")
_BY_ROLE = {
    Role.NOTE: LOG,
    Role.LOG: LOG,
    Role.BUILDS: LOG,
    Role.ARCHIVE: LOG,
    Role.MEMORY: CURATED,
    Role.TOPIC: CURATED,
    Role.PERSONA: CURATED,
    Role.ROUTINES: CURATED,
    Role.BACKLOG: CURATED,
    Role.STATE: STATE,
}
_GENERATED_FOLDERS = frozenset({".dreams", "dreaming"})  # OpenClaw rewrites these every night
_SCRATCH_NAME = (
    r"(?i)(?:.*/)?(?:now|today|current|(?:current|active|session)[-_]?(?:tasks?|context|state))\.md"
)


def policy_for(file: MemoryFile) -> LossPolicy | None:
    """How a file is protected. None for instructions, the project's own files and generated ones."""
    if file.role is Role.TOPIC and not _GENERATED_FOLDERS.isdisjoint(file.path.split("/")):
        return None
    return CURATED if file.part_of else _BY_ROLE.get(file.role)


def is_scratch_file(file: MemoryFile) -> bool:
    """Whether a topic file's name says that it holds the work at hand, and is meant to be rewritten."""
    return file.role is Role.TOPIC and bool(re.fullmatch(_SCRATCH_NAME, file.path))
