"""The flat view of Markdown's structure that every format is read into, and an edit of its rows."""

import re
from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

BULLET_SIGNS = "•◦▪●"  # what a word processor or a notes app puts before an item
_MARKER = re.compile(rf"\s*(?:[-*+{BULLET_SIGNS}]|\d{{1,9}}[.)])(?:\s+|$|(?=\[[ xX]\] ))")


class BlockKind(Enum):
    HEADING = "heading"
    ITEM = "item"
    PARAGRAPH = "paragraph"
    CODE = "code"
    HTML = "html"


class Block(NamedTuple):
    """The rows `start` up to `end`, counted from 0, inside `depth` list items.

    An item is its marker and its first paragraph; what else it holds follows as deeper blocks.
    `text` is on one line, without the marker. Only a heading has a `level`.
    """

    kind: BlockKind
    start: int
    end: int
    text: str = ""
    depth: int = 0
    level: int = 0


class Edit(NamedTuple):
    """Put `lines` in place of the rows `start` up to `end`, counted from 0."""

    start: int
    end: int
    lines: Sequence[str] = ()


def marker_in(line: str) -> str:
    """A line's bullet or number, with the indentation before it and the space after. Empty if it has none."""
    marker = _MARKER.match(line)
    return marker[0] if marker else ""
