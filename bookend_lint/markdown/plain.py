"""A quick reader for the plain Markdown that nearly all memory is written in.

It gives up on the first line that it is not sure of, and markdown-it-py takes over. A property
test holds the two equal.
"""

import re
from collections.abc import Sequence

from bookend_lint.markdown.blocks import Block, BlockKind

# How a line may start if it is to be nothing but text.
_NOT_MARKUP = r"[^\s#>*+\-_=<`~\d]"
_NUMBER = r"\d+(?![\d.)])|\d+[.)]\S"  # but not that of a list item
_INLINE_MARKUP = r"\*\*?[^\s*]|_[^\s_]|`[^`]|~[^~]"
_TEXT = rf"(?:{_NOT_MARKUP}|{_NUMBER}|{_INLINE_MARKUP}).*"
_MARKER = r"[-*+] |[0-9]{1,3}[.)] |> |"
_TEXT_LINE = re.compile(rf"( {{0,24}})({_MARKER})({_TEXT})")
_HEADING = re.compile(rf"(?P<hashes>#{{1,6}}) +(?P<text>{_TEXT}|[0-9].*)(?<![#\s])")
_FENCE = re.compile(r"```[^`]*")
_QUOTE = "> "
_LONGEST_PARAGRAPH = 100  # lines; joining more one by one would be quadratic


class _UnsureError(Exception):
    """The text needs the full parser."""


def parse(lines: Sequence[str]) -> list[Block] | None:
    """The blocks, or None if the text needs the full parser."""
    try:
        return _Reader(lines).read()
    except _UnsureError:
        return None


class _Reader:
    def __init__(self, lines: Sequence[str]) -> None:
        self.rows = enumerate(lines)
        self.blocks: list[Block] = []
        self.margins: list[int] = []  # the column at which the content of each open list item starts
        self.open_marker: str | None = None  # that of the paragraph which the next line could continue

    def read(self) -> list[Block]:
        for row, line in self.rows:
            if not line:
                self.open_marker = None
                continue
            match = _TEXT_LINE.fullmatch(line)
            if not match:
                self._add_other(row, line)
                self.margins, self.open_marker = [], None
                continue
            indent, marker, text = match.groups()
            if marker == "- " and not indent:  # nine lines in ten, and it ends whatever was open
                self.blocks.append(Block(BlockKind.ITEM, row, row + 1, text.rstrip(), 0, 0))
                self.margins, self.open_marker = [2], marker
            elif self._continues_paragraph(indent, marker):
                self._extend_paragraph(row, text.rstrip())
            else:
                self._add_text(row, len(indent), marker, text.rstrip())
        return self.blocks

    def _continues_paragraph(self, indent: str, marker: str) -> bool:
        if marker == _QUOTE:
            return self.open_marker == _QUOTE and not indent
        return not marker and self.open_marker is not None

    def _extend_paragraph(self, row: int, text: str) -> None:
        last = self.blocks[-1]
        if row - last.start > _LONGEST_PARAGRAPH:
            raise _UnsureError
        self.blocks[-1] = last._replace(end=row + 1, text=f"{last.text} {text}")

    def _add_text(self, row: int, column: int, marker: str, text: str) -> None:
        """Start a list item, a quote or a paragraph."""
        margins = self.margins
        depth_before = len(margins)
        while margins and column < margins[-1]:
            margins.pop()
        margin = margins[-1] if margins else 0
        if column - margin > 3 or (column and _QUOTE in (marker, self.open_marker)):
            raise _UnsureError
        is_later_number = len(marker) > 2 and marker not in ("1. ", "1) ")
        if is_later_number and self.open_marker is not None and len(margins) == depth_before:
            raise _UnsureError  # only a list that starts at 1 interrupts a paragraph

        if marker in ("", _QUOTE):
            self.blocks.append(Block(BlockKind.PARAGRAPH, row, row + 1, text, len(margins)))
        else:
            self.blocks.append(Block(BlockKind.ITEM, row, row + 1, text, len(margins)))
            margins.append(column + len(marker))
        self.open_marker = marker

    def _add_other(self, row: int, line: str) -> None:
        """Read a heading, a fenced code block, a comment or a horizontal rule."""
        heading = _HEADING.fullmatch(line)
        if heading:
            level = len(heading["hashes"])
            self.blocks.append(Block(BlockKind.HEADING, row, row + 1, heading["text"], level=level))
        elif _FENCE.fullmatch(line):
            last_row, last_line = self._skip_to("```")
            if last_line != "```":
                raise _UnsureError
            self.blocks.append(Block(BlockKind.CODE, row, last_row + 1))
        elif line.startswith("<!--"):
            last_row, _ = (row, line) if "-->" in line else self._skip_to("-->")
            self.blocks.append(Block(BlockKind.HTML, row, last_row + 1))
        elif line != "---" or self.open_marker is not None:
            raise _UnsureError

    def _skip_to(self, closer: str) -> tuple[int, str]:
        """The next line that holds `closer`, with its row."""
        for row, line in self.rows:
            if closer in line:
                return row, line
        raise _UnsureError
