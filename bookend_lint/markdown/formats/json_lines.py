"""A log with a JSON record on each line, as nanobot keeps it."""

import json

from bookend_lint.core.payload import Payload
from bookend_lint.markdown.blocks import Block, BlockKind
from bookend_lint.markdown.document import Document
from bookend_lint.markdown.formats import Format

_RECORDS_KEPT = 1_000  # at least, when nanobot drops the oldest


class JsonLines(Format):
    is_markdown = False

    def read(self, document: Document) -> list[Block]:
        """Each record is worded as in a Markdown log. A broken one is taken as it is."""
        blocks = []
        for row, line in enumerate(document.lines):
            if line.strip():
                text = " ".join(_record_text(line).split())
                blocks.append(Block(BlockKind.PARAGRAPH, row, row + 1, text))
        return blocks

    def spelt(self, text: str) -> str:
        return json.dumps(text, ensure_ascii=False)[1:-1]

    def lines_of(self, document: Document, rows: slice) -> list[str]:
        return (Payload.parse("".join(document.lines[rows])) or Payload()).text("content").splitlines()

    def rows_trimmed(self, before: Document, after: Document) -> set[int]:
        if len(after.blocks) < _RECORDS_KEPT:
            return set()
        oldest = _number_of(after.lines[after.blocks[0].start])
        return {row for row, line in enumerate(before.lines) if 0 < _number_of(line) < oldest}


JSON_LINES = JsonLines()


def _number_of(line: str) -> float:
    return (Payload.parse(line) or Payload()).number("cursor")


def _record_text(line: str) -> str:
    try:
        record = json.loads(line)
        text = f"[{record['timestamp']}] {record['content']}"
    except (ValueError, KeyError, TypeError, RecursionError):
        return line
    return text.encode(errors="replace").decode()  # JSON can spell half of a surrogate pair
