"""A note or another log is not deleted, unless its text has moved to another file.

Bad:

    --- memory/2031-04-08.md (deleted)

Good:

    --- memory/2031-04-08.md (moved to memory/archive/2031-04-08.md)
"""

from collections.abc import Iterator

from bookend_lint.history import Subject
from bookend_lint.lint.rules import lost_text
from bookend_lint.lint.rules.rule import Problem, subject_rule
from bookend_lint.losses import LOG
from bookend_lint.workspace import Severity


@subject_rule(Severity.ERROR, elsewhere=Severity.WARNING, transient=True, finds_lost_text=True)
def check(subject: Subject) -> Iterator[Problem]:
    for losses in lost_text.grouped_losses(subject, LOG):
        if lost_text.is_deleted(subject, losses[0]):
            yield lost_text.problem(subject, losses, "the note was deleted, and ")
    lost_text.require_history(subject)
