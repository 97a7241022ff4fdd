"""A note is only ever added to.

Assistants replace a note when they mean to append, often with a longer text. This fires when at
least 5 lines and 30% of a note are lost, or every entry, or any one entry that Bookend wrote and no
commit holds. Rewording, ticking, redacting, removing repeats and moving text are no loss. Outside
the `bookend` preset it only warns for a note over 7 days old, since people summarise those.

Bad:

    --- memory/2031-04-09.md
    # Memory: 2031-04-09

    - 14:40 Event: summary of the afternoon

Good:

    --- memory/2031-04-09.md (ends with)
    - 14:40 Event: summary of the afternoon
"""

from collections.abc import Iterator

from bookend_lint.rules import lost_text
from bookend_lint.rules.rule import Problem, rule
from bookend_lint.workspace.config import ERROR, WARNING
from bookend_lint.workspace.layout import Role
from bookend_lint.workspace.subject import Subject

RECENT_DAYS = 7


@rule(ERROR, passing=True)
def check(subject: Subject) -> Iterator[Problem]:
    for loss in lost_text.losses(subject, Role.NOTE):
        if not lost_text.is_gone(subject, loss):
            day = loss.before.file.day
            is_old = bool(day and loss.when and (loss.when.date() - day).days > RECENT_DAYS)
            yield lost_text.problem(loss)._replace(
                severity=WARNING if is_old and subject.config.preset != "bookend" else ""
            )
