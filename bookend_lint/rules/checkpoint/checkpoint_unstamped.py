"""A change to the state moves its stamp, unless that is under an hour old.

Otherwise the next reader takes the new text to be as old as the stamp.

Bad:

    --- now
    2031-04-09T18:00:00+02:00
    --- state/current.md (ends with)
    - The pump hums.

Good:

    --- now
    2031-04-09T18:00:00+02:00
    --- state/current.md (ends with)
    - The pump hums.
    --- state/current.md (line 3)
    > Last updated: 2031-04-09 18:00
"""

from collections.abc import Iterator
from datetime import timedelta

from bookend_lint.rules.rule import Problem, rule
from bookend_lint.text.stamps import write_stamp
from bookend_lint.workspace.activity import stamped_state
from bookend_lint.workspace.config import WARNING
from bookend_lint.workspace.state import body, find_stamp
from bookend_lint.workspace.subject import Subject

_GRACE = timedelta(hours=1)


@rule(WARNING, follows=["checkpoint-stale"], passing=True)
def check(subject: Subject) -> Iterator[Problem]:
    if not (stamped := stamped_state(subject)) or not (before := subject.before(stamped[0].path)):
        return
    (state, stamp), clock, names = stamped, subject.clock, subject.config.sections
    old, moment = find_stamp(before, names, clock.today), stamp.moment(clock)
    is_unmoved = old and moment and old.moment(clock) == moment and clock.now - moment > _GRACE
    if is_unmoved and body(before, names, clock.today) != body(state, names, clock.today):
        hint = f"Run `bookend checkpoint`, or set the stamp to {write_stamp(clock)}."
        yield Problem(stamp.row, f"the text changed, but the stamp is still {stamp.text}", hint, state.path)
