"""A daily note does not repeat itself.

A save that runs twice repeats the note from its title on, or a run of at least 10 lines and 1,000
characters. A heartbeat leaves 24 or more lines, a tenth of the note, that differ only in the time.
Shorter repeats are mostly to-do lists that were carried forward, and pass.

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
from collections.abc import Iterator

from bookend_lint.rules.rule import Fix, Problem, rule
from bookend_lint.text.words import words
from bookend_lint.workspace.blocks import HEADING
from bookend_lint.workspace.config import WARNING
from bookend_lint.workspace.document import Document, Edit
from bookend_lint.workspace.entries import is_placeholder
from bookend_lint.workspace.layout import Role
from bookend_lint.workspace.workspace import Workspace

RUN_LINES, RUN_CHARS, HEARTBEATS = 10, 1000, 24
_TIME = re.compile(r"\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?")


@rule(WARNING, reads=[Role.NOTE], follows=["conflict-marker"])
def check(note: Document, workspace: Workspace) -> Iterator[Problem]:
    if not note.file.date_only:
        return
    if runs := list(_repeated_runs(note)):
        first, rows = runs[0]
        splits_a_block = {row for block in note.blocks for row in range(block.start + 1, block.end)}
        whole = [run for _, run in runs if not {run.start, run.stop} & splits_a_block]
        yield Problem(
            rows.start,
            f"lines {rows.start + 1} to {rows.stop} repeat those from line {first + 1} on",
            "Delete the second copy.",
            fix=Fix([_removal(note, run) for run in whole]) if whole else None,
            key="run",
        )
    elif heartbeat := _heartbeat(note):
        hint = "Keep the first and the last, and log a check only when it finds something."
        yield Problem(
            heartbeat[0], f"{len(heartbeat):,} lines differ only in their time", hint, key="heartbeat"
        )


def _repeated_runs(note: Document) -> Iterator[tuple[int, range]]:
    """The row at which each repeated run first stood, and the rows of its copy."""
    lines = list(filter(None, map(str.rstrip, note.lines)))
    if len(set(lines)) == len(lines):
        return
    rows = [row for row, line in enumerate(note.lines) if line.strip()]
    title = rows.index(note.headings[0].start) if note.headings and note.headings[0].level == 1 else None
    seen: dict[tuple[str, ...], int] = {}
    position = 0
    while position < len(lines):
        from_title = title is not None and position > title and lines[position] == lines[title]
        first = seen.setdefault(tuple(lines[position : position + RUN_LINES]), position)
        if title is not None and from_title:
            first = title
        length = 0
        while first + length < position and position + length < len(lines):
            if lines[first + length] != lines[position + length]:
                break
            length += 1
        run = lines[position : position + length]
        # A merge of two branches can double the title and the headings, which repeats no entry.
        restarts = from_title and any(
            words(line) and line[0] != "#" and not is_placeholder(line) for line in run
        )
        if restarts or (length >= RUN_LINES and sum(map(len, run)) + length >= RUN_CHARS):
            yield rows[first], range(rows[position], rows[position + length - 1] + 1)
        position += max(length, 1)


def _removal(note: Document, run: range) -> Edit:
    """Take out a copy, but for a heading that the entries after it still need."""
    position = bisect_left(note.blocks, run.stop, key=lambda block: block.start)
    following = note.blocks[position] if position < len(note.blocks) else None
    earlier, last = note.heading_over(run.start), note.heading_over(run.stop)
    if following and following.kind != HEADING and last and not (earlier and earlier.text == last.text):
        return Edit(run.start, run.stop, note.lines[last.start : last.end])
    return Edit(run.start - (not note.lines[run.start - 1].strip() and following is None), run.stop)


def _heartbeat(note: Document) -> list[int]:
    """The rows of the line that comes most often with only its time changed, if that is too often."""
    # Without their digits such lines are equal, but for "AM" and "PM". Most notes fail this quick test.
    bare = note.data.translate(None, b"0123456789APMapm").splitlines()
    if len(bare) - len(set(bare)) < HEARTBEATS - 4:
        return []
    timeless = _TIME.sub("\0", "\n".join(note.lines)).split("\n")
    for line, times in Counter(timeless).most_common(10):
        if times >= HEARTBEATS and "\0" in line and line[0] != "#" and len(words(line)) > 1:
            rows = [row for row, other in enumerate(timeless) if other == line and row not in note.code_rows]
            if len(rows) >= max(HEARTBEATS, len(timeless) / 10):
                return rows
    return []
