"""How much of its allowance a file uses. A line end counts once, however it is saved."""

from itertools import accumulate
from typing import NamedTuple

from bookend_lint.markdown import Document, Edit, Role
from bookend_lint.text.wording import count
from bookend_lint.workspace import NO_LIMIT, Limits


class Budget(NamedTuple):
    lines: int
    max_lines: int
    chars: int
    max_chars: int
    unit: str = "characters"  # what `chars` counts: one host cuts a file by bytes

    def __str__(self) -> str:
        sizes = [_share(self.lines, self.max_lines, "lines"), _share(self.chars, self.max_chars, self.unit)]
        return " and ".join(sizes)

    @property
    def room(self) -> str:
        """What is left of each limit that there is; empty if there is none."""
        left = []
        if self.max_lines != NO_LIMIT:
            left.append(count(max(0, self.max_lines - self.lines), "line"))
        if self.max_chars != NO_LIMIT:
            left.append(count(max(0, self.max_chars - self.chars), self.unit.removesuffix("s")))
        return " and ".join(left)

    @property
    def is_over(self) -> bool:
        return self.lines > self.max_lines or self.chars > self.max_chars


def budget(document: Document, limits: Limits) -> Budget:
    """For the state, MEMORY.md, or the file of the layout's preferences."""
    document = as_loaded(document)
    lines = len(document.lines)
    while lines and not document.lines[lines - 1].strip():
        lines -= 1
    chars = sum(map(len, document.lines[:lines])) + lines
    if chars and not document.file.format.ends_its_last_line:
        chars -= 1
    if document.file.role is Role.PERSONA:
        return Budget(lines, NO_LIMIT, chars, limits.user_chars)
    if document.file.role is Role.STATE:
        return Budget(lines, limits.state_lines, chars, limits.state_chars)
    size = len(document.data)
    if limits.memory_bytes - size < limits.memory_chars - chars and limits.memory_bytes != NO_LIMIT:
        return Budget(lines, limits.memory_lines, size, limits.memory_bytes, "bytes")
    return Budget(lines, limits.memory_lines, chars, limits.memory_chars)


def as_loaded(document: Document) -> Document:
    """The file without what its host takes out."""
    rows = document.file.format.rows_not_loaded(document)
    return document.edited(Edit(row, row + 1) for row in rows) if rows else document


def _share(used: int, limit: int, unit: str) -> str:
    return f"{used:,} {unit}" if limit == NO_LIMIT else f"{used:,} of {limit:,} {unit}"


def row_past(document: Document, chars: int) -> int:
    """The first row that does not fit in so many characters; the number of rows if all do."""
    totals = accumulate(len(line) + 1 for line in document.lines)
    return next((row for row, total in enumerate(totals) if total > chars), len(document.lines))


def note_bytes(note: Document) -> int:
    """Measure a note as UTF-8 with plain line ends, however it is saved."""
    return sum(len(line.encode(errors="replace")) + 1 for line in note.lines)
