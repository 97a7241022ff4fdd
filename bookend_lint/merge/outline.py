"""A Markdown file as a tree: sections hold entries, and an entry holds what is nested in it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from bookend_lint.markdown import Block, BlockKind, Document
from bookend_lint.text.encoding import lines_with_ends
from bookend_lint.text.placeholders import PLACEHOLDER

_RANK_OF_ENTRIES = 7  # below the six levels of heading


@dataclass
class Node:
    """A heading, an item, a block of code or HTML, or one line of a paragraph. Lines keep their ends."""

    block: Block
    lines: list[str]
    gap: list[str] = field(default_factory=list)  # the blank lines before it
    children: list["Node"] = field(default_factory=list)

    @property
    def is_heading(self) -> bool:
        return self.block.kind == BlockKind.HEADING

    @property
    def is_item(self) -> bool:
        return self.block.kind == BlockKind.ITEM

    @property
    def is_prose(self) -> bool:
        return self.block.kind == BlockKind.PARAGRAPH

    @property
    def goes_on(self) -> bool:
        """Whether it goes on from the prose above it, as a list after its lead-in or a table's row does."""
        return self.is_item or (self.is_prose and not self.gap)

    @property
    def is_front_matter(self) -> bool:
        return self.block.kind == BlockKind.CODE and self.block.start == 0 and self.lines[0].startswith("---")

    @property
    def is_placeholder(self) -> bool:
        """Whether it is the item that Bookend puts in an empty list, which a merge may drop."""
        return self.own_text.strip() in (PLACEHOLDER, "-") and self.is_item and not self.children

    @property
    def rank(self) -> int:
        """A node holds the nodes of higher rank that follow it."""
        return self.block.level if self.is_heading else _RANK_OF_ENTRIES + self.block.depth

    @cached_property
    def own_text(self) -> str:
        """Its own lines, for comparing: line ends do not count."""
        return "\n".join(line.rstrip("\r\n") for line in self.lines)

    @property
    def text(self) -> str:
        """The same, with all that it holds."""
        return "\n".join([self.own_text, *(child.text for child in self.children)])

    def all_lines(self) -> Iterator[str]:
        """Its lines as they are written, with all that it holds but without its own gap."""
        yield from self.lines
        for child in self.children:
            yield from child.gap
            yield from child.all_lines()

    def walk(self) -> Iterator["Node"]:
        """The node and all that it holds."""
        yield self
        for child in self.children:
            yield from child.walk()

    def remove(self, is_unwanted: Callable[["Node"], bool]) -> int:
        """Take the unwanted nodes out at any depth, and count them. What is nested in one stays."""
        removed = 0
        kept: list[Node] = []
        for child in self.children:
            removed += child.remove(is_unwanted)
            if is_unwanted(child):
                removed += 1
                kept += child.children
            else:
                kept.append(child)
        if kept:
            kept[0].gap = self.children[0].gap
        self.children = kept
        return removed


def read_outline(document: Document) -> Node:
    """The root of a file's tree. Its `all_lines` are the file, up to any blank lines at the end."""
    lines = lines_with_ends(document.text)
    root = Node(Block(BlockKind.HEADING, 0, 0), [])
    open_nodes = [root]
    row = 0
    for block in _pieces(document):
        node = Node(block, lines[block.start : block.end], gap=lines[row : block.start])
        while open_nodes[-1].rank >= node.rank:
            open_nodes.pop()
        open_nodes[-1].children.append(node)
        if node.is_heading or node.is_item:
            open_nodes.append(node)
        row = block.end
    return root


def _pieces(document: Document) -> Iterator[Block]:
    """Blocks that cover each line of text once. A paragraph or table gives one for each of its lines."""
    if not document.file.format.is_markdown:
        yield from document.blocks  # the separators between them count as gaps
        return
    starting_at: dict[int, Block] = {}
    for block in document.blocks:
        starting_at.setdefault(block.start, block)
    if document.body_start:
        starting_at[0] = Block(BlockKind.CODE, 0, document.body_start)

    next_row = depth = 0
    for row, line in enumerate(document.lines):
        if row < next_row or not line.strip():
            continue
        piece = starting_at.get(row)
        if piece:
            depth = piece.depth
        elif not line.startswith((" ", "\t")):
            depth = 0
        if piece is None or piece.kind == BlockKind.PARAGRAPH:
            piece = Block(BlockKind.PARAGRAPH, row, row + 1, line.strip(), depth)
        yield piece
        next_row = piece.end
