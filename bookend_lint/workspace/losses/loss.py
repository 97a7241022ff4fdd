"""Comparing two versions of a file, and deciding whether what went is a loss."""

import re
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from typing import NamedTuple

from bookend_lint.text.credentials import mask
from bookend_lint.text.encoding import split_lines
from bookend_lint.text.loss import Pairs, all_pairs, corrected, pairs, survives
from bookend_lint.workspace.blocks import HEADING, HTML, ITEM
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.entries import checkbox, is_placeholder, says_nothing
from bookend_lint.workspace.layout import Role

NOTE_LINES, NOTE_SHARE = 5, 0.3
MEMORY_LINES, MEMORY_SHARE = 3, 0.5
_DREAM = "<!-- openclaw:dreaming:"
# What a template leaves for the day to replace: "*(to be filled in)*", "No entries yet."
_STAND_IN = (
    r"(?i)[-*_>\s]{0,8}(?:[(（\[][^()（）\[\]]{0,80}[)）\]]|(?:no|nothing) (?:\w+ ){0,4}(?:yet|so far)"
    r"|to be (?:filled|added|updated)[\w ]{0,40}|(?:暂无|待补充|待记录)\w{0,10})[*_.。\s]{0,8}"
)


class Loss(NamedTuple):
    """The rows of `before` that the file now at `path` lacks.

    `lines` is `before` with its credentials masked. `judged` are the rows long enough to tell, and
    `entries` those of them that state something. A row is `settled` if it moved or was dismissed.
    Open to-dos under a heading that is still there were `worked_off`, and do not count towards a limit.
    """

    path: str
    before: Document
    lines: list[str]
    judged: Mapping[int, Pairs]
    entries: frozenset[int]
    lost: frozenset[int]
    worked_off: frozenset[int] = frozenset()
    settled: frozenset[int] = frozenset()
    when: datetime | None = None
    commit: str | None = None
    journalled: bool = False

    @property
    def missing(self) -> list[Pairs]:
        return [self.judged[row] for row in self.lost]

    def unless(self, accounted_for: Callable[[int], bool]) -> "Loss":
        """The loss without the rows that turn out to be safe."""
        found = frozenset(filter(accounted_for, self.lost))
        return self._replace(lost=self.lost - found, settled=self.settled | found)

    def is_serious(self, *, deleted: bool = False) -> bool:
        """Whether it is more than the tidying that a third of real edits do."""
        lost_entries = len(self.lost & self.entries)
        if self.before.file.role is Role.MEMORY:
            return lost_entries >= max(MEMORY_LINES, MEMORY_SHARE * len(self.entries))
        enough = len(self.lost - self.worked_off) >= max(
            0 if deleted else NOTE_LINES, NOTE_SHARE * len(self.judged)
        )
        return lost_entries > 0 and (enough or lost_entries == len(self.entries))


def compare(before: Document, after: Document) -> Loss | None:
    """What `after` lacks, however little."""
    if after.text.startswith(before.text.rstrip()):
        return None
    lines = split_lines(mask("".join(f"{line}\n" for line in before.lines)))
    dreamt = _dream_rows(before)
    judged = {
        row: found
        for row, line in enumerate(lines)
        if row not in dreamt and (found := pairs(line)) and not is_placeholder(line)
    }
    kept = all_pairs(split_lines(mask(after.text)))
    if not (lost := frozenset(row for row, line in judged.items() if not survives(line, kept))):
        return None
    if len(lost) < NOTE_LINES:
        old = set(before.lines)
        lost -= corrected(
            {row: lines[row] for row in sorted(lost)}, (line for line in after.lines if line not in old)
        )
    if not lost or says_nothing(before):
        return None
    framing = {
        row
        for block in before.blocks
        if block.kind in (HEADING, HTML)
        for row in range(block.start, block.end)
    }
    # Taking out a line with a credential in it is what we ask people to do.
    redacted = {row for row in judged if lines[row] != before.lines[row]}
    entries = frozenset(judged.keys() - framing - redacted - set(range(before.body_start)))
    entries -= {row for row in entries if re.fullmatch(_STAND_IN, lines[row])}
    return Loss(after.path, before, lines, judged, entries, lost, frozenset(_worked_off(before, lost)))


def _dream_rows(note: Document) -> set[int]:
    """OpenClaw replaces the marked blocks in which it sums up a night's dreaming."""
    rows, start = set[int](), None
    for row, line in enumerate(note.lines if _DREAM in note.text else ()):
        if line.startswith(_DREAM):
            rows.update(range(start, row + 1) if start is not None and ":end" in line else ())
            start = row if ":start" in line else None
    return rows


def _worked_off(before: Document, lost: frozenset[int]) -> Iterator[int]:
    heading_stays = False
    for block in before.blocks:
        if block.kind == HEADING:
            heading_stays = block.level > 1 and block.start not in lost
        elif heading_stays and block.kind == ITEM and checkbox(block.text)[0] is False:
            yield from range(block.start, block.end)
