"""Plain text with a "§" line between entries, as Hermes keeps it."""

from collections.abc import Sequence
from itertools import pairwise

from bookend_lint.core.errors import BookendError
from bookend_lint.markdown.blocks import Block, Edit
from bookend_lint.markdown.document import Document
from bookend_lint.markdown.formats import Format, paragraph

SEPARATOR = "§"


class Separated(Format):
    is_markdown = False
    separator = (SEPARATOR,)
    ends_its_last_line = False

    def read(self, document: Document) -> list[Block]:
        lines = document.lines
        separators = [row for row, line in enumerate(lines) if line.strip() == SEPARATOR]
        blocks = []
        for above, below in pairwise([-1, *separators, len(lines)]):
            rows = [row for row in range(above + 1, below) if lines[row].strip()]
            if rows:
                blocks.append(paragraph(lines, rows[0], rows[-1] + 1))
        return blocks

    def add(self, document: Document, names: Sequence[str], text: str, below: Sequence[str]) -> Document:
        """Add an entry at the end. The host splits at the exact separator, so no blank line is next to it."""
        if SEPARATOR in (text, *below):
            raise BookendError(f'"{SEPARATOR}" separates the entries of {document.path}, and cannot be one.')
        end = len(document.lines)
        if not document.blocks:
            return document.edited([Edit(0, end, [text, *below])])
        return document.edited([Edit(document.blocks[-1].end, end, [SEPARATOR, text, *below])])

    def remove(self, document: Document, unwanted: Sequence[range], *, with_placeholder: bool) -> Document:
        """Remove rows, and the separators that are left with nothing to separate."""
        gone = set[int]().union(*unwanted)
        kept: list[str] = []
        for block in document.blocks:
            lines = [document.lines[row] for row in range(block.start, block.end) if row not in gone]
            if lines and kept:
                kept.append(SEPARATOR)
            kept += lines
        return document.edited([Edit(0, len(document.lines), kept)])


SEPARATED = Separated()
