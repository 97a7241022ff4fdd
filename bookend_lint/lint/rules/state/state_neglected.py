"""No open thread or task has stood unchanged for 60 days while other work went on.

However fresh the stamp, such an entry is old news. The days count up to the last activity, so an idle
workspace gets no new finding. A recurring task passes, and so does an entry that waits for a due date. A
line's age comes from git, or from the kept versions.

Bad:

    --- now
    2031-06-20T10:00:00+02:00
    --- state/current.md (line 3)
    > Last updated: 2031-06-20 09:55

Good:

    --- now
    2031-05-20T10:00:00+02:00
    --- state/current.md (line 3)
    > Last updated: 2031-05-20 09:55
"""

from collections.abc import Iterator

from bookend_lint.history import Subject
from bookend_lint.lint.rules.open_work import open_work
from bookend_lint.lint.rules.rule import Problem, subject_rule
from bookend_lint.workspace import Severity

_MOST_DAYS = 60
_FOR_A_TASK = "Ask whether it is still wanted. Then use --done, --drop or --postpone of `bookend checkpoint`."
_FOR_A_THREAD = "Ask where it stands. Then use --update or --close of `bookend checkpoint`."


@subject_rule(Severity.WARNING, follows=["encoding", "conflict-marker"], transient=True)
def check(subject: Subject) -> Iterator[Problem]:
    items, last_active, _ = subject.memoize(open_work)
    for item in items:
        is_waiting = item.due and item.due >= last_active
        days = (last_active - item.since).days
        if days > _MOST_DAYS and not is_waiting:
            message = (
                f"{item.name} has not changed since {item.since}, {days:,} days before the last activity"
            )
            hint = _FOR_A_TASK if item.is_task else _FOR_A_THREAD
            yield Problem(item.row, message, hint, subject.config.paths.state)
