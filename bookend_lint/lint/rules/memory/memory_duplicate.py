"""MEMORY.md says each thing once.

Two entries are the same if they differ only in case, punctuation and small words such as "the". The
same line may appear under headings that name different subjects, and a short one under any two.

Bad:

    --- MEMORY.md (line 6)
    - wants metric units, and a table for any comparison

Good:

    --- MEMORY.md (line 6)
    - Wants no table for a comparison of two.
"""

from collections.abc import Iterator

from bookend_lint.facts import Fact, read_tree
from bookend_lint.lint.rules.rule import Fix, Problem, file_rule
from bookend_lint.markdown import Document, Edit, Role
from bookend_lint.text.likeness import without_filler
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace import Severity, Workspace

_SELF_CONTAINED = 40  # characters; a shorter item, such as "Status: active", depends on its heading


@file_rule(Severity.WARNING, reads=[Role.MEMORY], follows=["conflict-marker"])
def check(memory: Document, workspace: Workspace) -> Iterator[Problem]:
    firsts: dict[tuple[tuple[str, ...], str], Fact] = {}
    for item in filter(lambda fact: fact.is_item, read_tree(memory, workspace)):
        # Such an item only introduces those under it, or is a short attribute of its heading.
        depends_on_its_place = item.nested or len(item.text) < _SELF_CONTAINED
        place = item.context if depends_on_its_place else item.subject
        first = firsts.setdefault((place, without_filler(item.text)), item)
        if item is first:
            continue
        fix = None
        if item.context == first.context and _lines_of(memory, item) == _lines_of(memory, first):
            fix = Fix([Edit(item.row, memory.end_of(item.block))])
        message = f'"{excerpt(item.block.text)}" repeats line {first.row + 1}'
        yield Problem(item.row, message, "Keep one of the two.", fix=fix)


def _lines_of(memory: Document, item: Fact) -> list[str]:
    """Return an item's lines, with all that is nested in it."""
    return memory.lines[item.row : memory.end_of(item.block)]
