"""A note's first heading agrees with its name.

If the heading holds dates, one of them must be within a day of the date in the file's name. Under the
`bookend` preset, a note whose name is only a date must also have a heading.

Bad:

    --- memory/2031-04-09.md (line 1)
    # Memory: 2030-04-09

Good:

    --- memory/2031-04-09.md (line 1)
    # April 8-9, 2031: the long night
"""

from collections.abc import Iterator
from datetime import date

from bookend_lint.facts import note_title
from bookend_lint.lint.rules.rule import Fix, Problem, file_rule
from bookend_lint.markdown import Block, Document, Edit, Role
from bookend_lint.text.dates import find_dates
from bookend_lint.workspace import Severity, Workspace


@file_rule(
    Severity.ERROR, elsewhere=Severity.WARNING, reads=[Role.NOTE], follows=["encoding", "daily-overwritten"]
)
def check(note: Document, workspace: Workspace) -> Iterator[Problem]:
    day = note.file.day
    if day is None:
        return
    if note.headings:
        yield from _wrong_date(note.headings[0], day)
    elif note.file.date_only and workspace.config.preset.strict and note.text.strip():
        row = note.body_start
        fix = Fix([Edit(row, row, [note_title(day), ""])])
        yield Problem(row, "has no heading", f"Put `{note_title(day)}` at the top.", fix=fix, key="")


def _wrong_date(title: Block, day: date) -> Iterator[Problem]:
    if str(day) in title.text:
        return
    mentions = find_dates(title.text)
    named = [reading for mention in mentions for reading in mention.readings(day)]
    if mentions and all(abs((other - day).days) > 1 for other in named):
        written = title.text[mentions[0].start : mentions[0].end]
        hint = "Correct whichever is wrong, the heading or the file's name."
        yield Problem(title.start, f"the heading says {written}, but the file is for {day}", hint)
