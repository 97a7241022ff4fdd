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

from bookend_lint.rules.absence import missing_sections
from bookend_lint.rules.rule import Problem, rule
from bookend_lint.workspace.config import OFF, WARNING
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.layout import Role
from bookend_lint.workspace.workspace import Workspace


@rule(WARNING, elsewhere=OFF, reads=[Role.MEMORY], follows=["encoding"])
def check(memory: Document, workspace: Workspace) -> Iterator[Problem]:
    yield from missing_sections(memory, list(workspace.config.sections.of_memory.values()))
