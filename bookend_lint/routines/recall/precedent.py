"""Whether an earlier day's note has the same news."""

from datetime import date

from bookend_lint.routines.recall.index import Index, consult
from bookend_lint.routines.recall.query import MAX_TERMS
from bookend_lint.text.likeness import NEAR, content_words, says_the_same
from bookend_lint.workspace.layout import Role
from bookend_lint.workspace.workspace import Workspace

_CANDIDATES = 200


def first_recorded(workspace: Workspace, text: str) -> tuple[date, str] | None:
    """The day and the `path:line` of the oldest entry that says the same."""
    said = [f'"{word}"' for word in content_words(text)[:MAX_TERMS]]
    # A near repeat lacks one word at most, and only a longer entry may, so it has one of the halves whole.
    halves = (said[::2], said[1::2]) if len(said) >= NEAR.start else (said,)
    expression = " OR ".join(f"({' AND '.join(half)})" for half in halves)

    def answer(index: Index) -> tuple[date, str] | None:
        notes = index.oldest(index.matching(expression), Role.NOTE, workspace.clock.today, _CANDIDATES)
        first = next((one for one in notes if says_the_same(one.text, text)), None)
        return (date.fromisoformat(first.day), f"{first.path}:{first.row + 1}") if first else None

    return consult(workspace, answer) if said else None
