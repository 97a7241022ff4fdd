"""The weekday that is written next to a date."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from bookend_lint.text.dates import Mention
from bookend_lint.text.languages import (
    any_of,
    numbered,
)
from bookend_lint.text.words import fold, occurrences, search_before

ENGLISH = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_FULL, _SHORT = numbered("weekdays"), numbered("short_weekdays")
WEEKDAY_NUMBERS = _FULL | _SHORT
# Looking for the end that English names share is quicker than looking for each.
_MARKS = list(dict.fromkeys("day" if name.endswith("day") else name for name in _FULL))
_ASCII_MARKS = list(filter(str.isascii, _MARKS))
_SHORT_MARKS = [name.strip("()") for name in _SHORT]


_UNSPACED_NAME = r"[星礼].[一二三四五六日天]|[周週][一二三四五六日]|.曜日?|[(（].[)）]"
_NAME = rf"(?P<name>{_UNSPACED_NAME}|[^\W\d_]{{3,11}})"
_NAME_TO_DATE = rf",? (?:{any_of('the')} )?| [-–—] |，| ?[(（]|"
_DATE_TO_NAME = r",? | [-–—|·] |，|"
_BEFORE = rf"{_NAME}\.?[*_]*(?:{_NAME_TO_DATE})[*_]*$"
_AFTER = rf"[*_]*(?:{_DATE_TO_NAME})[(（]??{_NAME}[)）]?"
# After a date, "Friday plans" is a topic, while "Friday evening" and "Friday 14:30" name the day.
_PUNCTUATION = r"[^\w\s'’/&-]|-\s|[^\x00-\u2fff]"
_TIME_OF_DAY = rf"\d\d?:\d\d|(?:{any_of('at')}|{any_of('parts_of_a_day')})\b"
_END_OF_PHRASE = rf"(?i)\.?\s*(?:$|{_PUNCTUATION}|{_TIME_OF_DAY})"
_EARLIER_WEEKDAY = r"(?i)(?:day|mon|tue|wed|thu|fri|sat|sun) ?(?:[-–/&]|to|and|or|through) ?$"
_REACH = 24  # characters between a date and the far end of its weekday


class Weekday(NamedTuple):
    start: int
    end: int
    number: int
    name: str


def possible_weekdays(text: str, folded: str) -> Iterator[int]:
    """An offset in each weekday's name, and in some other words. `folded` is the text in lower case."""
    marks = _ASCII_MARKS if text.isascii() else _MARKS
    for end in chain(occurrences(marks, folded), occurrences(_SHORT_MARKS, text)):
        yield end - 1


def weekday_beside(line: str, mention: Mention, following: Mention | None = None) -> Weekday | None:
    """The weekday that a line gives to this date, and not to the `following` one or to a range of days."""
    around = line[max(0, mention.start - _REACH) : mention.end + _REACH]
    if next(possible_weekdays(around, fold(around)), None) is None:
        return None
    before = _weekday(search_before(_BEFORE, line, mention.start, _REACH))
    if not before:
        return _weekday_after(line, mention, following)
    ends_a_range = search_before(_EARLIER_WEEKDAY, line, before.start)
    return None if ends_a_range else before


def _weekday_after(line: str, mention: Mention, following: Mention | None) -> Weekday | None:
    match = re.compile(_AFTER).match(line, mention.end)
    weekday = _weekday(match)
    if not match or not weekday:
        return None
    if following and following.start - weekday.end <= 3:
        return None
    if match[0].endswith((")", "）")) or re.compile(_END_OF_PHRASE).match(line, match.end()):
        return weekday._replace(end=match.end())
    return None


def _weekday(match: re.Match[str] | None) -> Weekday | None:
    if not match:
        return None
    name = match["name"].replace("（", "(").replace("）", ")")
    number = WEEKDAY_NUMBERS.get(name, WEEKDAY_NUMBERS.get(name.lower()))
    if number is None:
        return None
    return Weekday(*match.span("name"), number, match["name"])
