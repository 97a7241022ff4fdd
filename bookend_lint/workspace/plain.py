"""A quick reader for the plain Markdown that nearly all memory is written in.

It gives up on the first line that it is not sure of, and markdown-it-py takes over. A property
test holds the two equal.
"""

import re
from collections.abc import Sequence

from bookend_lint.workspace.blocks import CODE, HEADING, HTML, ITEM, PARAGRAPH, Block

# How a line may start if it is to be nothing but text.
_TEXT = r"(?:[^\s#>*+\-_=<`~\d]|\d+(?![\d.)])|\d+[.)]\S|\*\*?[^\s*]|_[^\s_]|`[^`]|~[^~]).*"
_LINE = re.compile(rf"( {{0,24}})([-*+] |[0-9]{{1,3}}[.)] |> |)({_TEXT})")
_HEADING = re.compile(rf"(#{{1,6}}) +({_TEXT}|[0-9].*)(?<![#\s])")
_FENCE = re.compile(r"```[^`]*")


def parse(lines: Sequence[str]) -> list[Block] | None:
    """The blocks, or None if the text needs the full parser."""
    blocks: list[Block] = []
    margins: list[int] = []  # the column at which the content of each open list item starts
    running = ""  # the marker of a paragraph that the next line could continue, "text" if it has none
    rows = enumerate(lines)
    for row, line in rows:
        if not line:
            running = ""
        elif match := _LINE.fullmatch(line):
            indent, marker, text = match.groups()
            if marker == "- " and not indent:  # nine lines in ten, and it ends whatever was open
                blocks.append(Block(ITEM, row, row + 1, text.rstrip(), 0, 0))
                margins, running = [2], marker
                continue
            if running and (not marker or (marker == running == "> " and not indent)):
                blocks[-1] = blocks[-1]._replace(end=row + 1, text=f"{blocks[-1].text} {text.rstrip()}")
                if row - blocks[-1].start > 100:
                    return None  # joining line by line would be quadratic
                continue
            column, depth = len(indent), len(margins)
            while margins and column < margins[-1]:
                margins.pop()
            if column and (column - (margins[-1] if margins else 0) > 3 or "> " in (marker, running)):
                return None
            if running and len(marker) > 2 and marker[:-2] != "1" and len(margins) == depth:
                return None  # only a list that starts at 1 interrupts a paragraph
            is_item = marker not in ("", "> ")
            blocks.append(Block(ITEM if is_item else PARAGRAPH, row, row + 1, text.rstrip(), len(margins)))
            if is_item:
                margins.append(column + len(marker))
            running = marker or "text"
        else:
            if match := _HEADING.fullmatch(line):
                blocks.append(Block(HEADING, row, row + 1, match[2], level=len(match[1])))
            elif _FENCE.fullmatch(line):
                end, closing = next(((end, later) for end, later in rows if "```" in later), (0, ""))
                if closing != "```":
                    return None
                blocks.append(Block(CODE, row, end + 1))
            elif line.startswith("<!--"):
                end = row if "-->" in line else next((end for end, later in rows if "-->" in later), -1)
                if end < 0:
                    return None
                blocks.append(Block(HTML, row, end + 1))
            elif line != "---" or running:
                return None
            margins.clear()
            running = ""
    return blocks
