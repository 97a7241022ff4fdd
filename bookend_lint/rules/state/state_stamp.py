"""The state says when it was last updated.

Without a date, an assistant presents old news as new. Most spellings of the label, date, time and
zone are read; one whose day and month could be swapped is not guessed at.

Bad:

    --- state/current.md (line 3)
    > Last updated: 03/04/2031

Good:

    --- state/current.md (line 3)
    **Last Updated:** April 9, 2031, 2:30 PM
"""

from collections.abc import Iterator

from bookend_lint.rules.rule import Problem, rule
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace.config import ERROR, WARNING
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.layout import Role
from bookend_lint.workspace.state import find_stamp
from bookend_lint.workspace.workspace import Workspace


@rule(ERROR, elsewhere=WARNING, reads=[Role.STATE], follows=["encoding"])
def check(state: Document, workspace: Workspace) -> Iterator[Problem]:
    stamp = find_stamp(state, workspace.config.sections, workspace.clock.today)
    hint = "Run `bookend checkpoint`, or write `> Last updated: YYYY-MM-DD HH:MM` under the title."
    if stamp is None:
        yield Problem(0, 'there is no "last updated" stamp', hint, key="")
    elif stamp.fault:
        yield Problem(stamp.row, f'the stamp "{excerpt(stamp.text)}" {stamp.fault}', hint)
