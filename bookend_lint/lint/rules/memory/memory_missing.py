"""MEMORY.md exists.

It holds what must outlast the notes: preferences, mistakes not to repeat, and decisions.

Bad:

    --- MEMORY.md (deleted)

Good:

    --- .gitignore
    /MEMORY.md
"""

from collections.abc import Iterator

from bookend_lint.history import Subject
from bookend_lint.lint.rules.absence import missing_file
from bookend_lint.lint.rules.rule import Problem, subject_rule
from bookend_lint.workspace import Severity


@subject_rule(Severity.ERROR, elsewhere=Severity.OFF)
def check(subject: Subject) -> Iterator[Problem]:
    hint = "Run `bookend remember`, or write it with the title `# Long-Term Memory` and the five sections."
    yield from missing_file(subject, subject.config.paths.memory, hint)
