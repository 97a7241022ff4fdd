"""Markdown's structure according to markdown-it-py, which is the authority."""

from collections.abc import Sequence
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from bookend_lint.core.errors import LimitError
from bookend_lint.markdown.blocks import Block, BlockKind

MAX_NESTING = 100  # a quote is one level, a list two
MAX_BLOCKS = 200_000
_VERBATIM = {"fence": BlockKind.CODE, "code_block": BlockKind.CODE, "html_block": BlockKind.HTML}


@cache
def _parser() -> MarkdownIt:
    # Inline tokens carry no position, and a link definition is a line of memory like any other.
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING + 2})
    parser.block.ruler.before("code", "limits", _keep_to_limits, {"alt": ["blockquote"]})
    return parser.disable(["inline", "reference", "text_join"])


def _keep_to_limits(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    """A rule that matches nothing, tried wherever a block may start, so that a refusal comes early.

    The parser reads ahead from each quote to the next blank line. That can be quadratic, so it counts too.
    """
    state.env["blocks"] += 1
    place = f"{state.env['path']}:{row + 1}"
    if state.level >= MAX_NESTING:
        raise LimitError(
            f"{place} nests quotes and lists past the limit of {MAX_NESTING} levels. "
            "Flatten it, or put it in a code block."
        )
    if state.env["blocks"] > MAX_BLOCKS:
        raise LimitError(
            f"{place} is past the limit of {MAX_BLOCKS:,} quotes, items and paragraphs to try. "
            "Split the file, or put pasted text in a code block."
        )
    return False


def parse(lines: Sequence[str], path: str) -> list[Block]:
    """The blocks of any Markdown. Raises LimitError, which names `path`, if it is too deep or long."""
    blocks: list[Block] = []
    depth = 0
    tokens = _parser().parse("\n".join(lines) + "\n", {"path": path, "blocks": 0})
    for position, token in enumerate(tokens):
        start, end = token.map or (0, 0)
        if token.type == "list_item_open":
            blocks.append(Block(BlockKind.ITEM, start, start + 1, depth=depth))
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
                blocks.append(Block(BlockKind.HEADING, start, end, text, level=int(token.tag[1])))
            else:
                blocks.append(Block(BlockKind.PARAGRAPH, start, end, text, depth))
    return blocks
