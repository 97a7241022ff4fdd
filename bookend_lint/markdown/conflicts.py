"""Merge conflicts that were left in a file."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.markdown.document import Document

CURE = "Keep what is true of both sides, and delete the <<<<<<<, ======= and >>>>>>> lines."
_OPENING, _CLOSING = r"<{7}(?: |$)", r">{7} "


class Conflict(NamedTuple):
    """The rows of its first and last marker. `end` is None if the closing marker is missing."""

    start: int
    end: int | None


def conflicts(document: Document) -> Iterator[Conflict]:
    """Each conflict outside code blocks. A closing marker on its own counts as one too."""
    if "<<<<<<<" not in document.text and ">>>>>>>" not in document.text:
        return
    start = None
    for row, line in document.prose():
        if re.match(_OPENING, line):
            if start is not None:
                yield Conflict(start, row - 1)
            start = row
        elif re.match(_CLOSING, line):
            yield Conflict(row if start is None else start, row)
            start = None
    if start is not None:
        yield Conflict(start, None)


def refuse_conflict(document: Document) -> Document:
    """Return the document if it has no conflict. An edit inside one would be lost with the losing side."""
    for conflict in conflicts(document):
        raise _refusal(document, conflict)
    return document


def refuse_open_conflict(document: Document) -> Document:
    """Return the document if its end is outside every conflict."""
    for conflict in conflicts(document):
        if conflict.end is None:
            raise _refusal(document, conflict)
    return document


def _refusal(document: Document, conflict: Conflict) -> BookendError:
    place = f"{document.path}:{conflict.start + 1}"
    return BookendError(f"{place} has a merge conflict, so nothing was written. {CURE}")
