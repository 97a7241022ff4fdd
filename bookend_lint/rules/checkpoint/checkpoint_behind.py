"""What the state says changes as the work goes on.

It is an error when the text has stayed the same over two later days that have notes, and a warning
over more than `limits.work_commits` (5) commits outside the memory. Moving only the stamp does not
help. Any real edit does: this catches forgetting, not deceit.

Bad:

    --- now
    2031-04-11T10:00:00+02:00
    --- memory/2031-04-10.md
    # Memory: 2031-04-10
    --- memory/2031-04-11.md
    # Memory: 2031-04-11
    --- state/current.md (line 3)
    > Last updated: 2031-04-11 09:55

Good:

    --- now
    2031-04-10T10:00:00+02:00
    --- memory/2031-04-10.md
    # Memory: 2031-04-10
"""

from collections.abc import Iterator
from itertools import islice, takewhile

from bookend_lint.core.errors import CannotJudgeError
from bookend_lint.rules.rule import Problem, rule
from bookend_lint.text.wording import count
from bookend_lint.workspace.activity import (
    is_teammates_commit,
    is_work,
    keepers_commits,
    last_activity,
    last_checkpoint,
)
from bookend_lint.workspace.config import ERROR, WARNING
from bookend_lint.workspace.subject import Subject

NOTE_DAYS = 2
_HINT = 'Run `bookend checkpoint "SUMMARY"`, or edit the threads, context and tasks; then stage the state.'


@rule(ERROR, follows=["checkpoint-stale"], passing=True)
def check(subject: Subject) -> Iterator[Problem]:
    state = subject.source.document(subject.config.paths.state)
    if state is None or is_teammates_commit(subject):
        return
    if not (checkpoint := last_checkpoint(subject, state)):
        if subject.is_ignored(state.path):
            raise CannotJudgeError(f"git ignores {state.path}, so it has no history")
        return
    since = subject.clock.at(checkpoint.authored).today
    unchanged = f"the text has not changed since commit {checkpoint.id[:7]} of {since}"
    days = set(
        takewhile(
            lambda day: day > since, (day for day, _ in subject.source.notes(until=subject.clock.today))
        )
    )
    limit = subject.config.limits.work_commits
    if len(days) >= NOTE_DAYS:
        activity = last_activity(subject)
        message = f"{unchanged}, and {len(days)} later days have notes"
        lenient = bool(activity and activity.by_forge)
        yield Problem(0, message, _HINT, state.path, lenient=lenient, key=f"{checkpoint.id} {max(days)}")
    elif _work_commits(subject, checkpoint.id, enough=limit + 1) > limit:
        message = f"{unchanged}, over more than {count(limit, 'commit')} of work"
        yield Problem(0, message, _HINT, state.path, severity=WARNING, key=checkpoint.id)


def _work_commits(subject: Subject, since: str, enough: int) -> int:
    pending = not subject.commit and any(is_work(subject, path) for path in subject.changes)
    commits = keepers_commits(subject, f"^{since}") if since != subject.tip else ()
    work = (commit for commit in commits if any(is_work(subject, change.path) for change in commit.changes))
    return pending + len(list(islice(work, enough)))
