"""MEMORY.md exists.

It holds what must outlast the notes: preferences, mistakes not to repeat, and decisions.

Bad:

    --- MEMORY.md (deleted)

Good:

    --- .gitignore
    /MEMORY.md
"""

from collections.abc import Iterator

from bookend_lint.rules.absence import missing_file
from bookend_lint.rules.rule import Problem, rule
from bookend_lint.workspace.config import ERROR, OFF
from bookend_lint.workspace.subject import Subject


@rule(ERROR, elsewhere=OFF)
def check(subject: Subject) -> Iterator[Problem]:
    cure = "Run `bookend remember`, or write it with the title `# Long-Term Memory` and the five sections."
    yield from missing_file(subject, subject.config.paths.memory, cure)
