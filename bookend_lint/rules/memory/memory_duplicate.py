"""MEMORY.md says each thing once.

Entries are the same if their words are, apart from case, punctuation, filler and, in a longer one,
a single ordinary word. Those that differ in a number, a name or a negation are not.

Bad:

    --- MEMORY.md (line 6)
    - wants metric units, and a table for any comparison

Good:

    --- MEMORY.md (line 6)
    - Wants no table for a comparison of two.
"""

from bisect import bisect_left
from collections.abc import Iterator

from bookend_lint.rules.rule import Fix, Problem, rule
from bookend_lint.text.likeness import repeats
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace.blocks import Block
from bookend_lint.workspace.config import WARNING
from bookend_lint.workspace.document import Document, Edit
from bookend_lint.workspace.entries import items
from bookend_lint.workspace.layout import Role
from bookend_lint.workspace.workspace import Workspace

_SELF_CONTAINED = 40  # characters; a shorter item, such as "Status: active", leans on its heading


@rule(WARNING, reads=[Role.MEMORY], follows=["conflict-marker"])
def check(memory: Document, workspace: Workspace) -> Iterator[Problem]:
    listed = items(memory.blocks)
    for position, first in repeats(item.text for item in listed):
        item, original = listed[position], listed[first]
        under = _heading_over(memory, item)
        together = under == _heading_over(memory, original)
        is_attribute = under is not None and (under.level > 2 or ":" in item.text or "：" in item.text)
        if len(item.text) < _SELF_CONTAINED and not together and is_attribute:
            continue
        end = memory.end_of(item)
        if end > item.end and not together:
            continue  # it only introduces the items under it
        is_exact = memory.lines[item.start : end] == memory.lines[original.start : memory.end_of(original)]
        yield Problem(
            item.start,
            f'"{excerpt(item.text)}" repeats line {original.start + 1}',
            "Keep one of the two.",
            # Under another heading, the same words may be another fact.
            fix=Fix([Edit(item.start, end)]) if is_exact and together else None,
        )


def _heading_over(memory: Document, item: Block) -> Block | None:
    position = bisect_left(memory.headings, item.start, key=lambda heading: heading.start)
    return memory.headings[position - 1] if position else None
