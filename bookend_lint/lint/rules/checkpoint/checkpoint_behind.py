"""The state's text changes as the work goes on.

If work goes on and the state stays the same, the next session starts from old news. It is an error when
two later days have notes and the state's text has not changed. It is a warning after more than
`limits.work_commits` (5) commits that change files outside the memory.

Changing only the "Last updated" stamp does not count. Any edit to the text does.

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
from datetime import date

from bookend_lint.core.errors import CannotJudgeError
from bookend_lint.history import Commit, Subject
from bookend_lint.lint.rules.activity import (
    MemoryAuthors,
    commits_after,
    is_teammates_commit,
    is_work,
    last_activity,
    last_checkpoint,
)
from bookend_lint.lint.rules.rule import Problem, subject_rule
from bookend_lint.lint.rules.zones import possible_clocks
from bookend_lint.text.wording import count
from bookend_lint.workspace import Severity

NOTE_DAYS = 2
_HINT = "Run `bookend checkpoint 'SUMMARY'`, or edit the threads, context and tasks; then stage the state."


@subject_rule(Severity.ERROR, follows=["checkpoint-stale"], transient=True, blocks_any_commit=True)
def check(subject: Subject) -> Iterator[Problem]:
    state = subject.source.document(subject.config.paths.state)
    if state is None or is_teammates_commit(subject):
        return
    checkpoint = last_checkpoint(subject, state)
    if checkpoint is None:
        if subject.is_ignored(state.path):
            raise CannotJudgeError(f"git ignores {state.path}, so it has no history")
        return

    since = subject.clock.at(checkpoint.authored).today
    days = _note_days_after(subject, since)
    if len(days) >= NOTE_DAYS:
        since = _latest_possible_day(subject, checkpoint)
        days = _note_days_after(subject, since)

    unchanged = f"the text has not changed since commit {checkpoint.id[:7]} of {since}"
    limit = subject.config.limits.work_commits
    if len(days) >= NOTE_DAYS:
        activity = last_activity(subject)
        message = f"{unchanged}, and {len(days)} later days have notes"
        lenient = activity is not None and activity.by_forge
        yield Problem(0, message, _HINT, state.path, lenient=lenient, key=f"{checkpoint.id} {max(days)}")
    elif _has_more_work_than(subject, checkpoint, limit):
        message = f"{unchanged}, over more than {count(limit, 'commit')} of work"
        yield Problem(0, message, _HINT, state.path, severity=Severity.WARNING, key=checkpoint.id)


def _note_days_after(subject: Subject, since: date) -> set[date]:
    days = set()
    for day, _ in subject.source.notes(until=subject.clock.today):
        if day <= since:
            break
        days.add(day)
    return days


def _latest_possible_day(subject: Subject, commit: Commit) -> date:
    """Return a commit's day. In a zone that was set later it may fall before the day of its own note."""
    clocks = possible_clocks(subject, commit.authored.date())
    return max(clock.at(commit.authored).today for clock in clocks)


def _has_more_work_than(subject: Subject, since: Commit, limit: int) -> bool:
    """Tell whether more than `limit` commits of work came later. Uncommitted work counts as one."""
    commits = 0
    if not subject.commit and any(is_work(subject, path) for path in subject.changes):
        commits += 1
    later = commits_after(subject, since.id)
    if commits + len(later) <= limit:
        return False  # whoever made them, and whatever they changed
    authors = subject.memoize(MemoryAuthors)
    for commit in subject.git.commits([commit.id for commit in later if commit.author in authors]):
        if any(is_work(subject, change.path) for change in commit.changes):
            commits += 1
        if commits > limit:
            break
    return commits > limit
