"""A note is dated when it was written.

Models slip into the year that they were trained in, and the title then repeats the wrong date. So a
new note over 100 days back is an error, unless it was moved or comes with the first notes of all.
So is a note two or more days ahead; one day can be a time zone.

Bad:

    --- memory/2030-04-09.md
    # Memory: 2030-04-09

Good:

    --- memory/2031-04-02.md
    # Memory: 2031-04-02
"""

import re
from collections.abc import Iterator
from itertools import chain

from bookend_lint.rules.rule import Problem, rule
from bookend_lint.workspace.config import ERROR
from bookend_lint.workspace.layout import MemoryFile, Role
from bookend_lint.workspace.subject import Subject

DAYS_AHEAD, DAYS_BACK = 2, 100


@rule(ERROR, passing=True)
def check(subject: Subject) -> Iterator[Problem]:
    today = subject.clock.today
    hint = f"If it was written now, move its entries to {subject.workspace.layout.note_path(today)}."
    for day, note in subject.source.notes():
        if (ahead := (day - today).days) < DAYS_AHEAD:
            break
        if _is_a_log(note):
            yield Problem(0, f"is dated {ahead} days after today, {today}", hint, note.path, key="ahead")
    for note, back in _newly_backdated(subject):
        yield Problem(
            0, f"is new, but dated {back:,} days before today, {today}", hint, note.path, key="back"
        )


def _is_a_log(note: MemoryFile) -> bool:
    """As against a file such as "2031-05-01-launch-plan.md", which is named for its topic."""
    return note.date_only or bool(re.search(r"\d-\d{4}(?:-\d+)?\.md$", note.path))


def _newly_backdated(subject: Subject) -> list[tuple[MemoryFile, int]]:
    layout, today = subject.workspace.layout, subject.clock.today
    added = (layout.classify(path) for path in subject.changes if subject.adds(path))
    ages = ((note, (today - note.day).days) for note in added if note.role is Role.NOTE and note.day)
    old = [(note, back) for note, back in ages if back > DAYS_BACK]
    if not old or not subject.parents:
        return []
    earlier = [subject.git.tree(parent, [layout.notes]) for parent in subject.parents]
    if not any(layout.classify(path).role is Role.NOTE for path in earlier[0]):
        return []
    gone = [change for change in subject.changes.values() if not change.after]
    known = {path.rpartition("/")[2] for path in (*(change.path for change in gone), *chain(*earlier[1:]))}
    days = {layout.classify(change.path).day for change in gone}
    return [
        (note, back)
        for note, back in old
        if note.path.rpartition("/")[2] not in known
        and note.day not in days
        and not _was_once_here(subject, note)
    ]


def _was_once_here(subject: Subject, note: MemoryFile) -> bool:
    """Whether it is a deleted note that has been restored."""
    return any(subject.git.log("-1", subject.parents[0], "--full-history", paths=[note.path], changes=False))
