"""The state is short enough to be read at every start.

More than `limits.state_lines` (50 under the `bookend` preset, none elsewhere) is a warning. More than
`limits.state_chars` (12,000) is an error under any preset.

Bad:

    --- state/current.md (ends with)
    - The pump hums.  <40 times>

Good:

    --- state/current.md (ends with)
    - The pump hums.
"""

from collections.abc import Iterator

from bookend_lint.facts import budget, row_past
from bookend_lint.lint.rules.rule import Problem, file_rule
from bookend_lint.markdown import Document, Role
from bookend_lint.workspace import Severity, Workspace


@file_rule(Severity.ERROR, reads=[Role.STATE], follows=["encoding", "conflict-marker"])
def check(state: Document, workspace: Workspace) -> Iterator[Problem]:
    used = budget(state, workspace.config.limits)
    hint = "Move what is finished or past to today's note, and keep only what the next session needs."
    if used.chars > used.max_chars:
        message = f"has {used.chars:,} characters; the limit is {used.max_chars:,}"
        yield Problem(row_past(state, used.max_chars), message, hint, key="characters")
    elif used.lines > used.max_lines:
        message = f"has {used.lines:,} lines; the limit is {used.max_lines:,}"
        yield Problem(used.max_lines, message, hint, severity=Severity.WARNING, key="lines")
