"""Weaving an old version's lost blocks into the new one. It only ever inserts.

Blocks that both versions have are anchors. A lost block goes after the anchor that it followed, so
old text comes before the new text that replaced it, unless their times say otherwise.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from bookend_lint.facts import read_text
from bookend_lint.losses.loss import Loss
from bookend_lint.losses.wording import tokens
from bookend_lint.markdown import Block, BlockKind, Document, Edit
from bookend_lint.text.encoding import without_hidden
from bookend_lint.text.placeholders import is_placeholder

_INDIVISIBLE = (BlockKind.CODE, BlockKind.HTML, BlockKind.HEADING)
_TABLE_HEADER_ROWS = 2


class _Piece(NamedTuple):
    """Rows of the old version, and the position of the new version's block that they go in front of."""

    block: Block
    rows: Sequence[int]
    slot: int


def weave(loss: Loss, current: Document) -> Document:
    """The current file with the lost text put back."""
    old = loss.before.document
    lines = [without_hidden(line) for line in loss.before.lines]
    current = _with_blocks_mended(loss, lines, current)
    brought = _rows_to_bring(loss, current)
    if not current.text.strip():
        return current.edited([Edit(0, len(current.lines), _whole_file(loss, lines, brought))])
    by_slot = defaultdict(list)
    for piece in _place(old, current, brought):
        by_slot[piece.slot].append(piece)
    if not current.file.format.is_markdown:
        return current.edited(_record_insertion(lines, current, pieces) for pieces in by_slot.values())
    return current.edited(_insertion(old, lines, current, pieces) for pieces in by_slot.values())


def _with_blocks_mended(loss: Loss, lines: Sequence[str], current: Document) -> Document:
    """Put a line back beside its neighbours, if half of its entry, table or code is still there."""
    times, gone = Counter(current.lines), loss.lost | loss.extras
    row_now = {line: row for row, line in enumerate(current.lines) if times[line] == 1 and line.strip()}
    edits = []
    for block in loss.before.document.blocks:
        rows = range(block.start, block.end)
        left = [row for row in rows if lines[row] in row_now]
        if len(left) < len(rows) / 2:
            continue
        place = row_now[lines[left[0]]]
        for row in rows:
            if lines[row] in row_now:
                place = row_now[lines[row]] + 1
            elif row in gone and not times[lines[row]]:
                edits.append(Edit(place, place, [lines[row]]))
    return current.edited(edits) if edits else current


def _record_insertion(lines: Sequence[str], current: Document, pieces: Sequence[_Piece]) -> Edit:
    """In a file that is not Markdown, entries get their host's separator and no blank lines."""
    separator = current.file.format.separator
    inserted = []
    for piece in pieces:
        inserted += [*separator, *(lines[row] for row in piece.rows)]
    slot = pieces[0].slot
    if slot == 0:
        return Edit(0, 0, [*inserted[len(separator) :], *separator])
    row = current.blocks[slot - 1].end
    return Edit(row, row, inserted)


def _whole_file(loss: Loss, lines: Sequence[str], brought: Mapping[Block, Sequence[int]]) -> list[str]:
    """The old version, without the entries that moved or were meant to go."""
    left_out = set(loss.before.entries)
    for rows in brought.values():
        left_out.difference_update(rows)
    return [line for row, line in enumerate(lines) if row not in left_out]


def _rows_to_bring(loss: Loss, current: Document) -> dict[Block, list[int]]:
    """For each block that lost rows, those rows and the ones that they need to make sense."""
    present = {tuple(tokens(line)) for line in current.lines}
    missing = set()
    for row in loss.lost | loss.extras:
        line = loss.before.lines[row]
        if not is_placeholder(line) and tuple(tokens(line)) not in present:
            missing.add(row)

    brought = {}
    for block in loss.before.document.blocks:
        rows = range(block.start, block.end)
        if missing.isdisjoint(rows):
            continue
        if block.kind in _INDIVISIBLE:
            brought[block] = list(rows)
        elif block.text.startswith("|"):
            brought[block] = sorted(missing.intersection(rows).union(rows[:_TABLE_HEADER_ROWS]))
        else:
            brought[block] = sorted(missing.intersection(rows))
    return brought


