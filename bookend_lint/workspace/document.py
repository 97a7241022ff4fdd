"""One Markdown file: parsed once, and edited by line so that every other byte stays."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from bookend_lint.core.errors import LimitError
from bookend_lint.text.encoding import decode, line_end, lines_with_ends, split_lines
from bookend_lint.text.words import fold, name_key
from bookend_lint.workspace import plain
from bookend_lint.workspace.blocks import CODE, HEADING, HTML, Block
from bookend_lint.workspace.layout import MemoryFile

MAX_LINES = 100_000
# The HTML blocks that a blank line does not end.
_RAW_HTML = {"<!--": "-->", "<?": "?>", "<![cdata[": "]]>", "<!": ">"}
_RAW_HTML |= {f"<{tag}": f"</{tag}>" for tag in ("pre", "script", "style", "textarea")}


class Edit(NamedTuple):
    """Put `lines` in place of the rows `start` up to `end`, counted from 0."""

    start: int
    end: int
    lines: Sequence[str] = ()


class Section(NamedTuple):
    """A heading and its `blocks`, subsections included, up to the row `end`."""

    heading: Block
    blocks: Sequence[Block]
    end: int


class Document:
    def __init__(self, file: MemoryFile, data: bytes) -> None:
        self.file, self.path, self.data = file, file.path, data
        self.text, self.encoding = decode(data)

    @cached_property
    def lines(self) -> list[str]:
        lines = split_lines(self.text)
        if len(lines) > MAX_LINES:
            raise LimitError(
                f"{self.path} has {len(lines):,} lines, and the limit is {MAX_LINES:,}. "
                "Split it, or list it under `exclude` in .bookend/config.yml."
            )
        return lines

    @cached_property
    def folded(self) -> str:
        """The text in lower case, for the quick test that spares a rule its real work."""
        return fold(self.text)

    @cached_property
    def body_start(self) -> int:
        """The first row after any front matter."""
        lines = self.lines
        if len(lines) > 2 and lines[0].rstrip() == "---" and re.match(r"[\w-]+:|---", lines[1]):
            return next((row + 1 for row in range(1, len(lines)) if lines[row].rstrip() in ("---", "...")), 0)
        return 0

    @cached_property
    def blocks(self) -> list[Block]:
        lines = [""] * self.body_start + self.lines[self.body_start :]
        if "\xa0" in self.text:  # a Mac types one after "#" when the Option key is still down
            lines = [re.sub(r"^(\s*(?:#+|[-*+>]))\xa0", r"\1 ", line) for line in lines]
        blocks = None if "\0" in self.text else plain.parse(lines)
        if blocks is None:
            from bookend_lint.workspace import markdown

            return markdown.parse(lines, self.path)
        return blocks

    @cached_property
    def headings(self) -> list[Block]:
        return [block for block in self.blocks if block.kind == HEADING]

    @cached_property
    def code_rows(self) -> frozenset[int]:
        return frozenset(
            row for block in self.blocks if block.kind == CODE for row in range(block.start, block.end)
        )

    def prose(self) -> Iterator[tuple[int, str]]:
        """Each line outside code blocks, with its row."""
        code = self.code_rows
        return ((row, line) for row, line in enumerate(self.lines) if row not in code)

    @cached_property
    def _line_ends(self) -> list[int]:
        return list(accumulate(map(len, lines_with_ends(self.text))))

    def row_at(self, offset: int) -> int:
        """The row that holds this character of the text."""
        return bisect_right(self._line_ends, offset)

    def section(self, names: Iterable[str]) -> Section | None:
        """The first section whose heading is one of these names, however it is decorated."""
        keys = set(map(name_key, names))
        heading = next((heading for heading in self.headings if name_key(heading.text) in keys), None)
        if heading is None:
            return None
        later = (
            other.start
            for other in self.headings
            if other.start > heading.start and other.level <= heading.level
        )
        end = next(later, len(self.lines))
        return Section(heading, [block for block in self.blocks if heading.start < block.start < end], end)

    def heading_over(self, row: int) -> Block | None:
        """The last heading above a row."""
        position = bisect_left(self.headings, row, key=lambda heading: heading.start)
        return self.headings[position - 1] if position else None

    def end_of(self, item: Block) -> int:
        """The row after a list item and all that is nested in it."""
        return self._ends_of_nesting.get((item.start, item.depth), item.end)

    @cached_property
    def _ends_of_nesting(self) -> dict[tuple[int, int], int]:
        ends, above = {}, list[Block]()
        for block in self.blocks:
            del above[block.depth :]
            for item in above:
                ends[item.start, item.depth] = block.end
            above.append(block)
        return ends

    def closing_lines(self) -> list[str]:
        """What must come before an addition at the end, if an open code block or comment would swallow it."""
        last = self.blocks[-1] if self.blocks else None
        if last is None or last.depth or last.end < len(self.lines):
            return []
        first, final = self.lines[last.start].strip(), self.lines[-1].strip()
        if last.kind == CODE and (fence := re.match(r" {0,3}(`{3,}|~{3,})", self.lines[last.start])):
            closed = last.end - last.start > 1 and final.startswith(fence[1]) and not final.strip(fence[1][0])
            return [] if closed else [fence[1]]
        if last.kind != HTML:
            return []
        for opener, closer in _RAW_HTML.items():
            if first.lower().startswith(opener):
                return [] if closer in final.lower() else [closer]
        return [""]

    def edited(self, edits: Iterable[Edit]) -> "Document":
        """A copy with these edits, which must not overlap. New lines get the file's encoding and line end."""
        old, newline = lines_with_ends(self.text), line_end(self.text)
        unended = bool(old) and not old[-1].endswith(("\n", "\r"))
        if unended:
            old[-1] += newline
        parts, position = [], 0
        for edit in sorted(edits, key=lambda edit: edit[:2]):
            parts += [*old[position : edit.start], *(line + newline for line in edit.lines)]
            position = max(position, edit.end)
        text = "".join(parts + old[position:])
        if unended and position < len(old) and text.endswith(old[-1]):
            text = text.removesuffix(newline)
        return Document(self.file, self.encoding.mark + self.encoding.encode(text))
