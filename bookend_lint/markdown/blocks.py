"""The flat view of Markdown's structure that both readers produce."""

from enum import Enum
from typing import NamedTuple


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
