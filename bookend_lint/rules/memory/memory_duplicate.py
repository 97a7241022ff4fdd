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

from collections.abc import Iterator

from bookend_lint.rules.rule import Fix, Problem, rule
from bookend_lint.text.likeness import repeats
from bookend_lint.text.wording import excerpt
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
        under = memory.heading_over(item.start)
        together = under == memory.heading_over(original.start)
        is_attribute = under is not None and (under.level > 2 or ":" in item.text or "：" in item.text)
        if len(item.text) < _SELF_CONTAINED and not together and is_attribute:
            continue
        end = memory.end_of(item)
        if end > item.end and not together:
            continue  # it only introduces the items under it
        its_end = memory.end_of(original)
        is_as_long = its_end - original.start == end - item.start
        is_exact = is_as_long and memory.lines[item.start : end] == memory.lines[original.start : its_end]
        yield Problem(
            item.start,
            f'"{excerpt(item.text)}" repeats line {original.start + 1}',
            "Keep one of the two.",
            # Under another heading, the same words may be another fact.
            fix=Fix([Edit(item.start, end)]) if is_exact and together else None,
        )
