"""Finding, adding and removing the items of a section, in the state or in MEMORY.md."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import TypeVar

from bookend_lint.core.errors import BookendError
from bookend_lint.text.wording import excerpt
from bookend_lint.text.words import words
from bookend_lint.workspace.blocks import HEADING, ITEM, Block
from bookend_lint.workspace.document import Document, Edit
from bookend_lint.workspace.entries import PLACEHOLDER, is_placeholder

_LISTED = 20
_Item = TypeVar("_Item")
_MARKER = re.compile(r"\s*(?:[-*+]|\d+[.)])\s+")


def choose(
    name: str, among: Sequence[_Item], text_of: Callable[[_Item], str], what: str, where: str
) -> _Item:
    """The one item that a name means: its whole text, or else a part of it."""
    wanted = " ".join(words(name))
    texts = [" ".join(words(text_of(item))) for item in among]
    matching = [item for item, text in zip(among, texts, strict=True) if text == wanted]
    matching = matching or [
        item for item, text in zip(among, texts, strict=True) if wanted and f" {wanted}" in f" {text}"
    ]
    if len({text_of(item) for item in matching}) == 1:
        return matching[0]
    listing = "".join(f"\n  {excerpt(text_of(item), 100)}" for item in (matching or among)[:_LISTED])
    fault = f"matches {len(matching)} of them" if matching else "matches none"
    cure = f"Name one of these:{listing}" if listing else "There is none."
    raise BookendError(f'{what} in {where}: "{excerpt(name)}" {fault}, so nothing was written. {cure}')


def whole_text(document: Document, item: Block) -> str:
    """An item and all that is nested in it, on one line."""
    nested = (
        _MARKER.sub("; ", line, count=1) if _MARKER.match(line) else f" {line}"
        for line in document.lines[item.end : document.end_of(item)]
    )
    return " ".join((item.text + "".join(nested)).split())


def marker_of(document: Document, item: Block) -> str:
    """The item's bullet or number, with the space after it."""
    marker = _MARKER.match(document.lines[item.start] + " ")
    return marker[0] if marker else "- "


def add_item(document: Document, names: Sequence[str], text: str) -> Document:
    """Put an item after the last of its section, or in place of its placeholder. Adds a missing section."""
    section, end = document.section(names), len(document.lines)
    if section is None:
        gap = [""] if end and document.lines[-1].strip() else []
        return document.edited(
            [Edit(end, end, [*document.closing_lines(), *gap, f"## {names[0]}", "", f"- {text}"])]
        )
    own = list(takewhile(lambda block: block.kind != HEADING, section.blocks))
    if last := next((block for block in reversed(own) if block.kind == ITEM and not block.depth), None):
        line = marker_of(document, last) + text
        row = document.end_of(last)
        is_stand_in = is_placeholder(last.text) and row == last.end
        return document.edited([Edit(last.start if is_stand_in else row, row, [line])])
    stand_in = next((block for block in own if block.text and is_placeholder(block.text)), None)
    if stand_in:
        return document.edited([Edit(stand_in.start, stand_in.end, [f"- {text}"])])
    row = own[-1].end if own else section.heading.end
    closing = document.closing_lines() if row == end else []
    gap = [""] if row < end and document.lines[row].strip() else []
    return document.edited([Edit(row, row, [*closing, "", f"- {text}", *gap])])


def change_item(document: Document, item: Block, text: str) -> Document:
    """Rewrite an item's own words. Its marker, and what is nested in it, stay."""
    return document.edited([Edit(item.start, item.end, [marker_of(document, item) + text])])


def remove_items(document: Document, unwanted: Sequence[Block]) -> Document:
    """A section that loses all it has gets a placeholder, so that it keeps its shape."""
    gone = {row for item in unwanted for row in range(item.start, document.end_of(item))}
    kept = [block for block in document.blocks if block.start not in gone]
    edits, gaps = [], set()
    for item in unwanted:
        gap = bisect_left(kept, item.start, key=lambda block: block.start)
        is_emptied = (
            gap and gap not in gaps and all(block.kind == HEADING for block in kept[gap - 1 : gap + 1])
        )
        edits.append(Edit(item.start, document.end_of(item), [PLACEHOLDER] if is_emptied else []))
        gaps.add(gap)
    return document.edited(edits)
