"""Markdown in which a stamp such as "[2031-04-09 10:00]" starts an entry."""

import re
from itertools import pairwise

from bookend_lint.markdown.blocks import Block, BlockKind
from bookend_lint.markdown.document import Document
from bookend_lint.markdown.formats import Format, paragraph

_DAY = r"(?P<day>\d{4}-\d\d-\d\d)"
_TIME = r"(?:[ T](?P<time>\d\d?:\d\d))?"
_SECONDS_OR_END_OF_SPAN = r"[^\]\n]{0,60}"
# What starts an entry of a log: "[2031-04-09 10:00] " or "[2031-04-09 14:00:05] - ".
LOG_STAMP = re.compile(rf"\[{_DAY}{_TIME}{_SECONDS_OR_END_OF_SPAN}\](?!\()\s*(?:[-–—:]\s+)?")


class Stamped(Format):
    separator = ("",)  # a host that appends to its log counts on this blank line

    def read(self, document: Document) -> list[Block]:
        """A line with a stamp starts a new block even without a blank line."""
        lines = document.lines
        blocks = []
        for block in super().read(document):
            starts = [row for row in range(block.start + 1, block.end) if LOG_STAMP.match(lines[row])]
            if not starts or block.kind not in (BlockKind.PARAGRAPH, BlockKind.ITEM):
                blocks.append(block)
                continue
            first_text, _, _ = block.text.partition(f" {lines[starts[0]].strip()}")
            blocks.append(block._replace(end=starts[0], text=first_text))
            blocks += [paragraph(lines, start, end) for start, end in pairwise([*starts, block.end])]
        return blocks

    def is_record(self, block: Block) -> bool:
        return bool(LOG_STAMP.match(block.text))


STAMPED = Stamped()
