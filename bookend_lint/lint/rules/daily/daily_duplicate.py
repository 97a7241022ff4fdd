"""A daily note does not repeat itself.

A save that runs twice leaves a copy. One counts if it starts at the note's title, or has at least 10 lines
and 1,000 characters: shorter ones are mostly to-do lists that were carried forward. So do 24 or more lines
that differ only in their time, if they make up a tenth of the note.

Bad:

    --- memory/2031-04-09.md (ends with)
    - 14:40 Event: heartbeat, no news  <30 times>

Good:

    --- memory/2031-04-09.md (ends with)
    - 14:40 Event: no news all afternoon
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from bookend_lint.lint.rules.rule import Fix, Problem, file_rule
from bookend_lint.markdown import BlockKind, Document, Edit, Role
from bookend_lint.text.placeholders import is_placeholder
from bookend_lint.text.words import words
from bookend_lint.workspace import Severity, Workspace

_RUN_LINES = 10
_RUN_CHARS = 1000
_HEARTBEATS = 24
_TIME = r"\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?"
_TIME_MARK = "\0"


@file_rule(Severity.WARNING, reads=[Role.NOTE], follows=["conflict-marker"])
def check(note: Document, workspace: Workspace) -> Iterator[Problem]:
    if not note.file.date_only:
        return
    copies = _find_copies(note)
    if copies:
        rows, original_row = next(iter(copies.items()))
        message = f"lines {rows.start + 1} to {rows.stop} repeat those from line {original_row + 1} on"
        yield Problem(rows.start, message, "Delete the second copy.", fix=_fix(note, copies), key="run")
        return
    heartbeats = _heartbeat_rows(note)
    if heartbeats:
        message = f"{len(heartbeats):,} lines differ only in their time"
        hint = "Keep the first and the last, and log a check only when it finds something."
        yield Problem(heartbeats[0], message, hint, key="heartbeat")


def _find_copies(note: Document) -> dict[range, int]:
    """Return each run of rows that repeats another, with that one's start. Blank lines do not count."""
    lines = list(filter(None, map(str.rstrip, note.lines)))
    if len(set(lines)) == len(lines):
        return {}
    rows = [row for row, line in enumerate(note.lines) if line.strip()]
    title = None
    if note.headings and note.headings[0].level == 1:
        title = rows.index(note.headings[0].start)

    first_seen: dict[tuple[str, ...], int] = {}
    copies = {}
    position = 0
    while position < len(lines):
        original = first_seen.setdefault(tuple(lines[position : position + _RUN_LINES]), position)
        if title is not None and position > title and lines[position] == lines[title]:
            original = title

        run = _common_run(lines, original, position)
        is_long = len(run) >= _RUN_LINES and len("\n".join(run)) + 1 >= _RUN_CHARS
        # A merge of two branches can double the title and the headings, which repeats no entry.
        if is_long or (original == title and any(_is_entry(line) for line in run)):
            last_row = rows[position + len(run) - 1]
            copies[range(rows[position], last_row + 1)] = rows[original]
        position += max(len(run), 1)
    return copies


def _common_run(lines: Sequence[str], original: int, copy: int) -> Sequence[str]:
    """Return the lines from `copy` on that equal those from `original` on, without overlapping them."""
    length = 0
    longest = min(copy - original, len(lines) - copy)
    while length < longest and lines[original + length] == lines[copy + length]:
        length += 1
    return lines[copy : copy + length]


def _is_entry(line: str) -> bool:
    return bool(words(line)) and not line.startswith("#") and not is_placeholder(line)


def _fix(note: Document, copies: Iterable[range]) -> Fix | None:
    """Remove the copies that neither start nor end in the middle of a block."""
    inside_a_block = {row for block in note.blocks for row in range(block.start + 1, block.end)}
    edits = [_removal(note, rows) for rows in copies if inside_a_block.isdisjoint([rows.start, rows.stop])]
    return Fix(edits) if edits else None


def _removal(note: Document, rows: range) -> Edit:
    """Take out a copy, but keep a heading that the entries after it still need."""
    position = bisect_left(note.blocks, rows.stop, key=lambda block: block.start)
    if position == len(note.blocks):
        if not note.lines[rows.start - 1].strip():
            return Edit(rows.start - 1, rows.stop)  # leave no blank line at the end
        return Edit(rows.start, rows.stop)

    above, needed = note.heading_over(rows.start), note.heading_over(rows.stop)
    if not needed or note.blocks[position].kind == BlockKind.HEADING or (above and above.text == needed.text):
        return Edit(rows.start, rows.stop)
    return Edit(rows.start, rows.stop, note.lines[needed.start : needed.end])


def _heartbeat_rows(note: Document) -> list[int]:
    """Return the rows of the line that comes most often with only its time changed, if that is too often."""
    # Without their digits such lines are equal, apart from "AM" and "PM". Most notes fail this quick test.
    bare = note.data.translate(None, b"0123456789APMapm").splitlines()
    if len(bare) - len(set(bare)) < _HEARTBEATS - 4:
        return []

    timeless = re.sub(_TIME, _TIME_MARK, "\n".join(note.lines)).split("\n")
    enough = max(_HEARTBEATS, len(timeless) / 10)
    for line, times in Counter(timeless).most_common(10):
        if times < enough or _TIME_MARK not in line or line.startswith("#") or len(words(line)) < 2:
            continue
        rows = [row for row, other in enumerate(timeless) if other == line and row not in note.code_rows]
        if len(rows) >= enough:
            return rows
    return []
