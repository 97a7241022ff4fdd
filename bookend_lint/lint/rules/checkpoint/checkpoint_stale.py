"""The state's stamp is at most `max_age` (24 hours) older than the latest work.

The latest work is now if there are uncommitted changes, and otherwise the newest commit of someone who also
commits to the memory. A commit that moves the stamp forward may be a squash or late, so it is compared only
with the newest note. So a holiday causes no error, and CI gives the same errors a month later.

It only warns of a revert, a squash, a commit by a site such as GitHub, and a working tree whose old stamp has
no work after it.

Bad:

    --- state/current.md (line 3)
    > Last updated: 2031-04-02 09:00

Good:

    --- state/current.md (line 3)
    > Last updated: 2031-04-09 09:00
"""

from collections.abc import Iterator
from datetime import datetime, timedelta

from bookend_lint.core.clock import Clock
from bookend_lint.facts import find_stamp
from bookend_lint.history import Subject, View
from bookend_lint.lint.rules.activity import Activity, last_activity, state_stamp
from bookend_lint.lint.rules.rule import Problem, subject_rule
from bookend_lint.lint.rules.zones import possible_clocks, possible_moments
from bookend_lint.text.dates.stamps import Stamp
from bookend_lint.text.wording import duration
from bookend_lint.workspace import Severity

_HINT = "Run `bookend checkpoint 'SUMMARY'`, or bring the state up to date and set its stamp to now."


@subject_rule(Severity.ERROR, transient=True, blocks_any_commit=True)
def check(subject: Subject) -> Iterator[Problem]:
    path, stamp = subject.config.paths.state, state_stamp(subject)
    if stamp is None:
        return
    max_age = subject.config.max_age
    activity = subject.memoize(last_activity)
    clock = subject.clock.at(activity.moment) if activity and activity.commit else subject.clock

    if activity:
        lag = _age(subject, stamp, clock, activity.moment)
        if lag > max_age:
            yield _behind_the_work(subject, stamp, activity, lag)
            return
    age = _age(subject, stamp, clock, subject.clock.now)
    if age > max_age and subject.view is View.TREE:
        message = f"the stamp {stamp.text} is {duration(age)} old, so the state may be out of date"
        yield Problem(stamp.row, message, _HINT, path, lenient=True)


def _age(subject: Subject, stamp: Stamp, clock: Clock, at: datetime) -> timedelta:
    """Return the stamp's age at a moment. If that is too much, allow for a change of zone."""
    age = min(at - moment for moment in possible_moments(stamp, clock))
    if stamp.day and age > subject.config.max_age:
        for other in possible_clocks(subject, stamp.day):
            if other.zone:
                age = min(age, *(at - moment for moment in possible_moments(stamp, other)))
    return age


def _behind_the_work(subject: Subject, stamp: Stamp, activity: Activity, lag: timedelta) -> Problem:
    path = subject.config.paths.state
    work = f"commit {activity.commit.id[:7]}" if activity.commit else "the latest work"
    limit = duration(subject.config.max_age)
    message = f"the stamp {stamp.text} is {duration(lag)} older than {work}; the limit is {limit}"
    hint = _HINT
    if _is_fresh_on_disk(subject):
        hint = f"The state on disk is up to date: run `git add {path}`."
    key = f"{stamp.text} {activity.moment.date()}"
    return Problem(stamp.row, message, hint, path, lenient=activity.is_secondhand, key=key)


def _is_fresh_on_disk(subject: Subject) -> bool:
    if subject.view is not View.INDEX:
        return False
    state = subject.workspace.read(subject.config.paths.state)
    stamp = find_stamp(state, subject.workspace)
    moment = stamp.moment(subject.clock) if stamp else None
    return bool(moment and subject.clock.now - moment <= subject.config.max_age)
