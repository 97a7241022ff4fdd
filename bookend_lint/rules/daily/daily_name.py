"""A note that is named by its date is named by a real one, as YYYY-MM-DD.

Hosts and people look for a day's note under that name alone. Names with more in them, and names
with no date, are fine.

Bad:

    --- memory/2031-4-7.md
    # Memory: 2031-04-07

Good:

    --- memory/2031-04-07-pump-repair.md
    # Pump repair
"""

from collections.abc import Iterator

from bookend_lint.rules.rule import Fix, Problem, rule
from bookend_lint.text.dates import find_dates
from bookend_lint.workspace.config import ERROR
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.layout import Role
from bookend_lint.workspace.workspace import Workspace


@rule(ERROR, reads=[Role.NOTE, Role.TOPIC])
def check(note: Document, workspace: Workspace) -> Iterator[Problem]:
    folder, _, name = note.path.rpartition("/")
    day = note.file.day
    if note.file.role is Role.NOTE and note.file.date_only and name[:-3] != str(day):
        hint = f"Rename it to {day}.md, or append its text to that note if there is one."
        yield Problem(
            0, "the name is not written as YYYY-MM-DD", hint, fix=Fix(rename=f"{folder}/{day}.md"), key=""
        )
    elif not day and folder == workspace.layout.notes:
        mentions = find_dates(name[:-3].replace("_", "-"))
        if note.file.date_only or any(
            found.year and (found.start, found.end) == (0, len(name) - 3) for found in mentions
        ):
            is_real = mentions and mentions[0].readings(workspace.clock.today)
            fault = "is not written as YYYY-MM-DD" if is_real else "is a date that does not exist"
            yield Problem(
                0,
                f"the name {fault}",
                "Rename it to the day that it was written on, as YYYY-MM-DD.md.",
                key="",
            )
