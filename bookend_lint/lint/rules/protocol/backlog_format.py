"""The overnight run can see every item of the backlog.

It takes the outermost list items that start with `[ ]`. What is nested under one goes with it.

Bad:

    --- state/nightly-backlog.md
    - Chart last month's readings

Good:

    --- state/nightly-backlog.md
    - [ ] Chart last month's readings
"""

import re
from collections.abc import Iterator

from bookend_lint.facts import read_tree
from bookend_lint.lint.rules.rule import Problem, file_rule
from bookend_lint.markdown import BlockKind, Document, Role
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace import Severity, Workspace

_OPEN_BOX = r"\s*(?:[-*+•]\s*)?\[ ?\]"  # also the near misses that Markdown does not take for a task


@file_rule(Severity.WARNING, elsewhere=Severity.OFF, reads=[Role.BACKLOG])
def check(backlog: Document, workspace: Workspace) -> Iterator[Problem]:
    unseen = {fact.row for fact in read_tree(backlog, workspace) if fact.is_item and fact.box is None}
    for block in backlog.blocks:
        if block.kind == BlockKind.PARAGRAPH:
            rows = range(block.start, block.end)
        elif block.kind == BlockKind.ITEM:
            rows = range(block.start + 1, block.end)
        else:
            continue
        unseen.update(row for row in rows if re.match(_OPEN_BOX, backlog.lines[row]))
    for row in sorted(unseen):
        message = f'the overnight run would not see "{excerpt(backlog.lines[row])}"'
        yield Problem(row, message, "Start the line with `- [ ] `.")
