"""A weekday agrees with the date next to it.

Models often take the weekday from last year's calendar. English, German, French, Spanish, Russian, Chinese
and Japanese are read. A date with no year is the nearest to its note's day, the file's stamp or today.

Bad:

    --- memory/2031-04-09.md (ends with)
    - 14:40 Event: the inspection is on Monday, April 15

Good:

    --- memory/2031-04-09.md (ends with)
    - 14:40 Event: the inspection is on Tuesday, April 15
"""

from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import zip_longest

from bookend_lint.facts import find_stamp
from bookend_lint.lint.rules.rule import EVERY_FILE, Problem, file_rule
from bookend_lint.markdown import Document, Role
from bookend_lint.text.dates import ENGLISH, Mention, find_dates, possible_weekdays, weekday_beside
from bookend_lint.workspace import Severity, Workspace

_SOON = timedelta(days=30)


@file_rule(Severity.WARNING, reads=EVERY_FILE, follows=["daily-title"])
def check(document: Document, workspace: Workspace) -> Iterator[Problem]:
    lines = document.prose_at(possible_weekdays(document.text, document.folded))
    written = _day_written(document, workspace) if lines else None
    for row, line in lines:
        mentions = _single_dates(line)
        for mention, following in zip_longest(mentions, mentions[1:]):
            weekday = weekday_beside(line, mention, following)
            if weekday is None:
                continue
            days = _days_meant(document, mention, written, workspace.clock.today)
            if days and all(day.weekday() != weekday.number for day in days):
                message = f'{days[0]} is a {ENGLISH[days[0].weekday()]}, but "{weekday.name}" is next to it'
                yield Problem(row, message, "Find out which was meant, and correct the other.")


def _day_written(document: Document, workspace: Workspace) -> date | None:
    if document.file.day:
        return document.file.day
    stamp = find_stamp(document, workspace)
    return stamp.day if stamp else None


def _single_dates(line: str) -> list[Mention]:
    """Return the dates that are not spans. Both ends of "April 8-9" start at the same place."""
    mentions = find_dates(line)
    starts = Counter(mention.start for mention in mentions)
    return [mention for mention in mentions if starts[mention.start] == 1]


def _days_meant(document: Document, mention: Mention, written: date | None, today: date) -> list[date]:
    if mention.year or written:
        return mention.readings(written or today)
    # Only the state and MEMORY.md are about the present, and even there a far-off day may be last year's.
    if document.file.role not in (Role.STATE, Role.MEMORY):
        return []
    days = mention.readings(today)
    if days and days[0] - today > _SOON:
        days += mention._replace(year=days[0].year - 1).readings(today)
    return days
