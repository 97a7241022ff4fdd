"""A weekday agrees with the date beside it.

Models often take the weekday from last year's calendar, and then either half may be acted on. English,
German, French, Spanish, Russian, Chinese and Japanese are read. A date with no year is the one
nearest to its note's day, the file's stamp or today.

Bad:

    --- memory/2031-04-09.md (ends with)
    - 14:40 Event: the inspection is on Monday, April 15

Good:

    --- memory/2031-04-09.md (ends with)
    - 14:40 Event: the inspection is on Tuesday, April 15
"""

from collections.abc import Iterator
from datetime import date, timedelta
from itertools import groupby, zip_longest

from bookend_lint.rules.rule import EVERY_FILE, Problem, rule
from bookend_lint.text.dates import Mention, find_dates
from bookend_lint.text.weekdays import ENGLISH, possible_weekdays, weekday_beside
from bookend_lint.workspace.config import WARNING
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.layout import Role
from bookend_lint.workspace.state import find_stamp
from bookend_lint.workspace.workspace import Workspace

_SOON = timedelta(days=30)


@rule(WARNING, reads=EVERY_FILE, follows=["daily-title"])
def check(document: Document, workspace: Workspace) -> Iterator[Problem]:
    if not (rows := set(map(document.row_at, possible_weekdays(document.text, document.folded)))):
        return
    today = workspace.clock.today
    stamp = None if document.file.day else find_stamp(document, workspace.config.sections, today)
    written = document.file.day or (stamp.day if stamp else None)
    for row in sorted(rows - document.code_rows):
        line = document.lines[row]
        # Both ends of "April 8-9" start at the same place, and its weekday could be either's.
        groups = (list(group) for _, group in groupby(find_dates(line), key=lambda mention: mention.start))
        mentions = [group[0] for group in groups if len(group) == 1]
        for mention, following in zip_longest(mentions, mentions[1:]):
            weekday = weekday_beside(line, mention, following)
            days = _days_meant(document, mention, written, today) if weekday else []
            if weekday and days and all(day.weekday() != weekday.number for day in days):
                message = (
                    f'{days[0]} is a {ENGLISH[days[0].weekday()]}, but "{weekday.name}" stands beside it'
                )
                yield Problem(row, message, "Find out which was meant, and correct the other.")


def _days_meant(document: Document, mention: Mention, written: date | None, today: date) -> list[date]:
    if mention.year or written:
        return mention.readings(written or today)
    # Only the state and MEMORY.md are about the present, and even there a far-off day may be last year's.
    if document.file.role not in (Role.STATE, Role.MEMORY):
        return []
    days = mention.readings(today)
    return days + (
        mention._replace(year=days[0].year - 1).readings(today) if days and days[0] - today > _SOON else []
    )
