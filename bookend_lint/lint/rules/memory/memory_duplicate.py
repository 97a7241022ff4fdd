"""MEMORY.md says each thing once.

Two entries are the same if they differ only in case, punctuation and small words such as "the". Longer
ones may also differ in one ordinary word. Entries that differ in a number, a name or a negation are not
the same. A short line may appear under two different headings.

Bad:

    --- MEMORY.md (line 6)
    - wants metric units, and a table for any comparison

Good:

    --- MEMORY.md (line 6)
    - Wants no table for a comparison of two.
"""

from collections.abc import Iterator

from bookend_lint.facts import items
from bookend_lint.lint.rules.rule import Fix, Problem, file_rule
from bookend_lint.markdown import Block, Document, Edit, Role
from bookend_lint.text.likeness import repeats
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace import Severity, Workspace

_SELF_CONTAINED = 40  # characters; a shorter item, such as "Status: active", depends on its heading


@file_rule(Severity.WARNING, reads=[Role.MEMORY], follows=["conflict-marker"])
def check(memory: Document, workspace: Workspace) -> Iterator[Problem]:
    listed = items(memory.blocks)
    for position, first in repeats(item.text for item in listed):
        item, original = listed[position], listed[first]
        same_section = memory.heading_over(item.start) == memory.heading_over(original.start)
        if not same_section and _depends_on_its_place(memory, item):
            continue
        fix = None
        # Under another heading, the same words may be another fact.
        if same_section and _lines_of(memory, item) == _lines_of(memory, original):
            fix = Fix([Edit(item.start, memory.end_of(item))])
        message = f'"{excerpt(item.text)}" repeats line {original.start + 1}'
        yield Problem(item.start, message, "Keep one of the two.", fix=fix)


def _depends_on_its_place(memory: Document, item: Block) -> bool:
    """Tell whether an item only introduces those under it, or is a short attribute of its heading."""
    return memory.end_of(item) > item.end or len(item.text) < _SELF_CONTAINED


def _lines_of(memory: Document, item: Block) -> list[str]:
    """Return an item's lines, with all that is nested in it."""
    return memory.lines[item.start : memory.end_of(item)]
