"""Markdown's structure according to markdown-it-py, which is the authority."""

from collections.abc import Sequence
from functools import cache

from markdown_it import MarkdownIt

from bookend_lint.core.errors import LimitError
from bookend_lint.workspace.blocks import CODE, HEADING, HTML, ITEM, PARAGRAPH, Block

MAX_NESTING = 100  # a quote is one level, a list two
_VERBATIM = {"fence": CODE, "code_block": CODE, "html_block": HTML}


@cache
def _parser() -> MarkdownIt:
    # Inline tokens carry no position, and a link definition is a line of memory like any other.
    return MarkdownIt("commonmark", {"maxNesting": MAX_NESTING + 2}).disable(
        ["inline", "reference", "text_join"]
    )


def parse(lines: Sequence[str], path: str) -> list[Block]:
    blocks: list[Block] = []
    depth = 0
    tokens = _parser().parse("\n".join(lines) + "\n")
    for position, token in enumerate(tokens):
        start, end = token.map or (0, 0)
        if token.level >= MAX_NESTING:
            raise LimitError(
                f"{path}:{start + 1} nests quotes and lists past the limit of {MAX_NESTING} levels. "
                "Flatten it, or put it in a code block."
            )
        if token.type == "list_item_open":
            blocks.append(Block(ITEM, start, start + 1, depth=depth))
            depth += 1
        elif token.type == "list_item_close":
            depth -= 1
        elif token.type in _VERBATIM:
            blocks.append(Block(_VERBATIM[token.type], start, end, depth=depth))
        elif token.type in ("heading_open", "paragraph_open"):
            text = " ".join(line.strip() for line in tokens[position + 1].content.split("\n"))
            if position and tokens[position - 1].type == "list_item_open":
                blocks[-1] = blocks[-1]._replace(end=end, text=text)
            elif token.type == "heading_open" and token.level == 0:
                blocks.append(Block(HEADING, start, end, text, level=int(token.tag[1])))
            else:
                blocks.append(Block(PARAGRAPH, start, end, text, depth))
    return blocks
