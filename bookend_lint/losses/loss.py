"""Lines that a file had and lacks, and what took them."""

import re
from collections.abc import Callable, Collection, Iterable
from datetime import datetime
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from bookend_lint.facts import dreamt_rows, read_line, says_nothing
from bookend_lint.losses.policy import CURATED, LOG, LossPolicy, is_scratch_file, policy_for
from bookend_lint.losses.wording import wording
from bookend_lint.markdown import BlockKind, Document, Edit
from bookend_lint.text.credentials import MASK, mask
from bookend_lint.text.encoding import split_lines
from bookend_lint.text.placeholders import is_placeholder
from bookend_lint.workspace import line_fingerprint

# What a template leaves for the day to replace: "*(to be filled in)*", "No entries yet."
_IN_BRACKETS = r"[(（\[][^()（）\[\]]{0,80}[)）\]]"
_NOTHING_YET = r"(?:no|nothing) (?:\w+ ){0,4}(?:yet|so far)"
_TO_BE_FILLED = r"to be (?:filled|added|updated)[\w ]{0,40}|(?:暂无|待补充|待记录)\w{0,10}"
_FIELD = r"\*\*[^*]+(?::\*\*|\*\*:)"
_PROMPT = r"[*_]*\(.*\)[*_]*"
_TEMPLATE_LINE = rf"(?i)[-*_>\s]{{0,8}}(?:{_IN_BRACKETS}|{_NOTHING_YET}|{_TO_BE_FILLED})[*_.。\s]{{0,8}}"


class Version:
    """`lines` are those of the `document` with their credentials masked. Only they are shown or restored."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.file = document.file

    @cached_property
    def lines(self) -> list[str]:
        return split_lines(mask("".join(f"{line}\n" for line in self.document.lines)))

    @cached_property
    def judged(self) -> frozenset[int]:
        """The rows that say enough to be recognised: two words, or a to-do."""
        rows = set()
        for row, line in enumerate(self.lines):
            if (wording(line).pairs or read_line(line).done is not None) and not is_placeholder(line):
                rows.add(row)
        return frozenset(rows - dreamt_rows(self.document))

    @cached_property
    def entries(self) -> frozenset[int]:
        """The judged rows that state something, as against headings, comments and a template's lines."""
        if says_nothing(self.document):
            return frozenset()
        rows = set(self.judged).difference(range(self.document.body_start))
        for block in self.document.blocks:
            if block.kind == BlockKind.HEADING or self.document.is_comment(block):
                rows.difference_update(range(block.start, block.end))
        # Taking out a line with a credential in it is what Bookend asks people to do.
        rows = {row for row in rows if self.lines[row] == self.document.lines[row]}
        return frozenset(row for row in rows if not re.fullmatch(_TEMPLATE_LINE, self.lines[row]))

    @cached_property
    def fields(self) -> list[bool]:
        """For each item such as "**Name:** Fern", whether it has a value. A prompt in brackets is none."""
        filled = []
        for block in self.document.blocks:
            field = re.match(_FIELD, block.text) if block.kind == BlockKind.ITEM else None
            if field:
                value = block.text[field.end() :].strip()
                has_nested = self.document.end_of(block) > block.end
                filled.append(has_nested or bool(value and not re.fullmatch(_PROMPT, value)))
        return filled


class Origin(Enum):
    """How text came to be lost."""

    EDIT = "edit"  # in one change, committed or not
    SMALL_EDITS = "small edits"  # in several, none of which is reported on its own
    UNCOMMITTED = "uncommitted"  # before any commit held it
    MERGE = "merge"
    REBASE = "rebase"
    FORCED_PUSH = "forced push"


class Cause(NamedTuple):
    """`commit` made the change, and is None if it is not committed. The commit `held_by` has the text."""

    origin: Origin = Origin.EDIT
    when: datetime | None = None
    commit: str | None = None
    held_by: str | None = None
    is_revert: bool = False


