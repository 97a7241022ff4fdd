"""The stamp is not in the future.

A guessed date would make the state look fresh until it comes. One hour ahead is allowed, and 15
when neither the stamp nor the config names a time zone.

Bad:

    --- state/current.md (line 3)
    > Last updated: 2032-04-09 14:30

Good:

    --- state/current.md (line 3)
    > Last updated: 2031-04-09
"""

from collections.abc import Iterator
from datetime import time, timedelta

from bookend_lint.rules.rule import Problem, rule
from bookend_lint.text.stamps import write_stamp
from bookend_lint.text.wording import duration
from bookend_lint.workspace.activity import stamped_state
from bookend_lint.workspace.config import ERROR
from bookend_lint.workspace.subject import Subject

_SLACK, _SLACK_WITHOUT_ZONE = timedelta(hours=1), timedelta(hours=15)


@rule(ERROR, passing=True)
def check(subject: Subject) -> Iterator[Problem]:
    if not (stamped := stamped_state(subject)):
        return
    (state, stamp), clock = stamped, subject.clock
    slack = _SLACK if stamp.zone or subject.config.timezone else _SLACK_WITHOUT_ZONE
    if (moment := stamp.moment(clock, default=time())) and (lead := moment - clock.now) > slack:
        hint = f"Run `bookend checkpoint`, or set the stamp to the real time, {write_stamp(clock)}."
        yield Problem(
            stamp.row, f"the stamp {stamp.text} is {duration(lead)} in the future", hint, state.path
        )
