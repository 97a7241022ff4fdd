"""The health of the memory, at a glance."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

from bookend_lint.engine.judge import check
from bookend_lint.engine.results import Report
from bookend_lint.workspace.budget import budget
from bookend_lint.workspace.entries import entries
from bookend_lint.workspace.source import Source
from bookend_lint.workspace.state import find_stamp
from bookend_lint.workspace.subject import working_tree
from bookend_lint.workspace.workspace import Workspace

WEEKS = 12


class Usage(NamedTuple):
    """A file against one of its limits."""

    path: str
    used: int
    limit: int
    unit: str


class Wiring(NamedTuple):
    """Something that runs Bookend unasked. `detail` says how, or else what to do about it."""

    name: str
    installed: bool
    detail: str


class Status(NamedTuple):
    """`calendar` has the number of entries for each day from a Monday up to today."""

    now: datetime
    stamped: datetime | None
    budgets: Sequence[Usage]
    calendar: Mapping[date, int]
    report: Report


def status(workspace: Workspace) -> Status:
    clock, config = workspace.clock, workspace.config
    with working_tree(workspace) as subject:
        report, source = check(subject), subject.source
        stamp = find_stamp(source.glance(config.paths.state), config.sections, clock.today)
        stamped = stamp.moment(clock) if stamp else None
        if stamp and stamp.day == clock.today and not stamp.time_of_day:
            stamped = clock.now  # the end of today has not come yet
        return Status(clock.now, stamped, list(_budgets(source)), _calendar(source), report)


def _budgets(source: Source) -> Iterator[Usage]:
    config = source.workspace.config
    for path in (config.paths.state, config.paths.memory):
        if document := source.document(path):
            used = budget(document, config.limits)
            yield Usage(path, used.lines, used.max_lines, "lines")
            yield Usage(path, used.chars, used.max_chars, "characters")
    today = source.workspace.layout.note_path(source.workspace.clock.today)
    if note := source.document(today):
        yield Usage(today, len(note.data), config.limits.note_bytes, "bytes")


def _calendar(source: Source) -> dict[date, int]:
    today, sections = source.workspace.clock.today, source.workspace.config.sections
    first = today - timedelta(days=today.weekday(), weeks=WEEKS - 1)
    counts: Counter[date] = Counter()
    for _, note in source.notes():
        if note.day and first <= note.day <= today:
            counts[note.day] += sum(1 for _ in entries(source.glance(note.path), sections))
    days = (first + timedelta(days=number) for number in range((today - first).days + 1))
    return {day: counts[day] for day in days}
