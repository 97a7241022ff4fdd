"""A note's first heading agrees with its name.

If the heading holds dates, one must be within a day of the file's. Under the `bookend` preset, a
note that is named by its date alone must have a heading.

Bad:

    --- memory/2031-04-09.md (line 1)
    # Memory: 2030-04-09

Good:

    --- memory/2031-04-09.md (line 1)
    # April 8-9, 2031: the long night
"""

from collections.abc import Iterator

from bookend_lint.rules.rule import Fix, Problem, rule
from bookend_lint.text.dates import find_dates
from bookend_lint.workspace.config import ERROR, WARNING
from bookend_lint.workspace.document import Document, Edit
from bookend_lint.workspace.entries import note_title
from bookend_lint.workspace.layout import Role
from bookend_lint.workspace.workspace import Workspace


@rule(ERROR, elsewhere=WARNING, reads=[Role.NOTE], follows=["encoding", "daily-overwritten"])
def check(note: Document, workspace: Workspace) -> Iterator[Problem]:
    day = note.file.day
    if day and note.headings:
        title = note.headings[0]
        if str(day) in title.text:
            return
        mentions = find_dates(title.text)
        if mentions and not any(
            abs((named - day).days) <= 1 for found in mentions for named in found.readings(day)
        ):
            written = title.text[mentions[0].start : mentions[0].end]
            hint = "Correct whichever is wrong, the heading or the file's name."
            yield Problem(title.start, f"the heading says {written}, but the file is for {day}", hint)
    elif day and note.file.date_only and workspace.config.preset == "bookend" and note.text.strip():
        row = note.body_start
        fix = Fix([Edit(row, row, [note_title(day), ""])])
        yield Problem(row, "has no heading", f"Put `{note_title(day)}` at the top.", fix=fix, key="")
