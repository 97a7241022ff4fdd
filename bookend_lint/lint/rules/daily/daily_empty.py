"""The note of a past day is not empty.

With only headings, the assistant meant to save something and never did. A note with more than a date in its
name passes: some assistants leave one for a session in which nothing was said.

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

from bookend_lint.facts import says_nothing
from bookend_lint.lint.rules.rule import Problem, file_rule
from bookend_lint.markdown import Document, Role
from bookend_lint.workspace import Severity, Workspace


@file_rule(Severity.WARNING, reads=[Role.NOTE], follows=["encoding", "daily-overwritten"])
def check(note: Document, workspace: Workspace) -> Iterator[Problem]:
    day = note.file.day
    if day and day < workspace.clock.today and note.file.date_only and says_nothing(note):
        hint = "Add what happened that day, or delete the file: days without a note are normal."
        yield Problem(0, "has no entries, and its day is past", hint, key="")