class Loss(NamedTuple):
    """The rows of `before` that are `lost` from the file now at `path`.

    `extras` went too and are restored with them, but are too short or too scattered to count. `marker` is
    a line such as "rest unchanged" that took their place. `emptied` says that nothing was left of the file,
    and `filled_in` that it was a blank form, whose prompts are meant to go.
    """

    path: str
    before: Version
    lost: frozenset[int]
    extras: frozenset[int] = frozenset()
    cause: Cause = Cause()
    marker: str = ""
    emptied: bool = False
    filled_in: bool = False

    @property
    def policy(self) -> LossPolicy:
        policy = policy_for(self.before.file)
        assert policy  # only protected files are compared
        return policy

    @property
    def lost_entries(self) -> list[str]:
        """The lost lines that state something, in their order. A loss without any is of no interest."""
        if not self.lost:
            return []
        return [self.before.lines[row] for row in sorted(self.lost & self.before.entries)]

    @property
    def lines(self) -> dict[int, str]:
        """Each line that would be restored, by its row."""
        return {row: self.before.lines[row] for row in self.lost | self.extras}

    def fingerprints(self) -> dict[int, str]:
        """What the baseline knows each lost row by."""
        return {row: line_fingerprint(self.before.file.path, self.before.lines[row]) for row in self.lost}

    def without(self, safe_rows: Iterable[int]) -> "Loss":
        """The loss without rows that turned out to be safe."""
        safe = frozenset(safe_rows)
        return self._replace(lost=self.lost - safe, extras=self.extras - safe)

    def without_lines(self, is_safe: Callable[[str], bool]) -> "Loss":
        return self.without(row for row, line in self.lines.items() if is_safe(line))

    def without_masked(self) -> "Loss":
        """Taking out a line with a credential is no loss, also where a kept version has it masked already."""
        return self.without(row for row in self.lost if MASK in self.before.lines[row])

    def without_trace_of(self, rows: Collection[int]) -> "Loss":
        """The loss as if the file had never had these rows, so that nothing can bring them back."""
        kept = [row for row in range(len(self.before.lines)) if row not in rows]
        lost = frozenset(new_row for new_row, row in enumerate(kept) if row in self.lost)
        extras = frozenset(new_row for new_row, row in enumerate(kept) if row in self.extras)
        before = Version(self.before.document.edited(Edit(row, row + 1) for row in rows))
        return self._replace(before=before, lost=lost, extras=extras)

    def is_serious(self) -> bool:
        """Whether it is more than the tidying that a third of real edits do."""
        if not self.lost_entries:
            return False
        if self.marker or (self.policy is LOG and self.before.entries <= self.lost):
            return True
        if is_scratch_file(self.before.file) and not self.emptied:
            return False
        return self.weight() >= self.policy.limit(self.file_size(), emptied=self.emptied)

    def weight(self) -> int:
        """How many of the lost lines count towards the policy's limit."""
        if self.filled_in:
            return 0
        return len((self.lost & self._rows_that_count()) - self._worked_off())

    def file_size(self) -> int:
        """How many lines the file had, counted as `weight` counts them."""
        return len(self._rows_that_count())

    def _rows_that_count(self) -> frozenset[int]:
        return self.before.judged if self.policy is LOG else self.before.entries

    def _worked_off(self) -> set[int]:
        """To-dos come and go: open ones under a heading that stays, and ticked ones in a curated file."""
        rows: set[int] = set()
        heading_stays = False
        for block in self.before.document.blocks:
            if block.kind == BlockKind.HEADING:
                heading_stays = block.level > 1 and block.start not in self.lost
            elif block.kind == BlockKind.ITEM and not self.emptied:
                done = read_line(block.text).done
                is_plan = done is False and heading_stays and self.policy in (LOG, CURATED)
                if is_plan or (done and self.policy is CURATED):
                    rows.update(range(block.start, block.end))
        return rows
