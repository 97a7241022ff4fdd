"""The Bookend Protocol inside AGENTS.md: the one block of that file that is ours."""

from collections.abc import Sequence
from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.markdown import Document, Edit

START, END = "<!-- bookend:start -->", "<!-- bookend:end -->"
FIX_MARKERS = f"Leave one `{START}` and one `{END}`, with the protocol between them."


class Protocol(NamedTuple):
    """The rows `start` up to `end`. A `marked` block includes its markers; any other was pasted by hand."""

    start: int
    end: int
    marked: bool


def find(agents: Document) -> Protocol | None:
    """The marked block or, failing that, a section with the protocol's heading."""
    if "bookend" not in agents.folded:
        return None
    markers = _markers(agents)
    if list(markers.values()) == [START, END]:
        start, end = markers
        return Protocol(start, end + 1, marked=True)
    pasted = agents.section(["Bookend Protocol", "The Bookend Protocol"])
    return Protocol(pasted.heading.start, pasted.end, marked=False) if pasted else None


def has_stray_markers(agents: Document) -> bool:
    """Whether it is unclear where our text ends and the user's begins."""
    return list(_markers(agents).values()) not in ([], [START, END])


def install(agents: Document, text: Sequence[str]) -> Edit | None:
    """The edit that adds or refreshes the marked block, or None if none is needed.

    A protocol that was pasted by hand is the user's own text, and stays.
    """
    if has_stray_markers(agents):
        raise BookendError(f"{agents.path} must have one `{START}` and then one `{END}`. Fix the markers.")
    found = find(agents)
    if found is None:
        end = len(agents.lines)
        gap = [""] if end and agents.lines[-1].strip() else []
        return Edit(end, end, [*agents.closing_lines(), *gap, START, *text, END])
    # Formatters rewrap lines and add blank ones, which changes no word.
    start, end = found.start + 1, found.end - 1
    is_current = " ".join(agents.lines[start:end]).split() == " ".join(text).split()
    if is_current or not found.marked:
        return None
    return Edit(start, end, text)


def _markers(agents: Document) -> dict[int, str]:
    """By row."""
    return {row: line.strip() for row, line in agents.prose() if line.strip() in (START, END)}
