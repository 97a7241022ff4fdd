"""The memory of a tool whose layout Bookend does not have. It must not pass for the nearest one."""

from pathlib import Path

from bookend_lint.core.errors import BookendError
from bookend_lint.core.files import names_in
from bookend_lint.workspace.probing import has_usual_memory

# A tool, and names that only its folder has together. Codex also deletes a repository that it finds there.
_TRACES = (
    ("Codex", {"rollout_summaries", "memory_summary.md"}),
    ("Codex", {"rollout_summaries", "raw_memories.md"}),
    ("Kilo Code", {"project.md", "environment.md", "corrections.md", "manifest.json"}),
)
_IN_A_HOME = "memories"  # the name of Codex's folder, and of Hermes'


def refuse_foreign(folder: Path) -> None:
    """Refuse a folder that is such a memory, or that has no other than that."""
    places = [folder] if has_usual_memory(folder) else [folder, folder / _IN_A_HOME]
    for place in places:
        names = names_in(place)
        for tool, traces in _TRACES:
            if traces.issubset(names):
                raise BookendError(
                    f"{place} is the memory of {tool}, whose layout Bookend does not have, so it neither "
                    "reads nor writes there. Make a workspace elsewhere with `bookend init DIR`."
                )
