"""The state file exists.

It is what a new session, or one whose context was just compacted, carries on from.

Bad:

    --- state/current.md (deleted)

Good:

    --- state/current.md (ends with)
    - The north vent sticks in frost.
"""

from collections.abc import Iterator

from bookend_lint.history import Subject
from bookend_lint.lint.rules.absence import missing_file
from bookend_lint.lint.rules.rule import Problem, subject_rule
from bookend_lint.workspace import Severity


@subject_rule(Severity.ERROR, elsewhere=Severity.OFF)
def check(subject: Subject) -> Iterator[Problem]:
    hint = "Run `bookend checkpoint`, or write it with a `> Last updated:` line and the four sections."
    yield from missing_file(subject, subject.config.paths.state, hint)
