"""An earlier version of a file, and which of its lines are worth protecting."""

import re
from collections.abc import Collection
from functools import cached_property

from bookend_lint.facts.entries import read_line, says_nothing
from bookend_lint.losses.wording import wording
from bookend_lint.markdown.blocks import BlockKind
from bookend_lint.markdown.document import Document, Edit
from bookend_lint.text.credentials import mask
from bookend_lint.text.encoding import split_lines
from bookend_lint.text.placeholders import is_placeholder

_DREAM = "<!-- openclaw:dreaming:"
# What a template leaves for the day to replace: "*(to be filled in)*", "No entries yet."
_IN_BRACKETS = r"[(（\[][^()（）\[\]]{0,80}[)）\]]"
_NOTHING_YET = r"(?:no|nothing) (?:\w+ ){0,4}(?:yet|so far)"
_TO_BE_FILLED = r"to be (?:filled|added|updated)[\w ]{0,40}|(?:暂无|待补充|待记录)\w{0,10}"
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
        return frozenset(rows - self._dream_rows())

    @cached_property
    def entries(self) -> frozenset[int]:
        """The judged rows that state something, as against headings, comments and a template's lines."""
        if says_nothing(self.document):
            return frozenset()
        rows = set(self.judged).difference(range(self.document.body_start))
        for block in self.document.blocks:
            if block.kind == BlockKind.HEADING or self.document.is_comment(block):
                rows.difference_update(range(block.start, block.end))
        return frozenset(row for row in rows if self._is_worth_keeping(row))

    def without(self, rows: Collection[int]) -> "Version":
        """The version as if it had never had these rows."""
        return Version(self.document.edited(Edit(row, row + 1) for row in rows))

    def _is_worth_keeping(self, row: int) -> bool:
        # Taking out a line with a credential in it is what Bookend asks people to do.
        has_credential = self.lines[row] != self.document.lines[row]
        return not has_credential and not re.fullmatch(_TEMPLATE_LINE, self.lines[row])

    def _dream_rows(self) -> set[int]:
        """OpenClaw replaces the marked blocks in which it sums up a night's dreaming."""
        rows: set[int] = set()
        start = None
        for row, line in enumerate(self.lines):
            if not line.startswith(_DREAM):
                continue
            if start is not None and ":end" in line:
                rows.update(range(start, row + 1))
            start = row if ":start" in line else None
        return rows
