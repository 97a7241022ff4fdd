"""The state's text changes as the work goes on.

It is an error if two later days have notes. It is a warning if commits change files outside the memory on two
later days, or more than `limits.work_commits` (5) times.

Any edit counts, except one of the stamp. For a state that git ignores, the kept versions date the edit, and
every finding is a warning.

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
from datetime import date, datetime
from itertools import takewhile

from bookend_lint.facts import body, masked
from bookend_lint.history import Commit, Subject
from bookend_lint.lint.rules import activity
from bookend_lint.lint.rules.rule import Problem, subject_rule
from bookend_lint.lint.rules.zones import possible_clocks
from bookend_lint.markdown import Document
from bookend_lint.text.wording import count
from bookend_lint.workspace import Severity

LATER_DAYS = 2
_HINT = "Run `bookend checkpoint 'SUMMARY'`, or edit the threads, context and tasks; then stage the state."


@subject_rule(Severity.ERROR, follows=["checkpoint-stale"], transient=True, blocks_any_commit=True)
def check(subject: Subject) -> Iterator[Problem]:
    state = subject.source.document(subject.config.paths.state)
    if state is None or activity.is_teammates_commit(subject):
        return
    is_own = subject.workspace.layout.is_own(state.path)
    checkpoint = None if is_own else activity.last_checkpoint(subject, state)
    if checkpoint:
        changed, key = checkpoint.authored, checkpoint.id
        later = activity.commits_after(subject, checkpoint.id)
    elif subject.is_ignored(state.path):
        changed, key = _first_kept(subject, state), ""
        later = list(takewhile(lambda commit: commit.committed > changed, activity.latest_commits(subject)))
    else:
        return

    since = subject.clock.at(changed).today
    days = _note_days_after(subject, since)
    if len(days) >= LATER_DAYS:
        # In a zone that was set later, a change may fall before the day of its own note.
        since = max(clock.at(changed).today for clock in possible_clocks(subject, changed.date()))
        days = _note_days_after(subject, since)

    unchanged = f"the text has not changed since {f'commit {key[:7]} of ' if key else ''}{since}"
    if len(days) >= LATER_DAYS:
        latest = subject.memoize(activity.last_activity)
        message = f"{unchanged}, and {len(days)} later days have notes"
        lenient = not checkpoint or bool(latest and latest.is_secondhand)
        yield Problem(0, message, _HINT, state.path, lenient=lenient, key=f"{key} {max(days)}")
        return
    work = _too_much_work(subject, later, since)
    if work:
        yield Problem(0, f"{unchanged}, over {work}", _HINT, state.path, severity=Severity.WARNING, key=key)


def _first_kept(subject: Subject, state: Document) -> datetime:
    """Return since when, at the least, the kept versions have said what the state says now."""

    def text_of(document: Document) -> str:
        return body(masked(document), subject.workspace)

    since, text = subject.clock.now, text_of(state)
    whole = [version for version in subject.workspace.versions().of(state.path) if version.is_whole]
    for version in reversed(whole):
        if text_of(version.document(subject.workspace.layout)) != text:
            break
        since = version.at
    return since


def _note_days_after(subject: Subject, since: date) -> set[date]:
    newest_first = (day for day, _ in subject.source.notes(until=subject.clock.today))
    return set(takewhile(lambda day: day > since, newest_first))


def _too_much_work(subject: Subject, later: list[Commit], since: date) -> str:
    """Say how much work the `later` commits are, if that is too much. Uncommitted work counts as one."""
    limit, clock = subject.config.limits.work_commits, subject.clock

    def excess(days: list[date]) -> str:
        if len(days) > limit:
            return f"more than {count(limit, 'commit')} of work"
        later_days = {day for day in days if day > since}
        return f"{LATER_DAYS} or more later days of work" if len(later_days) >= LATER_DAYS else ""

    is_at_work = not subject.commit and any(activity.is_work(subject, path) for path in subject.changes)
    days = [clock.today] if is_at_work else []
    if not excess([*days, *(clock.at(commit.authored).today for commit in later)]):
        return ""  # whoever made them, and whatever they changed
    authors = subject.memoize(activity.MemoryAuthors)
    for commit in subject.git.commits([commit.id for commit in later if commit.author in authors]):
        if any(activity.is_work(subject, change.path) for change in commit.changes):
            days.append(clock.at(commit.authored).today)
        if excess(days):
            break
    return excess(days)
