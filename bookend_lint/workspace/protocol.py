"""The Bookend Protocol inside AGENTS.md: the one block of that file that is ours."""

from collections.abc import Sequence
from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.workspace.document import Document, Edit

START, END = "<!-- bookend:start -->", "<!-- bookend:end -->"
MEND_MARKERS = f"Leave one `{START}` and one `{END}`, with the protocol between them."


class Protocol(NamedTuple):
    """The rows `start` up to `end`. A `marked` block includes its markers; any other was pasted by hand."""

    start: int
    end: int
    marked: bool


def find(agents: Document) -> Protocol | None:
    if "bookend" not in agents.folded:
        return None
    markers = _markers(agents)
    if [marker for _, marker in markers] == [START, END]:
        return Protocol(markers[0][0], markers[1][0] + 1, marked=True)
    pasted = agents.section(["Bookend Protocol", "The Bookend Protocol"])
    return Protocol(pasted.heading.start, pasted.end, marked=False) if pasted else None


def has_stray_markers(agents: Document) -> bool:
    """Whether it is unclear where our text ends and the user's begins."""
    return [marker for _, marker in _markers(agents)] not in ([], [START, END])


def install(agents: Document, text: Sequence[str]) -> Edit | None:
    """The edit that adds or refreshes the marked block, or None if none is needed.

    A protocol that was pasted by hand is the user's own text, and stays.
    """
    if has_stray_markers(agents):
        raise BookendError(f"{agents.path} must have one `{START}` and then one `{END}`. Mend the markers.")
    found = find(agents)
    if found is None:
        end = len(agents.lines)
        gap = [""] if end and agents.lines[-1].strip() else []
        return Edit(end, end, [*agents.closing_lines(), *gap, START, *text, END])
    # Formatters rewrap lines and add blank ones, which changes no word.
    if (
        not found.marked
        or " ".join(agents.lines[found.start + 1 : found.end - 1]).split() == " ".join(text).split()
    ):
        return None
    return Edit(found.start + 1, found.end - 1, text)


def _markers(agents: Document) -> list[tuple[int, str]]:
    return [(row, line.strip()) for row, line in agents.prose() if line.strip() in (START, END)]
