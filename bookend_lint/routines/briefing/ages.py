"""Since when each line of the state has stood as it is. A fresh stamp says nothing about that."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date

from bookend_lint.core.errors import BookendError
from bookend_lint.workspace import journal
from bookend_lint.workspace.subject import Subject

# The search ends when it has gone back this far in both ways, so an old item may be older than it says.
_VERSIONS, _DAYS = 50, 30


def unchanged_since(subject: Subject, lines: Iterable[str], stamped: date | None) -> dict[str, date]:
    """For each line, the earliest day that the stamp, the journal or git vouches for."""
    path, unbroken = subject.config.paths.state, set(lines)
    since = dict.fromkeys(unbroken, min(stamped or date.max, subject.clock.today))
    for record in journal.records(subject.workspace):
        if record.path == path and record.line in since:
            since[record.line] = min(since[record.line], record.at.date())
    with suppress(BookendError):
        for number, commit in enumerate(subject.git.log("--no-merges", "HEAD", paths=[path]), 1):
            versions = (subject.source.read(path, change.after) for change in commit.changes)
            unbroken &= {line for version in versions for line in version.lines}
            if not unbroken:
                break
            day = subject.clock.at(commit.authored).today
            since.update((line, min(since[line], day)) for line in unbroken)
            if number >= _VERSIONS and (subject.clock.today - day).days >= _DAYS:
                break
    return since
