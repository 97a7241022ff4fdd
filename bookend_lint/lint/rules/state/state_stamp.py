"""The state says when it was last updated.

Without this stamp, old news is presented as new. Most ways to write the label, date, time and zone are
understood. A date whose day and month could be swapped is reported, not guessed.

A checkpoint overwrites a stamp above the first section, or a last line "Last updated" below a `---`. A dated
line anywhere else stays, and a new stamp goes under the title.

Bad:

    --- state/current.md (line 3)
    > Last updated: 03/04/2031

Good:

    --- state/current.md (line 3)
    **Last Updated:** April 9, 2031, 2:30 PM
"""

from collections.abc import Iterator

from bookend_lint.facts import find_stamp
from bookend_lint.lint.rules.rule import Problem, file_rule
from bookend_lint.markdown import Document, Role
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace import Severity, Workspace


@file_rule(Severity.ERROR, elsewhere=Severity.WARNING, reads=[Role.STATE], follows=["encoding"])
def check(state: Document, workspace: Workspace) -> Iterator[Problem]:
    stamp = find_stamp(state, workspace)
    hint = "Run `bookend checkpoint`, or write `> Last updated: YYYY-MM-DD HH:MM` under the title."
    if stamp is None:
        yield Problem(0, 'there is no "last updated" stamp', hint, key="")
    elif stamp.fault:
        yield Problem(stamp.row, f'the stamp "{excerpt(stamp.text)}" {stamp.fault}', hint)
