"""No merge conflict is left in a file. Markers inside a code block are an example, and pass.

Bad:

    --- MEMORY.md (ends with)
    <<<<<<< HEAD
    - Water at dawn, because less evaporates.
    =======
    - Water at dusk, because power is cheap.
    >>>>>>> laptop

Good:

    --- MEMORY.md (ends with)
    - Water at dawn, because less evaporates.
"""

from collections.abc import Iterator

from bookend_lint.lint.rules.rule import EVERY_FILE, Problem, file_rule
from bookend_lint.markdown import CURE, Document, conflicts
from bookend_lint.workspace import Severity, Workspace


@file_rule(Severity.ERROR, reads=EVERY_FILE)
def check(document: Document, workspace: Workspace) -> Iterator[Problem]:
    for conflict in conflicts(document):
        yield Problem(conflict.start, "a merge conflict was left unresolved", CURE)
