"""The user's own additions to a routine, from ROUTINES.md."""

from bookend_lint.routines.lists import whole_text
from bookend_lint.text.credentials import mask
from bookend_lint.workspace.entries import items
from bookend_lint.workspace.repository import ON_DISK
from bookend_lint.workspace.source import Source
from bookend_lint.workspace.workspace import Workspace

MORNING = ("Morning Briefing", "Morning Routine", "Morning", "Briefing", "Session Start")
CHECKPOINT = ("Checkpoint", "Checkpoints")
EVENING = ("Evening Wrap", "Evening Routine", "Evening", "Wrap", "End of Day")


def own_steps(workspace: Workspace, routine: tuple[str, ...]) -> list[str]:
    path = workspace.config.paths.routines
    routines = Source(workspace, {path: ON_DISK}).glance(path)
    section = routines.section(routine)
    return [mask(whole_text(routines, item)) for item in items(section.blocks if section else ())]
