"""A daily note's name is a real date, written as YYYY-MM-DD.

That is where assistants and people look for it. A name with more than a date, or with none, passes.

Bad:

    --- memory/2031-4-7.md
    # Memory: 2031-04-07

Good:

    --- memory/2031-04-07-pump-repair.md
    # Pump repair
"""

from collections.abc import Iterator

from bookend_lint.lint.rules.rule import Fix, Problem, file_rule
from bookend_lint.markdown import Document, Role
from bookend_lint.text.dates import find_dates
from bookend_lint.workspace import Severity, Workspace


@file_rule(Severity.ERROR, reads=[Role.NOTE, Role.TOPIC])
def check(note: Document, workspace: Workspace) -> Iterator[Problem]:
    folder, _, name = note.path.rpartition("/")
    stem = name[: -len(".md")]
    day = note.file.day
    if day:
        if note.file.role is Role.NOTE and note.file.date_only and stem != str(day):
            hint = f"Rename it to {day}.md, or append its text to that note if there is one."
            fix = Fix(rename=f"{folder}/{day}.md")
            yield Problem(0, "the name is not written as YYYY-MM-DD", hint, fix=fix, key="")
        return
    if folder != workspace.layout.notes:
        return

    mentions = find_dates(stem.replace("_", "-"))
    is_only_a_date = any(found.year and found.start == 0 and found.end == len(stem) for found in mentions)
    if note.file.date_only or is_only_a_date:
        message = "the name is a date that does not exist"
        if mentions and mentions[0].readings(workspace.clock.today):
            message = "the name is not written as YYYY-MM-DD"
        yield Problem(0, message, "Rename it to the day that it was written on, as YYYY-MM-DD.md.", key="")
