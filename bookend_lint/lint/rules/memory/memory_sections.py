"""MEMORY.md has its five sections.

They are Preferences, Project Context, Patterns That Work, Anti-Patterns and Key Decisions. The
briefing repeats the first and the fourth, so that a corrected mistake stays corrected.

Bad:

    --- MEMORY.md (line 3)
    ## Likes

Good:

    --- MEMORY.md (line 3)
    ## Preferences (as of spring)
"""

from collections.abc import Iterator

from bookend_lint.lint.rules.absence import missing_sections
from bookend_lint.lint.rules.rule import Problem, file_rule
from bookend_lint.markdown import Document, Role
from bookend_lint.workspace import Severity, Workspace


@file_rule(Severity.WARNING, elsewhere=Severity.OFF, reads=[Role.MEMORY], follows=["encoding"])
def check(memory: Document, workspace: Workspace) -> Iterator[Problem]:
    if not memory.file.part_of:
        yield from missing_sections(memory, list(workspace.config.sections.of_memory.values()))
