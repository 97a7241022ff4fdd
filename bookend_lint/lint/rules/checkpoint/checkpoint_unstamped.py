"""When the state's text changes, so does its stamp.

Otherwise the new text seems as old as the stamp. A stamp that is under an hour old may stay.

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

from bookend_lint.facts import body, find_stamp
from bookend_lint.history import Subject
from bookend_lint.lint.rules.activity import state_stamp
from bookend_lint.lint.rules.rule import Problem, subject_rule
from bookend_lint.text.dates.stamps import write_stamp
from bookend_lint.workspace import Severity

_GRACE = timedelta(hours=1)


@subject_rule(Severity.WARNING, follows=["checkpoint-stale"], transient=True, blocks_any_commit=True)
def check(subject: Subject) -> Iterator[Problem]:
    path, stamp = subject.config.paths.state, state_stamp(subject)
    if stamp is None:
        return
    before, state = subject.before(path), subject.source.read_uncached(path)
    clock = subject.clock
    moment = stamp.moment(clock)
    if before is None or moment is None or clock.now - moment <= _GRACE:
        return

    old_stamp = find_stamp(before, subject.workspace)
    if old_stamp is None or old_stamp.moment(clock) != moment:
        return
    if body(before, subject.workspace) != body(state, subject.workspace):
        hint = f"Run `bookend checkpoint`, or set the stamp to {write_stamp(clock)}."
        yield Problem(stamp.row, f"the text changed, but the stamp is still {stamp.text}", hint, path)
