"""MEMORY.md is short enough for a host to load all of it.

Hosts cut the file without telling the model, so a correction is dropped while the wrong fact stays.
The limits are `limits.memory_lines` (100) and `limits.memory_chars` (20,000); past the second it is
an error under every preset. The finding points at the first entry past the limit.

Bad:

    --- MEMORY.md (ends with)
    - Water at dawn, because less evaporates.  <90 times>

Good:

    --- MEMORY.md (ends with)
    - Water at dawn, because less evaporates.
"""

from collections.abc import Iterator

from bookend_lint.rules.rule import Problem, rule
from bookend_lint.workspace.blocks import ITEM, PARAGRAPH
from bookend_lint.workspace.budget import budget, row_past
from bookend_lint.workspace.config import ERROR, WARNING
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.layout import Role
from bookend_lint.workspace.workspace import Workspace


@rule(ERROR, elsewhere=WARNING, reads=[Role.MEMORY], follows=["encoding", "conflict-marker"])
def check(memory: Document, workspace: Workspace) -> Iterator[Problem]:
    used = budget(memory, workspace.config.limits)
    if not used.is_over:
        return
    if used.chars > used.max_chars:
        cut, severity, unit = row_past(memory, used.max_chars), ERROR, "characters"
        message = f"has {used.chars:,} characters; the limit is {used.max_chars:,}"
    else:
        cut, severity, unit = used.max_lines, "", "lines"
        message = f"has {used.lines:,} lines; the limit is {used.max_lines:,}"
    past = (block.start for block in memory.blocks if block.kind in (ITEM, PARAGRAPH) and block.end > cut)
    archive = workspace.config.paths.archive
    hint = f"Merge entries, and move those that matter least to {archive} (`bookend forget TEXT` does)."
    yield Problem(
        next(past, cut),
        f"{message}, and a host may not load it from here on",
        hint,
        severity=severity,
        key=unit,
    )
