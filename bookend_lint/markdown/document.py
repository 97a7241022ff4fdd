"""One Markdown file: parsed once, and edited by line so that every other byte stays."""

import re
from bisect import bisect_left, bisect_right
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from bookend_lint.core.errors import BookendError, LimitError
from bookend_lint.markdown.blocks import Block, BlockKind, Edit
from bookend_lint.markdown.roles import MemoryFile
from bookend_lint.text.encoding import (
    FOREIGN_END_CURE,
    decode,
    encode,
    has_foreign_end,
    line_end,
    lines_with_ends,
    split_lines,
)
from bookend_lint.text.words import fold, name_key

MAX_LINES = 100_000
# The HTML blocks that a blank line does not end, and what does.
_RAW_HTML = {"<!--": "-->", "<?": "?>", "<![cdata[": "]]>", "<!": ">"}
_RAW_HTML |= {f"<{tag}": f"</{tag}>" for tag in ("pre", "script", "style", "textarea")}


class Section(NamedTuple):
    """A heading and its `blocks`, subsections included, up to the row `end`."""

    heading: Block
    blocks: Sequence[Block]
    end: int


class Document:
    """A file's bytes, and views of them that are worked out on first use. An edit makes a new one."""

    def __init__(self, file: MemoryFile, data: bytes) -> None:
        self.file, self.path, self.data = file, file.path, data
        self.text = decode(data)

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
        """The text in lower case, so that a rule can quickly rule a file out."""
        return fold(self.text)

    @cached_property
    def body_start(self) -> int:
        """The first row after any front matter."""
        lines = self.lines
        if len(lines) > 2 and lines[0].rstrip() == "---" and re.match(r"[\w-]+:|---", lines[1]):
            for row in range(1, len(lines)):
                if lines[row].rstrip() in ("---", "..."):
                    return row + 1
        return 0

    @cached_property
    def blocks(self) -> list[Block]:
        return self.file.format.read(self)

    @cached_property
    def headings(self) -> list[Block]:
        return [block for block in self.blocks if block.kind == BlockKind.HEADING]

    @cached_property
    def code_rows(self) -> frozenset[int]:
        code = [block for block in self.blocks if block.kind == BlockKind.CODE]
        return frozenset(row for block in code for row in range(block.start, block.end))

    def is_comment(self, block: Block) -> bool:
        return block.kind == BlockKind.HTML and self.lines[block.start].lstrip("-*+> \t").startswith("<!--")

    def prose(self) -> Iterator[tuple[int, str]]:
        """Each line outside code blocks, with its row."""
        code = self.code_rows
        return ((row, line) for row, line in enumerate(self.lines) if row not in code)

    def prose_at(self, offsets: Iterable[int]) -> list[tuple[int, str]]:
        """The same, but only the lines that hold one of these characters of the text."""
        rows = sorted(set(map(self.row_at, offsets)))
        return [(row, self.lines[row]) for row in rows if row not in self.code_rows]

    @cached_property
    def _line_ends(self) -> list[int]:
        return list(accumulate(map(len, lines_with_ends(self.text))))

    def row_at(self, offset: int) -> int:
        """The row that holds this character of the text."""
        return bisect_right(self._line_ends, offset)

    def section(self, names: Iterable[str]) -> Section | None:
        """The first section whose heading is one of these names, however it is decorated."""
        keys = set(map(name_key, names))
        for heading in self.headings:
            if name_key(heading.text) in keys:
                end = self._end_of_section(heading)
                blocks = [block for block in self.blocks if heading.start < block.start < end]
                return Section(heading, blocks, end)
        return None

    def _end_of_section(self, heading: Block) -> int:
        for other in self.headings:
            if other.start > heading.start and other.level <= heading.level:
                return other.start
        return len(self.lines)

    def heading_over(self, row: int) -> Block | None:
        """The last heading above a row."""
        position = bisect_left(self.headings, row, key=lambda heading: heading.start)
        return self.headings[position - 1] if position else None

    def end_of(self, item: Block) -> int:
        """The row after a list item and all that is nested in it, or after a heading and all under it."""
        if item.kind == BlockKind.HEADING:
            return self._end_of_section(item)
        return self._ends_of_nesting.get((item.start, item.depth), item.end)

    @cached_property
    def _ends_of_nesting(self) -> dict[tuple[int, int], int]:
        ends = {}
        open_items: list[Block] = []
        for block in self.blocks:
            del open_items[block.depth :]
            for item in open_items:
                ends[item.start, item.depth] = block.end
            open_items.append(block)
        return ends

    def closing_lines(self) -> list[str]:
        """What must come before an addition at the end, if an open code block or comment would swallow it."""
        if not self.blocks:
            return []
        last = self.blocks[-1]
        if last.depth or last.end < len(self.lines):
            return []
        if last.kind == BlockKind.CODE:
            return _closing_fence(self.lines[last.start :])
        if last.kind == BlockKind.HTML:
            return _closing_html(self.lines[last.start :])
        return []

    def edited(self, edits: Iterable[Edit]) -> "Document":
        """A copy with these edits, which must not overlap. New lines get the file's line end."""
        old, newline = lines_with_ends(self.text), line_end(self.text)
        lacks_final_newline = bool(old) and not old[-1].endswith(("\n", "\r"))
        if lacks_final_newline:
            old[-1] += newline
        new: list[str] = []
        position = 0
        for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
            new += old[position : edit.start]
            new += [line + newline for line in edit.lines]
            position = max(position, edit.end)
        text = "".join(new + old[position:])
        if lacks_final_newline and position < len(old):
            text = text.removesuffix(newline)
        return self.with_text(text)

    def with_text(self, text: str) -> "Document":
        """The same file, holding this text. UTF-8's byte-order mark stays, since some editors need it."""
        if text == self.text:
            return self
        if has_foreign_end(self.data):  # saving it as UTF-8 would garble that end for good
            raise BookendError(
                f"{self.path} is UTF-16, and its end is not, so nothing was written. {FOREIGN_END_CURE}"
            )
        mark = BOM_UTF8 if self.data.startswith(BOM_UTF8) else b""
        return Document(self.file, mark + encode(text))


def _closing_fence(code: Sequence[str]) -> list[str]:
    """The line that a code block lacks, if its fence is still open."""
    opening = re.match(r" {0,3}(`{3,}|~{3,})", code[0])
    if not opening:
        return []
    fence, last_line = opening[1], code[-1].strip()
    is_closed = len(code) > 1 and last_line.startswith(fence) and not last_line.strip(fence)
    return [] if is_closed else [fence]


def _closing_html(html: Sequence[str]) -> list[str]:
    """The line that ends an HTML block, if it is still open."""
    for opener, closer in _RAW_HTML.items():
        if html[0].strip().lower().startswith(opener):
            return [] if closer in html[-1].lower() else [closer]
    return [""]
