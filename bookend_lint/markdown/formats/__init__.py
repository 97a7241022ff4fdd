"""How a file sets its entries apart. `Format` is Markdown, and each file here says how another differs."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import takewhile
from typing import TYPE_CHECKING

from bookend_lint.markdown import plain
from bookend_lint.markdown.blocks import BULLET_SIGNS, Block, BlockKind, Edit, marker_in
from bookend_lint.text.placeholders import PLACEHOLDER, is_placeholder

if TYPE_CHECKING:
    from bookend_lint.markdown.document import Document


class Format:
    is_markdown = True  # if not, it has no title, sections or bullets, and each block is one entry
    separator: Sequence[str] = ()  # the lines between two entries
    ends_its_last_line = True  # in the size that its host counts

    def __repr__(self) -> str:
        """The same in every process, since caches are keyed by the config's repr."""
        return type(self).__name__

    def read(self, document: Document) -> list[Block]:
        lines = [""] * document.body_start + document.lines[document.body_start :]
        if any(sign in document.text for sign in ("\xa0", "-[", *BULLET_SIGNS)):
            lines = list(map(_with_usual_marker, lines))
        blocks = None if "\0" in document.text else plain.parse(lines)
        if blocks is None:
            from bookend_lint.markdown import parser

            return parser.parse(lines, document.path)
        return blocks

    def spelt(self, text: str) -> str:
        """A piece of an entry's text as the file has it."""
        return text

    def is_record(self, block: Block) -> bool:
        """Whether the host wrote this block as one entry, whatever it looks like."""
        return not self.is_markdown

    def lines_of(self, document: Document, rows: slice) -> list[str]:
        """The lines of an entry's text, as its writer broke them."""
        return document.lines[rows]

    def rows_not_loaded(self, document: Document) -> set[int]:
        """The rows that its host takes out before it measures the file."""
        return set()

    def rows_trimmed(self, before: Document, after: Document) -> set[int]:
        """The rows of `before` that its host has let go by its own rule, so that they are no loss."""
        return set()

    def add(self, document: Document, names: Sequence[str], text: str, below: Sequence[str]) -> Document:
        """Put an item after the last of its section, or in place of its placeholder. Adds a missing section.

        With no `names`, the item goes to the end of the file.
        """
        section = document.section(names)
        end = len(document.lines)
        if section is None:
            return document.edited([Edit(end, end, [*_lead_at_end(document, names), f"- {text}", *below])])
        own_blocks = list(takewhile(lambda block: block.kind != BlockKind.HEADING, section.blocks))
        outermost = [block for block in own_blocks if block.kind == BlockKind.ITEM and not block.depth]
        if outermost:
            last = outermost[-1]
            row = document.end_of(last)
            start = last.start if _only_holds_a_place(document, last) else row
            return document.edited([Edit(start, row, [marker_of(document, last) + text, *below])])
        for block in own_blocks:
            if block.text and is_placeholder(block.text):
                return document.edited([Edit(block.start, block.end, [f"- {text}", *below])])
        row = own_blocks[-1].end if own_blocks else section.heading.end
        lines = ["", f"- {text}", *below]
        if row == end:
            lines = [*document.closing_lines(), *lines]
        elif document.lines[row].strip():
            lines.append("")
        return document.edited([Edit(row, row, lines)])

    def remove(self, document: Document, unwanted: Sequence[range], *, with_placeholder: bool) -> Document:
        """Remove items by their rows. A section that is left with nothing gets a placeholder."""
        gone = set[int]().union(*unwanted)
        kept = [block for block in document.blocks if block.start not in gone or block.end - 1 not in gone]
        edits = []
        gaps_seen = set()
        for rows in sorted(unwanted, key=lambda rows: rows.start):
            gap = bisect_left(kept, rows.start, key=lambda block: block.start)
            between_headings = gap > 0 and all(
                block.kind == BlockKind.HEADING for block in kept[gap - 1 : gap + 1]
            )
            needs_placeholder = with_placeholder and between_headings and gap not in gaps_seen
            edits.append(Edit(rows.start, rows.stop, [PLACEHOLDER] if needs_placeholder else []))
            gaps_seen.add(gap)
        return document.edited(edits)


MARKDOWN = Format()


def paragraph(lines: Sequence[str], start: int, end: int) -> Block:
    """The block of these rows, for a format that finds its entries by itself."""
    text = " ".join(line.strip() for line in lines[start:end] if line.strip())
    return Block(BlockKind.PARAGRAPH, start, end, text)


def marker_of(document: Document, item: Block) -> str:
    """The item's bullet or number, with the space after it."""
    marker = marker_in(document.lines[item.start]) or "-"
    return marker if marker[-1].isspace() else f"{marker} "


def _only_holds_a_place(document: Document, item: Block) -> bool:
    """Whether an item is a placeholder with nothing nested in it, not even on its own line: "- > quote"."""
    if not is_placeholder(item.text):
        return False
    return not any(
        block.depth and item.start <= block.start < document.end_of(item) for block in document.blocks
    )


def _lead_at_end(document: Document, names: Sequence[str]) -> list[str]:
    """What comes before a new item at the end of a file: any new heading, and the blank lines around it."""
    lead = document.closing_lines()
    last = document.blocks[-1] if document.blocks else None
    continues_a_list = not names and last is not None and (last.kind == BlockKind.ITEM or last.depth > 0)
    if document.lines and document.lines[-1].strip() and not continues_a_list:
        lead.append("")
    if names:
        lead += [f"## {names[0]}", ""]
    return lead


def _with_usual_marker(line: str) -> str:
    """The line with the marker that its writer meant, where Markdown would not know it as it was typed."""
    # A Mac types a no-break space after "#" when the Option key is still down.
    line = re.sub(r"^(\s*(?:#+|[-*+>]))\xa0", r"\1 ", line)
    line = re.sub(rf"^(\s*)[{BULLET_SIGNS}]\s", r"\1- ", line)
    return re.sub(r"^(\s*)-(?=\[[ xX]\] )", r"\1- ", line)
