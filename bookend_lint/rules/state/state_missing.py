"""The state file exists.

It is what a new session, or one whose context was just compacted, carries on from.

Bad:

    --- state/current.md (deleted)

Good:

    --- state/current.md (ends with)
    - The north vent sticks in frost.
"""

from collections.abc import Iterator

from bookend_lint.rules.absence import missing_file
from bookend_lint.rules.rule import Problem, rule
from bookend_lint.workspace.config import ERROR, OFF
from bookend_lint.workspace.subject import Subject


@rule(ERROR, elsewhere=OFF)
def check(subject: Subject) -> Iterator[Problem]:
    cure = "Run `bookend checkpoint`, or write it with a `> Last updated:` line and the four sections."
    yield from missing_file(subject, subject.config.paths.state, cure)
