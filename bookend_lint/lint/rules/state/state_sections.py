"""The state has its four sections.

Active Threads, Recent Context, Pending Tasks and Notes are where the briefing looks. Case, emoji,
heading level and a remark in brackets do not matter, and `sections` in the config renames them.

Bad:

    --- state/current.md (line 5)
    Active Threads

Good:

    --- state/current.md (line 5)
    ## 🔥 Active threads (this week)
"""

from collections.abc import Iterator

from bookend_lint.lint.rules.absence import missing_sections
from bookend_lint.lint.rules.rule import Problem, file_rule
from bookend_lint.markdown import Document, Role
from bookend_lint.workspace import Severity, Workspace


@file_rule(Severity.ERROR, elsewhere=Severity.OFF, reads=[Role.STATE], follows=["encoding"])
def check(state: Document, workspace: Workspace) -> Iterator[Problem]:
    yield from missing_sections(state, workspace.config.sections.of_state)
