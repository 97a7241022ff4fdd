"""The `<!-- bookend-ignore RULE -->` comments of a file."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bookend_lint.markdown import Document

_COMMENT = r"<!--\s*bookend-ignore(?P<file>-file)?(?![\w-]):?(?P<rest>[^>]{0,400}?)-->"
Place = tuple[str, int | None]  # a rule or family, on one row or (None) on all of them


class Suppression(NamedTuple):
    """A comment on `row` that names a rule or family. It covers the row `through`, or all."""

    name: str
    row: int
    through: int
    whole_file: bool

    @property
    def places(self) -> list[Place]:
        if self.whole_file:
            return [(self.name, None)]
        return [(self.name, self.row), (self.name, self.through)]


def places_covering(names: Iterable[str], row: int) -> set[Place]:
    """Return the places of which a comment must have one, to suppress a rule with these names on this row."""
    return {(name, rows) for name in names for rows in (row, None)}


def find_suppressions(document: Document) -> list[Suppression]:
    """Every suppression outside code. One on a line of its own covers the next line that has other text."""
    if "bookend-ignore" not in document.text:
        return []
    found = []
    next_text_row = len(document.lines)
    for row, line in reversed(list(document.prose())):
        without_code = re.sub(r"`[^`]*`", "`", line)
        if re.sub(_COMMENT, "", without_code).strip():
            next_text_row = row
        for comment in re.finditer(_COMMENT, without_code):
            names, *_reason = re.split(r":| [-–—]+ ", comment["rest"])
            for name in re.findall(r"[\w-]+", names) or [""]:
                found.append(Suppression(name, row, next_text_row, whole_file=bool(comment["file"])))
    return found[::-1]
