"""Weaving an old version's lost blocks into the new one. It only ever inserts.

Blocks that both versions have are anchors. A lost block goes after the anchor that it followed, so
old text comes before the new text that replaced it, unless their times say otherwise.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bookend_lint.text.hidden import without_hidden
from bookend_lint.text.loss import SURVIVES, Haystack
from bookend_lint.text.words import words
from bookend_lint.workspace.blocks import CODE, HEADING, HTML, ITEM, Block
from bookend_lint.workspace.document import Document, Edit
from bookend_lint.workspace.entries import is_placeholder, read_entry
from bookend_lint.workspace.losses.loss import Loss


class _Piece(NamedTuple):
    """Rows of the old version, and the block of the new one that they go in front of."""

    block: Block
    rows: Sequence[int]
    slot: int


def weave(loss: Loss, current: Document) -> Document:
    old, lines = loss.before, [without_hidden(line) for line in loss.lines]
    if not current.text.strip():
        elsewhere = (loss.settled & loss.entries) - old.code_rows
        kept = [line for row, line in enumerate(lines) if row not in elsewhere]
        return current.edited([Edit(0, len(current.lines), kept)])
    by_slot: dict[int, list[_Piece]] = {}
    for piece in _place(old, current, _rows_to_bring(loss, current)):
        by_slot.setdefault(piece.slot, []).append(piece)
    return current.edited(_insertion(old, lines, current, pieces) for pieces in by_slot.values())


def _key(block: Block) -> tuple[object, ...]:
    return block.kind == HEADING, *words(block.text)


def _rows_to_bring(loss: Loss, current: Document) -> dict[Block, list[int]]:
    """The lost rows, with those around them that no single line of the new version stands for."""
    present = {tuple(words(line)) for line in current.lines}
    twins = Haystack(([line] for line in current.lines), loss.judged.values())

    def is_missing(row: int) -> bool:
        if row in loss.settled or is_placeholder(loss.lines[row]) or tuple(words(loss.lines[row])) in present:
            return False
        return row in loss.lost or not (
            loss.journalled or (row in loss.judged and twins.holds(loss.judged[row], SURVIVES))
        )

    found = {}
    for block in loss.before.blocks:
        rows = range(block.start, block.end)
        if missing := list(filter(is_missing, rows)):
            # Part of a code block or a heading would not be one, and table rows need their header.
            header = rows[:2] if block.text.startswith("|") else ()
            found[block] = list(rows) if block.kind in (CODE, HTML, HEADING) else sorted({*header, *missing})
    return found


def _anchors(old: Document, current: Document, brought: dict[Block, list[int]]) -> dict[Block, int]:
    """For the old blocks that stand once in each version and in the same order, their new position."""
    times = Counter(map(_key, (*old.blocks, *current.blocks)))
    positions = {_key(block): position for position, block in enumerate(current.blocks) if block.text}
    anchors, last = {}, -1
    for block in old.blocks:
        if block not in brought and times[_key(block)] == 2 and positions.get(_key(block), -1) > last:
            anchors[block] = last = positions[_key(block)]
    return anchors


def _place(old: Document, current: Document, brought: dict[Block, list[int]]) -> Iterator[_Piece]:
    anchors, blocks = _anchors(old, current, brought), current.blocks
    stops, has_title = set(anchors.values()), bool(blocks) and blocks[0].level == 1
    slot, under_own_heading = int(has_title), False
    waiting: list[Block] = []  # headings that come along only if something under them does
    for block in old.blocks:
        if block.kind == HEADING:
            waiting = [heading for heading in waiting if heading.level < block.level]
        if block in anchors:
            slot, under_own_heading, waiting = max(slot, anchors[block] + 1), False, []
        elif block in brought:
            for one in (*waiting, block):
                while (
                    slot < len(blocks)
                    and slot not in stops
                    and not under_own_heading
                    and _comes_first(blocks[slot], one, slot)
                ):
                    slot += 1
                under_own_heading = under_own_heading or one.level > 1
                yield _Piece(one, brought.get(one, range(one.start, one.end)), slot)
            waiting = []
        elif block.kind == HEADING and not (has_title and block.level == 1):
            waiting.append(block)


def _comes_first(new: Block, old: Block, slot: int) -> bool:
    """Whether a block of the new version stays above an old one."""
    if new.depth > old.depth:
        return True
    if old.kind == HEADING:
        # Or it would end up under a heading that was never its own. A title is everything's heading.
        return new.kind != HEADING and (old.level > 1 or slot > 0)
    return new.kind == old.kind == ITEM and "" < read_entry(new).time < read_entry(old).time


def _insertion(old: Document, lines: Sequence[str], current: Document, pieces: Sequence[_Piece]) -> Edit:
    slot = pieces[0].slot
    above = current.blocks[slot - 1] if slot else None
    below = current.blocks[slot] if slot < len(current.blocks) else None
    row = above.end if above else current.body_start
    text = current.closing_lines() if row == len(current.lines) else []
    previous, previous_end = above, None
    for block, rows, _ in pieces:
        if previous_end is not None and _next_start(old, previous_end) == block.start:
            text += lines[previous_end : block.start]
        elif previous and not _same_list(previous, block):
            text.append("")
        text += (lines[row] for row in rows)
        previous, previous_end = block, block.end
    if previous_end == len(old.lines):
        text += filter(None, old.closing_lines())
    if below and previous and _same_list(previous, below) and not (above and _same_list(above, below)):
        # Join the list below, and keep the blank line that is there as the one above.
        return Edit(below.start, below.start, text[text[:1] == [""] and below.start > row :])
    needs_gap = below and previous and below.start == row and not _same_list(previous, below)
    return Edit(row, row, [*text, ""] if needs_gap else text)


def _next_start(document: Document, row: int) -> int | None:
    position = bisect_left(document.blocks, row, key=lambda block: block.start)
    return document.blocks[position].start if position < len(document.blocks) else None


def _same_list(above: Block, below: Block) -> bool:
    return below.kind == ITEM and (above.kind == ITEM or above.depth > 0)
