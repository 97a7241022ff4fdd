"""The state's "Last updated" stamp is not in the future.

A guessed date makes the state look fresh until it comes. The stamp may be one hour ahead, or 15 if neither it
nor the config names a time zone. One that was right before you changed `timezone` passes.

Bad:

    --- state/current.md (line 3)
    > Last updated: 2032-04-09 14:30

Good:

    --- state/current.md (line 3)
    > Last updated: 2031-04-09
"""

from collections.abc import Iterator
from datetime import time, timedelta, tzinfo

from bookend_lint.core.clock import Clock
from bookend_lint.history import Subject
from bookend_lint.lint.rules.activity import state_stamp
from bookend_lint.lint.rules.rule import Problem, subject_rule
from bookend_lint.lint.rules.zones import possible_clocks, possible_moments
from bookend_lint.text.dates.stamps import Stamp, write_stamp
from bookend_lint.text.wording import duration
from bookend_lint.workspace import Severity

_SLACK = timedelta(hours=1)
_SLACK_WITHOUT_ZONE = timedelta(hours=15)


@subject_rule(Severity.ERROR, transient=True, blocks_any_commit=True)
def check(subject: Subject) -> Iterator[Problem]:
    path, stamp = subject.config.paths.state, state_stamp(subject)
    if stamp is None:
        return
    lead = _lead(stamp, subject.clock)
    if lead <= _slack(stamp, subject.config.timezone):
        return
    for clock in possible_clocks(subject, subject.clock.today):
        if _lead(stamp, clock) <= _slack(stamp, clock.zone):
            return
    hint = f"Run `bookend checkpoint`, or set the stamp to the real time, {write_stamp(subject.clock)}."
    yield Problem(stamp.row, f"the stamp {stamp.text} is {duration(lead)} in the future", hint, path)


def _lead(stamp: Stamp, clock: Clock) -> timedelta:
    """Return how far the stamp is ahead of the clock, at the least. A date alone means its start."""
    return min(moment - clock.now for moment in possible_moments(stamp, clock, default=time()))


def _slack(stamp: Stamp, zone: tzinfo | None) -> timedelta:
    return _SLACK if stamp.zone or zone else _SLACK_WITHOUT_ZONE
