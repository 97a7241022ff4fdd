"""A note is not deleted, unless its text has moved to another file.

Bad:

    --- memory/2031-04-08.md (deleted)

Good:

    --- memory/2031-04-08.md (moved to memory/archive/2031-04-08.md)
"""

from collections.abc import Iterator

from bookend_lint.rules import lost_text
from bookend_lint.rules.rule import Problem, rule
from bookend_lint.workspace.config import ERROR, WARNING
from bookend_lint.workspace.layout import Role
from bookend_lint.workspace.subject import Subject


@rule(ERROR, elsewhere=WARNING, passing=True)
def check(subject: Subject) -> Iterator[Problem]:
    for loss in lost_text.losses(subject, Role.NOTE):
        if lost_text.is_gone(subject, loss):
            yield lost_text.problem(subject, loss, "the note was deleted, and ")
    lost_text.require_history(subject)
