"""The user's own additions to a routine, from ROUTINES.md."""

from bookend_lint.facts.entries import items
from bookend_lint.facts.lists import whole_text
from bookend_lint.history import ON_DISK, Source
from bookend_lint.workspace import Workspace

STEPS_TITLE = "The user's own steps:"
MORNING = ("Morning Briefing", "Morning Routine", "Morning", "Briefing", "Session Start")
CHECKPOINT = ("Checkpoint", "Checkpoints")
EVENING = ("Evening Wrap", "Evening Routine", "Evening", "Wrap", "End of Day")


def own_steps(workspace: Workspace, headings: tuple[str, ...]) -> list[str]:
    """The items under the first of these headings that the file has."""
    path = workspace.config.paths.routines
    routines = Source(workspace, {path: ON_DISK}).read_uncached(path)
    section = routines.section(headings)
    if section is None:
        return []
    return [whole_text(routines, item) for item in items(section.blocks)]
