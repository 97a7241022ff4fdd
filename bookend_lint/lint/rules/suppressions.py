"""The `<!-- bookend-ignore RULE -->` comments of a file."""

import re
from typing import NamedTuple

from bookend_lint.markdown import Document

_COMMENT = r"<!--\s*bookend-ignore(?P<file>-file)?(?![\w-]):?(?P<rest>[^>]{0,400}?)-->"


class Suppression(NamedTuple):
    """A comment on `row` that names a rule or family. It covers the row `through`, or all."""

    name: str
    row: int
    through: int
    whole_file: bool

    @property
    def places(self) -> list[tuple[str, int | None]]:
        """The name with each row that it suppresses, or with None for all of them."""
        if self.whole_file:
            return [(self.name, None)]
        return [(self.name, self.row), (self.name, self.through)]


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
            for name in _names(comment["rest"]):
                found.append(Suppression(name, row, next_text_row, whole_file=bool(comment["file"])))
    return found[::-1]


def _names(text: str) -> list[str]:
    """The names in a comment, or one empty name. After a colon or a dash comes the reason."""
    names, *_ = re.split(r":| [-–—]+ ", text)
    return re.findall(r"[\w-]+", names) or [""]