def _key(block: Block) -> tuple[object, ...]:
    return block.kind == BlockKind.HEADING, *tokens(block.text)


def _anchors(old: Document, current: Document, brought: Mapping[Block, Sequence[int]]) -> dict[Block, int]:
    """The new position of each old block that both versions have once, and in the same order."""
    times = Counter(map(_key, (*old.blocks, *current.blocks)))
    positions = {_key(block): position for position, block in enumerate(current.blocks) if block.text}
    anchors = {}
    last = -1
    for block in old.blocks:
        position = positions.get(_key(block), -1)
        if block not in brought and times[_key(block)] == 2 and position > last:
            anchors[block] = position
            last = position
    return anchors


def _place(old: Document, current: Document, brought: Mapping[Block, Sequence[int]]) -> Iterator[_Piece]:
    anchors = _anchors(old, current, brought)
    stops = {*anchors.values(), len(current.blocks)}
    has_title = bool(current.blocks) and current.blocks[0].level == 1
    slot = 1 if has_title else 0
    under_own_heading = False
    waiting: list[Block] = []  # headings that come along only if something under them does
    for block in old.blocks:
        if block.kind == BlockKind.HEADING:
            waiting = [heading for heading in waiting if heading.level < block.level]
        if block in anchors:
            slot = max(slot, anchors[block] + 1)
            under_own_heading = False
            waiting = []
        elif block in brought:
            for one in (*waiting, block):
                while (
                    slot not in stops
                    and not under_own_heading
                    and _stays_above(current.blocks[slot], one, slot)
                ):
                    slot += 1
                under_own_heading = under_own_heading or one.level > 1
                yield _Piece(one, brought.get(one, range(one.start, one.end)), slot)
            waiting = []
        elif block.kind == BlockKind.HEADING and not (has_title and block.level == 1):
            waiting.append(block)


def _stays_above(new: Block, old: Block, slot: int) -> bool:
    """Whether a block of the new version stays above an old one."""
    if new.depth > old.depth:
        return True
    if old.kind == BlockKind.HEADING:
        # Or it would end up under a heading that was never its own. A title is everything's heading.
        return new.kind != BlockKind.HEADING and (old.level > 1 or slot > 0)
    return new.kind == old.kind == BlockKind.ITEM and "" < read_text(new.text).time < read_text(old.text).time


def _insertion(old: Document, lines: Sequence[str], current: Document, pieces: Sequence[_Piece]) -> Edit:
    """The edit that puts the pieces of one slot between the blocks around it."""
    slot, first, last = pieces[0].slot, pieces[0].block, pieces[-1].block
    above = current.blocks[slot - 1] if slot else None
    below = current.blocks[slot] if slot < len(current.blocks) else None
    row = above.end if above else current.body_start

    text = current.closing_lines() if row == len(current.lines) else []
    gap_above = [""] if above and not _same_list(above, first) else []
    body = _joined(old, lines, pieces)
    if below is None:
        return Edit(row, row, text + gap_above + body)
    has_gap = below.start > row
    if _same_list(last, below) and not (above and _same_list(above, below)):
        # Join the list below, and let a blank line that is there serve as the one above.
        return Edit(below.start, below.start, body if has_gap else gap_above + body)
    gap_below = [] if has_gap or _same_list(last, below) else [""]
    return Edit(row, row, gap_above + body + gap_below)


def _joined(old: Document, lines: Sequence[str], pieces: Sequence[_Piece]) -> list[str]:
    """The pieces' lines, spaced as they were, and with an open code block or comment closed."""
    text: list[str] = []
    previous = None
    for block, rows, _ in pieces:
        if previous and _next_start(old, previous.end) == block.start:
            text += lines[previous.end : block.start]
        elif previous and not _same_list(previous, block):
            text.append("")
        text += [lines[row] for row in rows]
        previous = block
    if previous and previous.end == len(old.lines):
        text += [line for line in old.closing_lines() if line]
    return text


def _next_start(document: Document, row: int) -> int | None:
    position = bisect_left(document.blocks, row, key=lambda block: block.start)
    return document.blocks[position].start if position < len(document.blocks) else None


def _same_list(above: Block, below: Block) -> bool:
    return below.kind == BlockKind.ITEM and (above.kind == BlockKind.ITEM or above.depth > 0)
