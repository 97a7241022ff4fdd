"""Since when each line of an undated file has stood as it is. A fresh stamp says nothing about that."""

from contextlib import suppress
from datetime import date

from bookend_lint.core.errors import BookendError
from bookend_lint.facts.fact import Fact
from bookend_lint.history.blame import line_times
from bookend_lint.history.subject import Subject, working_tree
from bookend_lint.workspace import journal
from bookend_lint.workspace.workspace import Workspace


def committed_days(subject: Subject, path: str, *, use_cache: bool) -> dict[int, date]:
    """By row, the day of each line's commit. Raises BookendError where there is no git."""
    times = line_times(subject.git, subject.workspace.root, path, use_cache=use_cache)
    return {row: subject.clock.at(moment).today for row, moment in times.items()}


def line_dates(subject: Subject, path: str) -> dict[int, date]:
    """By row, the earliest day that git or the journal vouches for. A line that neither knows is left out."""
    days: dict[int, date] = {}
    with suppress(BookendError, OSError):
        days = committed_days(subject, path, use_cache=subject.workspace.is_set_up)
    written: dict[str, date] = {}
    for record in subject.memoize(_journal):
        if record.path == path:
            written.setdefault(record.line, record.at.date())
    if written:
        for row, line in enumerate(subject.source.read_uncached(path).lines):
            if line in written:
                days[row] = min(written[line], days.get(row, date.max))
    return days


def with_line_dates(workspace: Workspace, facts: list[Fact]) -> list[Fact]:
    """The facts for showing: each that has no day of its own gets that of its line, if that is known."""
    undated_files = {fact.path for fact in facts if not fact.day}
    if not undated_files:
        return facts  # without starting git
    with working_tree(workspace) as subject:
        by_path = {path: line_dates(subject, path) for path in undated_files}
    return [fact._replace(day=fact.day or by_path[fact.path].get(fact.row)) for fact in facts]


def _journal(subject: Subject) -> list[journal.Record]:
    return journal.records(subject.workspace)
