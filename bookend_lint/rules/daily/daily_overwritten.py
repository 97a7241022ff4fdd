"""A note is only ever added to.

Assistants replace a note when they mean to append, often with a longer text. This fires when at
least 5 lines and 30% of a note are lost, or every entry, or any one entry that Bookend wrote and no
commit holds. Rewording, ticking, redacting, removing repeats and moving text are no loss. Outside
the `bookend` preset it only warns for a note over 7 days old, since people summarise those, and for
text that was committed two or more days before the note's day, since that recorded nothing.

Bad:

    --- memory/2031-04-09.md
    # Memory: 2031-04-09

    - 14:40 Event: summary of the afternoon

Good:

    --- memory/2031-04-09.md (ends with)
    - 14:40 Event: summary of the afternoon
"""

from collections.abc import Iterator, Sequence

from bookend_lint.rules import lost_text
from bookend_lint.rules.daily.daily_date import DAYS_AHEAD
from bookend_lint.rules.rule import Problem, rule
from bookend_lint.workspace.config import ERROR, WARNING
from bookend_lint.workspace.layout import Role
from bookend_lint.workspace.losses.loss import Loss
from bookend_lint.workspace.subject import Subject

RECENT_DAYS = 7


@rule(ERROR, passing=True)
def check(subject: Subject) -> Iterator[Problem]:
    losses = [loss for loss in lost_text.losses(subject, Role.NOTE) if not lost_text.is_gone(subject, loss)]
    is_lenient = subject.config.preset != "bookend"
    ahead = _written_ahead(subject, losses) if is_lenient else set()
    for loss in losses:
        day = loss.before.file.day
        is_old = bool(day and loss.when and (loss.when.date() - day).days > RECENT_DAYS)
        only_warns = is_lenient and (is_old or loss.before.data in ahead)
        yield lost_text.problem(subject, loss)._replace(severity=WARNING if only_warns else "")
    lost_text.require_history(subject)


def _written_ahead(subject: Subject, losses: Sequence[Loss]) -> set[bytes]:
    """The versions of these notes that were committed days before their own."""
    days = {loss.before.path: loss.before.file.day for loss in losses if not loss.journalled}
    return {
        subject.source.read(change.path, change.after).data
        for commit in (subject.git.log(subject.tip, paths=days) if days and subject.tip else ())
        for change in commit.changes
        if (day := days.get(change.path))
        and (day - subject.clock.at(commit.committed).today).days >= DAYS_AHEAD
    }
