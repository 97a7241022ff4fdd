"""Adding, changing and removing the items of a section, in a file that is edited in place."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.facts.entries import read_line
from bookend_lint.facts.fact import Fact
from bookend_lint.markdown.blocks import Block, BlockKind
from bookend_lint.markdown.document import Document, Edit
from bookend_lint.markdown.records import SEPARATOR
from bookend_lint.markdown.roles import Format
from bookend_lint.text.credentials import mask
from bookend_lint.text.placeholders import PLACEHOLDER, is_placeholder


class Moved(NamedTuple):
    """An item on its way to another file: the text after its bullet, and the lines under that."""

    text: str
    below: Sequence[str] = ()


def skeleton(document: Document, title: str, sections: Iterable[Sequence[str]]) -> Document:
    """The document itself or, if it is blank, one with a title and empty sections."""
    if document.text.strip() or document.file.format is Format.SEPARATED:
        return document
    lines = [f"# {title}"]
    for names in sections:
        lines += ["", f"## {names[0]}", "", PLACEHOLDER]
    return document.edited([Edit(0, len(document.lines), lines)])


def whole_text(document: Document, item: Block) -> str:
    """An item and all that is nested in it, on one line, for showing. Use `take` to move one."""
    text = item.text
    for line in document.lines[item.end : document.end_of(item)]:
        marker = read_line(line).marker
        text += f"; {line[len(marker) :]}" if marker else f" {line}"
    return " ".join(text.split())


def rows_of(document: Document, fact: Fact) -> range:
    """The rows of a fact that was read from this document, and of all that is nested in it."""
    return range(fact.row, document.end_of(fact.block) if fact.is_whole_block else fact.end)


def take(document: Document, rows: range) -> Moved:
    """The rows of an item, with only a vendor's credential masked. Refuses text that cannot be decoded."""
    text = "\n".join(document.lines[rows.start : rows.stop])
    if re.search("[\0\ud800-\udfff]", text):
        raise BookendError(
            f"{document.path}:{rows.start + 1} is not UTF-8, and moving it would spoil it, "
            "so nothing was written. Open the file in its own encoding and save it as UTF-8."
        )
    first, *below = mask(text, verbatim=True).split("\n")
    indentation = first[: len(first) - len(first.lstrip())]
    below = [line.removeprefix(indentation) for line in below]
    # A separated entry has no bullet, so a "1." at its start is one of its words.
    marker = "" if document.file.format is Format.SEPARATED else read_line(first).marker
    return Moved(first.removeprefix(marker).strip(), below)


def marker_of(document: Document, item: Block) -> str:
    """The item's bullet or number, with the space after it."""
    marker = read_line(document.lines[item.start]).marker or "-"
    return marker if marker[-1].isspace() else f"{marker} "


def add_item(document: Document, names: Sequence[str], text: str, below: Sequence[str] = ()) -> Document:
    """Put an item after the last of its section, or in place of its placeholder. Adds a missing section.

    With no `names`, the item goes to the end of the file.
    """
    if document.file.format is Format.SEPARATED:
        return _add_separated(document, [text, *below])
    section = document.section(names)
    end = len(document.lines)
    if section is None:
        return document.edited([Edit(end, end, [*_lead_at_end(document, names), f"- {text}", *below])])
    own_blocks = list(takewhile(lambda block: block.kind != BlockKind.HEADING, section.blocks))
    outermost = [block for block in own_blocks if block.kind == BlockKind.ITEM and not block.depth]
    if outermost:
        last = outermost[-1]
        row = document.end_of(last)
        start = last.start if _only_holds_a_place(document, last) else row
        return document.edited([Edit(start, row, [marker_of(document, last) + text, *below])])
    for block in own_blocks:
        if block.text and is_placeholder(block.text):
            return document.edited([Edit(block.start, block.end, [f"- {text}", *below])])
    row = own_blocks[-1].end if own_blocks else section.heading.end
    lines = ["", f"- {text}", *below]
    if row == end:
        lines = [*document.closing_lines(), *lines]
    elif document.lines[row].strip():
        lines.append("")
    return document.edited([Edit(row, row, lines)])


def change_item(document: Document, item: Block, text: str) -> Document:
    """Rewrite an item's own words. Its marker, and what is nested in it, stay."""
    return document.edited([Edit(item.start, item.end, [marker_of(document, item) + text])])


def remove_rows(document: Document, unwanted: Sequence[range], *, with_placeholder: bool = True) -> Document:
    """Remove items by their rows. A section that is left with nothing gets a placeholder."""
    if not unwanted:
        return document
    gone = set[int]().union(*unwanted)
    if document.file.format is Format.SEPARATED:
        return _remove_separated(document, gone)
    kept = [block for block in document.blocks if block.start not in gone or block.end - 1 not in gone]
    edits = []
    gaps_seen = set()
    for rows in sorted(unwanted, key=lambda rows: rows.start):
        gap = bisect_left(kept, rows.start, key=lambda block: block.start)
        between_headings = gap > 0 and all(
            block.kind == BlockKind.HEADING for block in kept[gap - 1 : gap + 1]
        )
        needs_placeholder = with_placeholder and between_headings and gap not in gaps_seen
        edits.append(Edit(rows.start, rows.stop, [PLACEHOLDER] if needs_placeholder else []))
        gaps_seen.add(gap)
    return document.edited(edits)


def _only_holds_a_place(document: Document, item: Block) -> bool:
    """Whether an item is a placeholder with nothing nested in it, not even on its own line: "- > quote"."""
    if not is_placeholder(item.text):
        return False
    return not any(
        block.depth and item.start <= block.start < document.end_of(item) for block in document.blocks
    )


def _add_separated(document: Document, lines: Sequence[str]) -> Document:
    """Add an entry at the end. The host splits at the exact separator, so no blank line goes next to it."""
    if SEPARATOR in lines:
        raise BookendError(f'"{SEPARATOR}" separates the entries of {document.path}, and cannot be one.')
    if not document.blocks:
        return document.edited([Edit(0, len(document.lines), lines)])
    return document.edited([Edit(document.blocks[-1].end, len(document.lines), [SEPARATOR, *lines])])


def _remove_separated(document: Document, gone: set[int]) -> Document:
    """Remove rows, and the separators that are left with nothing to separate."""
    kept: list[str] = []
    for block in document.blocks:
        lines = [document.lines[row] for row in range(block.start, block.end) if row not in gone]
        if lines and kept:
            kept.append(SEPARATOR)
        kept += lines
    return document.edited([Edit(0, len(document.lines), kept)])


def _lead_at_end(document: Document, names: Sequence[str]) -> list[str]:
    """What comes before a new item at the end of a file: any new heading, and the blank lines around it."""
    lead = document.closing_lines()
    last = document.blocks[-1] if document.blocks else None
    continues_a_list = not names and last is not None and (last.kind == BlockKind.ITEM or last.depth > 0)
    if document.lines and document.lines[-1].strip() and not continues_a_list:
        lead.append("")
    if names:
        lead += [f"## {names[0]}", ""]
    return lead


def with_box(document: Document, task: Fact, *, ticked: bool) -> Document:
    """Tick or untick a task, and give it a box if it has none."""
    box = "[x]" if ticked else "[ ]"
    if task.box is None:
        return change_item(document, task.block, f"{box} {task.after_box}")
    text = "\n".join(document.lines[task.row : task.end])
    lines = re.sub(r"\[[ xX]\]", box, text, count=1).split("\n")
    return document.edited([Edit(task.row, task.end, lines)])
