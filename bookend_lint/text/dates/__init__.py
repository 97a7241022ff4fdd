"""Dates in running text, and the weekday that is written next to one."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from bookend_lint.text.languages import any_of, numbered
from bookend_lint.text.words import fold, occurrences, search_before

MONTH_NUMBERS = numbered("months", start=1)
_YEARS_BETWEEN_LEAP_DAYS = 8
_ALSO_VERBS = ("may", "march", "mar")

YEAR = r"(?P<year>(?:19|2\d)\d\d)"
# 2031-04-09, 9.4.2031 and 2031年4月9日
_YEAR_FIRST = rf"(?<![\d.]){YEAR}(?P<mark>[-/.–‑])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)(?!\d)"
_YEAR_LAST = rf"(?<![\d./-])(?P<one>\d\d?)(?P<mark>[-/.])(?P<two>\d\d?)(?P=mark){YEAR}(?!\d)"
_UNSPACED = rf"(?<!\d)(?:{YEAR} ?年 ?)?(?P<month>\d\d?) ?月 ?(?P<day>\d\d?) ?[日号]"

# What may be written around a month's name: "9th of April 2031", "April 8-9, 2031"
_ORDINAL, OF = any_of("ordinal_endings"), any_of("of")
_DAY = rf"(?P<day>\d\d?){_ORDINAL}?"
_THROUGH = rf"(?: ?[-–] ?(?P<through>\d\d?){_ORDINAL}?(?![\w:]))?"
_THEN_YEAR = rf"(?:\.?,?(?: {OF})?[ -]{YEAR}(?![\d:-])(?: ?{any_of('after_a_year')}\b\.?)?)?"
_DAY_BEFORE = rf"(?<![\w:./#-]){_DAY}{_THROUGH}\.?(?: {OF})?[ -]$"
_DAY_AFTER = rf"\.? {_DAY}{_THROUGH}(?![\w:%]|\.\d){_THEN_YEAR}"

ENGLISH = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_FULL, _SHORT = numbered("weekdays"), numbered("short_weekdays")
WEEKDAY_NUMBERS = _FULL | _SHORT
# Looking for the end that English names share is quicker than looking for each.
_MARKS = list(dict.fromkeys("day" if name.endswith("day") else name for name in _FULL))
_ASCII_MARKS = list(filter(str.isascii, _MARKS))
# Few letters start one of these, so a pattern is quick.
_SHORT_MARK = "|".join(re.escape(name.strip("()")) for name in _SHORT)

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


class Mention(NamedTuple):
    """Something written like a date, and where. In an `ambiguous` one, day and month could be swapped."""

    start: int
    end: int
    year: int | None
    month: int
    day: int
    ambiguous: bool = False

    def resolve(self, near: date) -> date | None:
        """The day that is meant, or None if there is no such day. Without a year, it is the nearest."""
        years = [self.year] if self.year else [near.year - 1, near.year, near.year + 1]
        days = [real_date(year, self.month, self.day) for year in years]
        return min(filter(None, days), key=lambda day: abs(day - near), default=None)

    def nearest(self, start: date, *, future: bool) -> date | None:
        """The first day with this month and number, from `start` on or back."""
        step = 1 if future else -1
        for years in range(_YEARS_BETWEEN_LEAP_DAYS + 1):
            day = real_date(start.year + years * step, self.month, self.day)
            if day and (day - start).days * step >= 0:
                return day
        return None

    def on_or_after(self, earliest: date) -> date | None:
        """The one day that it means. Without a year, it is the first such day from `earliest` on."""
        if self.year:
            return None if self.ambiguous else self.resolve(earliest)
        return self.nearest(earliest, future=True)

    def readings(self, near: date) -> list[date]:
        """Every day that it could mean."""
        days = [self.resolve(near)]
        if self.ambiguous:
            days.append(self._replace(month=self.day, day=self.month).resolve(near))
        return [day for day in days if day]


def real_date(year: int, month: int, day: int) -> date | None:
    """That date, or None if the calendar has no such day."""
    try:
        return date(year, month, day)
    except ValueError:
        return None


def find_dates(text: str) -> list[Mention]:
    """The dates in one line, from the left. A range such as "April 8-9" gives both of its ends."""
    if not re.search(r"\d", text):
        return []
    return sorted([*_numeric(text), *_worded(text)], key=lambda mention: mention.start)


def leading_date(text: str, near: date) -> date | None:
    """The day that a heading or an item starts with, as the lines of a log do."""
    mentions = find_dates(text[:60])
    if not mentions or any(character.isalnum() for character in text[: mentions[0].start]):
        return None
    return mentions[0].resolve(near)


def _numeric(text: str) -> Iterator[Mention]:
    matches = list(re.finditer(_YEAR_FIRST, text))
    if "月" in text:
        matches += re.finditer(_UNSPACED, text)
    for match in matches:
        yield Mention(*match.span(), _year(match), int(match["month"]), int(match["day"]))
    for match in re.finditer(_YEAR_LAST, text):
        one, two = int(match["one"]), int(match["two"])
        # Whoever writes dots puts the day first; with slashes it depends on the country.
        if match["mark"] == "." or one > 12:
            yield Mention(*match.span(), _year(match), month=two, day=one)
        else:
            yield Mention(*match.span(), _year(match), month=one, day=two, ambiguous=two <= 12 and one != two)


def _worded(text: str) -> Iterator[Mention]:
    for word in re.finditer(r"[^\W\d_]{3,}", text):
        month = MONTH_NUMBERS.get(word[0].lower())
        if not month or word[0] in _ALSO_VERBS:
            continue
        day_after = re.compile(_DAY_AFTER).match(text, word.end())
        day_before = search_before(_DAY_BEFORE, text, word.start(), reach=16)
        year_after = re.compile(_THEN_YEAR).match(text, word.end())
        if day_after and (day_after["year"] or not day_before):
            for day in _days(day_after):
                yield Mention(word.start(), day_after.end(), _year(day_after), month, day)
        elif day_before and year_after:
            for day in _days(day_before):
                yield Mention(day_before.start(), year_after.end(), _year(year_after), month, day)


def _days(match: re.Match[str]) -> list[int]:
    return [int(day) for day in match.group("day", "through") if day]


def _year(match: re.Match[str]) -> int | None:
    return int(match["year"]) if match["year"] else None


class Weekday(NamedTuple):
    start: int
    end: int
    number: int
    name: str


def possible_weekdays(text: str, folded: str) -> Iterator[int]:
    """An offset in each weekday's name, and in some other words. `folded` is the text in lower case."""
    marks = _ASCII_MARKS if text.isascii() else _MARKS
    for end in occurrences(marks, folded):
        yield end - 1
    for match in re.finditer(_SHORT_MARK, text):
        yield match.start()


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
    return None if number is None else Weekday(*match.span("name"), number, match["name"])
