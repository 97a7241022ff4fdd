"""The state is no more than `max_age` (24 hours) behind the last activity.

Activity is now if there are uncommitted changes, and otherwise the newest commit of someone who
keeps the memory. So a holiday fails nothing, and CI gives the same errors a month later. It only
warns if the state is old by the clock alone, if a forge made the commit, or if the commit is the
first to add a state that was stamped within the week.

Bad:

    --- state/current.md (line 3)
    > Last updated: 2031-04-02 09:00

Good:

    --- state/current.md (line 3)
    > Last updated: 2031-04-09 09:00
"""

from collections.abc import Iterator
from datetime import timedelta

from bookend_lint.rules.rule import Problem, rule
from bookend_lint.text.wording import duration
from bookend_lint.workspace.activity import Activity, last_activity, stamped_state
from bookend_lint.workspace.config import ERROR
from bookend_lint.workspace.state import find_stamp
from bookend_lint.workspace.subject import Subject, View

_FIRST_COMMIT_GRACE = timedelta(days=7)
_HINT = 'Run `bookend checkpoint "SUMMARY"`, or bring the state up to date and set its stamp to now.'


@rule(ERROR, passing=True)
def check(subject: Subject) -> Iterator[Problem]:
    if not (stamped := stamped_state(subject)):
        return
    state, stamp = stamped
    activity, max_age = last_activity(subject), subject.config.max_age
    clock = subject.clock.at(activity.moment) if activity and activity.commit else subject.clock
    if not (moment := stamp.moment(clock)):
        return
    if activity and (lag := activity.moment - moment) > max_age:
        work = f"commit {activity.commit.id[:7]}" if activity.commit else "the latest work"
        yield Problem(
            stamp.row,
            f"the stamp {stamp.text} is {duration(lag)} older than {work}; the limit is {duration(max_age)}",
            f"The state on disk is fresh: run `git add {state.path}`."
            if _is_fresh_on_disk(subject)
            else _HINT,
            state.path,
            lenient=activity.by_forge
            or (lag <= _FIRST_COMMIT_GRACE and _first_adds(subject, activity, state.path)),
            key=f"{stamp.text} {activity.moment.date()}",
        )
    elif (age := subject.clock.now - moment) > max_age:
        message = f"the stamp {stamp.text} is {duration(age)} old, so the state may be out of date"
        yield Problem(stamp.row, message, _HINT, state.path, lenient=True)


def _first_adds(subject: Subject, activity: Activity, path: str) -> bool:
    if activity.commit:
        commits = subject.git.log(activity.commit.id, "-1", "--diff-filter=A", paths=[path], changes=False)
        return any(commit.id == activity.commit.id for commit in commits)
    return bool(subject.repository) and subject.adds(path)


def _is_fresh_on_disk(subject: Subject) -> bool:
    if subject.view is not View.INDEX:
        return False
    state = subject.workspace.read(subject.config.paths.state)
    stamp = find_stamp(state, subject.config.sections, subject.clock.today)
    moment = stamp.moment(subject.clock) if stamp else None
    return bool(moment and subject.clock.now - moment <= subject.config.max_age)
