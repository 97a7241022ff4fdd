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

from bookend_lint.rules.rule import Problem, rule
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace.backlog import backlog_items
from bookend_lint.workspace.blocks import ITEM, PARAGRAPH
from bookend_lint.workspace.config import OFF, WARNING
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.layout import Role
from bookend_lint.workspace.workspace import Workspace


@rule(WARNING, elsewhere=OFF, reads=[Role.BACKLOG])
def check(backlog: Document, workspace: Workspace) -> Iterator[Problem]:
    unseen = {item.block.start for item in backlog_items(backlog) if item.done is None}
    for block in backlog.blocks:
        if block.kind in (PARAGRAPH, ITEM):
            rows = range(block.start + (block.kind == ITEM), block.end)
            unseen.update(row for row in rows if re.match(r"\s*(?:[-*+•]\s*)?\[ ?\]", backlog.lines[row]))
    for row in sorted(unseen):
        message = f'the overnight run would not see "{excerpt(backlog.lines[row])}"'
        yield Problem(row, message, "Start the line with `- [ ] `.")
