"""No open task or thread is more than two weeks past its due date.

By then it was done, dropped or moved, and the state still calls it urgent. Only a date that is fully
understood counts, and a recurring task is never overdue. A working tree is judged by the clock, and a commit
by its last activity.

Bad:

    --- state/current.md (line 16)
    - [ ] Order spare probes by 2031-03-20

Good:

    --- state/current.md (line 16)
    - [ ] Order spare probes by 2031-04-01
"""

from collections.abc import Iterator

from bookend_lint.history import Subject
from bookend_lint.lint.rules.open_work import open_work
from bookend_lint.lint.rules.rule import Problem, subject_rule
from bookend_lint.workspace import Severity

_DAYS_OF_GRACE = 14
_FOR_A_TASK = "Give it to `bookend checkpoint` with --done, --drop or --postpone 'WORDS: DATE'."
_FOR_A_THREAD = "Give it to `bookend checkpoint` with --close, or with --update and a new date."


@subject_rule(Severity.WARNING, follows=["encoding", "conflict-marker"], transient=True)
def check(subject: Subject) -> Iterator[Problem]:
    items, _, today = subject.memoize(open_work)
    for item in items:
        if item.due and (today - item.due).days > _DAYS_OF_GRACE:
            message = f"{item.name} was due on {item.due}, {(today - item.due).days:,} days ago"
            hint = _FOR_A_TASK if item.is_task else _FOR_A_THREAD
            yield Problem(item.row, message, hint, subject.config.paths.state)
