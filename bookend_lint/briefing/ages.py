"""How new each fact is. That decides what stays in a briefing that has no room for all."""

from contextlib import suppress
from datetime import date, datetime, timezone
from functools import cached_property
from itertools import islice

from bookend_lint.briefing.parts import Item
from bookend_lint.core.errors import BookendError
from bookend_lint.core.versions import modified_seconds
from bookend_lint.facts import Fact, line_dates
from bookend_lint.history import Commit, Subject
from bookend_lint.markdown import Role

_MOST_COMMITS = 100
_DATED_BY_LINE = 5  # topic files; git is slow to date each line


class Ages:
    """A line is as new as its last change. In all but the newest few topic files, its file's counts.

    An entry file has its day in its name.
    """

    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._line_days: dict[str, dict[int, date]] = {}

    def day_of(self, item: Item) -> date:
        return max(map(self._day, item.facts), default=self._subject.clock.today)

    def _day(self, fact: Fact) -> date:
        stated = fact.day or self._subject.workspace.layout.day_of_entry(fact.path)
        if stated:
            return stated
        file_day = self._topic_days.get(fact.path, date.min)
        if fact.role is not Role.TOPIC:
            file_day = self._subject.clock.today
        elif fact.path not in self._newest_topics:
            return file_day
        if fact.path not in self._line_days:
            self._line_days[fact.path] = line_dates(self._subject, fact.path)
        return self._line_days[fact.path].get(fact.row, file_day)

    @cached_property
    def _newest_topics(self) -> list[str]:
        return sorted(self._topic_days, key=self._topic_days.__getitem__, reverse=True)[:_DATED_BY_LINE]

    @cached_property
    def _topic_days(self) -> dict[str, date]:
        """The day of each undated topic file's last change. One that git is not asked for is left out."""
        subject = self._subject
        files = subject.source.other_than_notes()
        paths = [file.path for file in files if file.role is Role.TOPIC and not (file.day or file.part_of)]
        commits: list[Commit] = []
        with suppress(BookendError, OSError):
            commits += islice(subject.commits_changing(paths), _MOST_COMMITS if paths else 0)
        if not commits:
            return {path: self._day_on_disk(path) for path in paths}
        days: dict[str, date] = {}
        for commit in reversed(commits):
            days |= {change.path: subject.clock.at(commit.authored).today for change in commit.changes}
        return days | {path: subject.clock.today for path in paths if path in subject.changes}

    def _day_on_disk(self, path: str) -> date:
        seconds = modified_seconds(self._subject.workspace.root / path)
        return self._subject.clock.at(datetime.fromtimestamp(seconds, timezone.utc)).today
