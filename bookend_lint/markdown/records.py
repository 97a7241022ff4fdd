"""The blocks of files that a host keeps in a form of its own: separated entries, or a log."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from bookend_lint.markdown.blocks import Block, BlockKind

SEPARATOR = "§"
_DAY = r"(?P<day>\d{4}-\d\d-\d\d)"
_TIME = r"(?:[ T](?P<time>\d\d?:\d\d))?"
_SECONDS_OR_END_OF_SPAN = r"[^\]\n]{0,60}"
# What starts an entry of a log: "[2031-04-09 10:00] " or "[2031-04-09 14:00:05] - ".
LOG_STAMP = re.compile(rf"\[{_DAY}{_TIME}{_SECONDS_OR_END_OF_SPAN}\](?!\()\s*(?:[-–—:]\s+)?")


def separated(lines: Sequence[str]) -> list[Block]:
    """A paragraph for all that is between two separators, whatever it looks like."""
    separators = [row for row, line in enumerate(lines) if line.strip() == SEPARATOR]
    blocks = []
    for above, below in pairwise([-1, *separators, len(lines)]):
        rows = [row for row in range(above + 1, below) if lines[row].strip()]
        if rows:
            blocks.append(_paragraph(lines, rows[0], rows[-1] + 1))
    return blocks


def json_lines(lines: Sequence[str]) -> list[Block]:
    """A paragraph for each record, worded as in a Markdown log. A broken record is taken as it is."""
    blocks = []
    for row, line in enumerate(lines):
        if line.strip():
            text = " ".join(_record_text(line).split())
            blocks.append(Block(BlockKind.PARAGRAPH, row, row + 1, text))
    return blocks


def split_at_stamps(blocks: Sequence[Block], lines: Sequence[str]) -> Iterator[Block]:
    """The same blocks, except that a line with a stamp starts a new one even without a blank line."""
    for block in blocks:
        starts = [row for row in range(block.start + 1, block.end) if LOG_STAMP.match(lines[row])]
        if not starts or block.kind not in (BlockKind.PARAGRAPH, BlockKind.ITEM):
            yield block
            continue
        first_text, _, _ = block.text.partition(f" {lines[starts[0]].strip()}")
        yield block._replace(end=starts[0], text=first_text)
        for start, end in pairwise([*starts, block.end]):
            yield _paragraph(lines, start, end)


def _paragraph(lines: Sequence[str], start: int, end: int) -> Block:
    text = " ".join(line.strip() for line in lines[start:end] if line.strip())
    return Block(BlockKind.PARAGRAPH, start, end, text)


def _record_text(line: str) -> str:
    try:
        record = json.loads(line)
        text = f"[{record['timestamp']}] {record['content']}"
    except (ValueError, KeyError, TypeError, RecursionError):
        return line
    return text.encode(errors="replace").decode()  # JSON can spell half of a surrogate pair
