"""How much of its allowance a file uses. A line end counts once, however it is saved."""

from itertools import accumulate
from typing import NamedTuple

from bookend_lint.workspace.config import Limits
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.layout import Role


class Budget(NamedTuple):
    lines: int
    max_lines: int
    chars: int
    max_chars: int

    def __str__(self) -> str:
        return (
            f"{self.lines:,} of {self.max_lines:,} lines and {self.chars:,} of {self.max_chars:,} characters"
        )

    @property
    def is_over(self) -> bool:
        return self.lines > self.max_lines or self.chars > self.max_chars


def budget(document: Document, limits: Limits) -> Budget:
    """For the state or MEMORY.md."""
    lines = len(document.lines)
    while lines and not document.lines[lines - 1].strip():
        lines -= 1
    chars = sum(map(len, document.lines[:lines])) + lines
    if document.file.role is Role.STATE:
        return Budget(lines, limits.state_lines, chars, limits.state_chars)
    return Budget(lines, limits.memory_lines, chars, limits.memory_chars)


def row_past(document: Document, chars: int) -> int:
    """The first row that does not fit in so many characters; the number of rows if all do."""
    totals = accumulate(len(line) + 1 for line in document.lines)
    return next((row for row, total in enumerate(totals) if total > chars), len(document.lines))
