"""A note is named for the day on which it was written.

Models often write the year that they were trained in. So a new note dated over 100 days ago is an error if it
is older than all others, or has today's day and month, and a warning between other notes. It passes if it is
the newest or the first, if it or one of its entries was moved from another file, or if it holds a YYYY-MM-DD
date of the last 30 days.

A note dated two or more days ahead is an error too; one day may be a difference of time zones.

Bad:

    --- memory/2030-04-09.md
    # Memory: 2030-04-09

Good:

    --- memory/2031-04-02.md
    # Memory: 2031-04-02
"""

import re
from collections.abc import Iterator
from datetime import date
from posixpath import basename

from bookend_lint.facts import is_statement, read_line
from bookend_lint.history import Subject
from bookend_lint.lint.rules.rule import Problem, subject_rule
from bookend_lint.lint.rules.zones import possible_clocks
from bookend_lint.markdown import Document, Role
from bookend_lint.text.dates import real_date
from bookend_lint.text.likeness import same_words
from bookend_lint.workspace import Severity

DAYS_AHEAD = 2
DAYS_BACK = 100
_RECENT_DAYS = 30
_ENDS_IN_A_TIME = r"\d-\d{4}(?:-\d+)?\.md$"  # as in 2031-04-09-1430.md
_ISO_DATE = r"(\d{4})-(\d\d)-(\d\d)"


@subject_rule(Severity.ERROR, transient=True)
def check(subject: Subject) -> Iterator[Problem]:
    today = subject.clock.today
    hint = f"If it was written now, move its entries to {subject.workspace.layout.note_path(today)}."
    for day, note in subject.source.notes():
        ahead = (day - today).days
        if ahead < DAYS_AHEAD:
            break
        is_a_log = note.date_only or re.search(_ENDS_IN_A_TIME, note.path)  # unlike 2031-05-01-launch-plan.md
        if is_a_log and not (ahead == DAYS_AHEAD and _is_today_in_an_earlier_zone(subject, day)):
            yield Problem(0, f"is dated {ahead} days after today, {today}", hint, note.path, key="ahead")

    hint += f' If it is meant for that day, add "(noted {today})" to it.'
    backdated = _newly_backdated(subject)
    known = _days_of_earlier_notes(subject) if backdated else []
    for path, day in backdated.items() if known else ():
        is_certain = day < min(known) or (day.month, day.day) == (today.month, today.day)
        if is_certain or day < max(known):
            message = f"is new, but dated {(today - day).days:,} days before today, {today}"
            yield Problem(0, message, hint, path, lenient=not is_certain, key="back")


def _is_today_in_an_earlier_zone(subject: Subject, day: date) -> bool:
    return any(clock.today == day for clock in possible_clocks(subject, subject.clock.today))


def _newly_backdated(subject: Subject) -> dict[str, date]:
    """Return the path and day of each old note that the change adds, and that nothing explains."""
    old = {}
    for path in subject.changes:
        note = subject.workspace.layout.classify(path)
        if note.role is not Role.NOTE or note.day is None or not subject.adds(path):
            continue
        if (subject.clock.today - note.day).days > DAYS_BACK:
            old[path] = note.day
    if not old or not subject.parents:
        return {}

    moved = _moved_notes(subject, old)
    moved_entries = _entries_that_may_have_moved(subject)
    backdated = {}
    for path, day in old.items():
        if path in moved or _was_deleted_once(subject, path):
            continue
        document = subject.source.read_uncached(path)
        if moved_entries.isdisjoint(_entry_keys(document)) and not _holds_a_recent_date(subject, document):
            backdated[path] = day
    return backdated


def _days_of_earlier_notes(subject: Subject) -> list[date]:
    layout = subject.workspace.layout
    before = map(layout.classify, subject.git.tree(subject.parents[0], [layout.notes]))
    return [file.day for file in before if file.role is Role.NOTE and file.day]


def _moved_notes(subject: Subject, added: dict[str, date]) -> set[str]:
    """Return those that take the name or day of a deleted file, or that a merge brings in."""
    layout = subject.workspace.layout
    deleted = [change.path for change in subject.changes.values() if not change.after]
    days = {layout.classify(path).day for path in deleted}
    names = {basename(path) for path in deleted}
    for merged in subject.parents[1:]:
        names.update(basename(path) for path in subject.git.tree(merged, [layout.notes]))
    return {path for path, day in added.items() if basename(path) in names or day in days}


def _was_deleted_once(subject: Subject, path: str) -> bool:
    """Tell whether the note is being restored."""
    commits = subject.commits_changing([path], full_history=True)
    return any(change.after is None for commit in commits for change in commit.changes)


def _entries_that_may_have_moved(subject: Subject) -> set[str]:
    """Return the entries that the change takes out of a memory file."""
    keys = set()
    for path, change in subject.changes.items():
        if change.before and subject.workspace.layout.classify(path).is_memory:
            before = _entry_keys(subject.source.read(path, change.before))
            keys |= before - _entry_keys(subject.source.read_uncached(path))
    return keys


def _entry_keys(document: Document) -> set[str]:
    first_lines = [document.lines[block.start] for block in document.blocks if is_statement(block)]
    return {same_words(read_line(line).text) for line in first_lines}


def _holds_a_recent_date(subject: Subject, note: Document) -> bool:
    """Tell whether the writer showed that they knew the real date."""
    for year, month, day in re.findall(_ISO_DATE, note.text):
        named = real_date(int(year), int(month), int(day))
        if named and -DAYS_AHEAD < (subject.clock.today - named).days <= _RECENT_DAYS:
            return True
    return False
