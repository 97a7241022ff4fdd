"""A note or another log is only ever added to.

Assistants sometimes replace a note when they mean to add to it. A note, the overnight log or the archive is
reported if it lost every entry, or at least 5 lines that are 30% of it. One entry is enough if it was never
committed, or a merge dropped it. Rewording, correcting, ticking a box, masking a credential, removing a
repeat and moving text are not losses.

Outside the `bookend` preset it only warns of a note over 7 days old, which people summarise, and of text that
was committed two or more days before the note's day, which was a plan.

Bad:

    --- memory/2031-04-09.md
    # Memory: 2031-04-09

    - 14:40 Event: summary of the afternoon

Good:

    --- memory/2031-04-09.md (ends with)
    - 14:40 Event: summary of the afternoon
"""

from collections.abc import Iterator

from bookend_lint.history import Subject
from bookend_lint.lint.rules import lost_text
from bookend_lint.lint.rules.daily.daily_date import DAYS_AHEAD
from bookend_lint.lint.rules.rule import Problem, subject_rule
from bookend_lint.losses import LOG, Loss, Origin
from bookend_lint.workspace import Severity

RECENT_DAYS = 7


@subject_rule(Severity.ERROR, transient=True, finds_lost_text=True)
def check(subject: Subject) -> Iterator[Problem]:
    groups = lost_text.grouped_losses(subject, LOG)
    groups = [losses for losses in groups if not lost_text.is_deleted(subject, losses[0])]
    is_lenient = not subject.config.preset.strict
    ahead = _written_ahead(subject, [losses[0] for losses in groups]) if is_lenient else set()
    for losses in groups:
        problem = lost_text.problem(subject, losses)
        newest = losses[0]
        if is_lenient and (_was_old(newest) or newest.before.document.data in ahead):
            problem = problem._replace(severity=Severity.WARNING)
        yield problem
    lost_text.require_history(subject)


def _was_old(loss: Loss) -> bool:
    day, when = loss.before.file.day, loss.cause.when
    return bool(day and when and (when.date() - day).days > RECENT_DAYS)


def _written_ahead(subject: Subject, losses: list[Loss]) -> set[bytes]:
    """The versions of these notes that were committed days before their own."""
    days = {}
    for loss in losses:
        if loss.before.file.day and loss.cause.origin is not Origin.UNCOMMITTED:
            days[loss.before.file.path] = loss.before.file.day
    if not days or not subject.tip:
        return set()
    versions = set()
    for commit in subject.commits_changing(days):
        committed_on = subject.clock.at(commit.committed).today
        for change in commit.changes:
            if (days.get(change.path, committed_on) - committed_on).days >= DAYS_AHEAD:
                versions.add(subject.source.read(change.path, change.after).data)
    return versions
