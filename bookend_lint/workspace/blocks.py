"""The flat view of Markdown's structure that both readers produce."""

from typing import NamedTuple

HEADING, ITEM, PARAGRAPH, CODE, HTML = "heading", "item", "paragraph", "code", "html"


class Block(NamedTuple):
    """The rows `start` up to `end`, counted from 0, inside `depth` list items.

    An item is its marker and its first paragraph; what else it holds follows as deeper blocks.
    `text` is on one line, without the marker. Only a heading has a `level`.
    """

    kind: str
    start: int
    end: int
    text: str = ""
    depth: int = 0
    level: int = 0
