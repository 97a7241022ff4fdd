"""Merge conflicts that were left in a file."""

import re
from collections.abc import Iterator

from bookend_lint.core.errors import BookendError
from bookend_lint.workspace.document import Document

CURE = "Keep what is true of both sides, and delete the <<<<<<<, ======= and >>>>>>> lines."


def conflicts(document: Document) -> Iterator[int]:
    """The row of each opening marker outside code, and of each closing one that has none."""
    if "<<<<<<<" not in document.text and ">>>>>>>" not in document.text:
        return
    is_open = False
    for row, line in document.prose():
        if marker := re.match(r"<{7}(?: |$)|>{7} ", line):
            opens = marker[0][0] == "<"
            if opens or not is_open:
                yield row
            is_open = opens


def without_conflict(document: Document) -> Document:
    """The document, if it can be edited: an edit inside a conflict would join one side or move a marker."""
    for row in conflicts(document):
        raise BookendError(f"{document.path}:{row + 1} has a merge conflict, so nothing was written. {CURE}")
    return document
