"""The `<!-- bookend-ignore RULE -->` comments of a file."""

import re
from typing import NamedTuple

from bookend_lint.workspace.document import Document

_COMMENT = r"<!--\s*bookend-ignore(?P<file>-file)?(?![\w-]):?(?P<rest>[^>]{0,400}?)-->"


class Excuse(NamedTuple):
    """A comment on `row` that names a rule or family. It covers the row `through`, or all."""

    name: str
    row: int
    through: int
    whole_file: bool

    @property
    def places(self) -> list[tuple[str, int | None]]:
        """The name with each row that it excuses, or with None for all of them."""
        return [(self.name, row) for row in ([None] if self.whole_file else [self.row, self.through])]


def find_excuses(document: Document) -> list[Excuse]:
    if "bookend-ignore" not in document.text:
        return []
    found: list[Excuse] = []
    following = len(document.lines)
    for row, line in reversed(list(document.prose())):
        bare = re.sub(r"`[^`]*`", "`", line)
        is_alone = not re.sub(_COMMENT, "", bare).strip()
        for match in re.finditer(_COMMENT, bare):
            # After a colon or a dash comes the reason.
            names = re.findall(r"[\w-]+", re.split(r":| [-–—]+ ", match["rest"])[0]) or [""]
            found += (
                Excuse(name, row, following if is_alone else row, bool(match["file"])) for name in names
            )
        if not is_alone:
            following = row
    return found[::-1]
