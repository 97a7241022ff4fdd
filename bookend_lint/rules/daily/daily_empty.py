"""A past day's note holds something.

Headings alone suggest that a save was announced and never made.

Bad:

    --- memory/2031-04-07.md
    # Memory: 2031-04-07

    - (none yet)

Good:

    --- memory/2031-04-07.md
    # Memory: 2031-04-07

    - 10:00 Event: closed for the holiday
"""

from collections.abc import Iterator

from bookend_lint.rules.rule import Problem, rule
from bookend_lint.workspace.config import WARNING
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.entries import says_nothing
from bookend_lint.workspace.layout import Role
from bookend_lint.workspace.workspace import Workspace


@rule(WARNING, reads=[Role.NOTE], follows=["encoding", "daily-overwritten"])
def check(note: Document, workspace: Workspace) -> Iterator[Problem]:
    if note.file.day and note.file.day < workspace.clock.today and says_nothing(note):
        hint = "Add what happened that day, or delete the file: days without a note are normal."
        yield Problem(0, "has no entries, and its day is past", hint, key="")
