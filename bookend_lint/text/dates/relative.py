"""Working out which days a relative date means."""

from calendar import FRIDAY, monthrange
from datetime import date, timedelta
from typing import NamedTuple

from bookend_lint.text.dates import real_date
from bookend_lint.text.dates.phrases import Kind, Phrase

_WEEK = timedelta(days=7)


class Period(NamedTuple):
    """The days from `first` to `last`, both included."""

    first: date
    last: date


def readings(phrase: Phrase, today: date, *, future: bool) -> list[Period]:
    """List what a phrase can mean, earliest first.

    There are two readings where people disagree, as about "next Friday" on a Wednesday, and none if the
    words turn out not to be a date. `future` says which way to look from a plain "Friday" or "the 15th".
    """
    if phrase.kind == Kind.WEEK:
        monday = _monday(today) + phrase.shift * _WEEK
        return [Period(monday, monday + timedelta(days=6))]
    if phrase.kind == Kind.MONTH:
        return [whole_month(today.year, today.month + phrase.shift)]
    if phrase.kind == Kind.YEAR:
        return [whole_year(today.year + phrase.shift)]
    if phrase.kind == Kind.WEEKDAY:
        days = _weekdays(phrase, today, future)
    elif phrase.kind == Kind.DAY_OF_MONTH:
        days = _days_of_month(phrase.number, today, future)
    else:
        days = [_single_day(phrase, today)]
    return [Period(day, day) for day in days]


def whole_month(year: int, month: int) -> Period:
    """Return a calendar month. Month 13 is January of the next year, and month 0 the December before."""
    years, index = divmod(month - 1, 12)
    first = date(year + years, index + 1, 1)
    _, length = monthrange(first.year, first.month)
    return Period(first, first.replace(day=length))


def whole_year(year: int) -> Period:
    return Period(date(year, 1, 1), date(year, 12, 31))


def _monday(day: date) -> date:
    return day - timedelta(days=day.weekday())


def _single_day(phrase: Phrase, today: date) -> date:
    if phrase.kind == Kind.WEEKDAY_OF_WEEK:
        return _monday(today) + phrase.shift * _WEEK + timedelta(days=phrase.number)
    if phrase.kind == Kind.END_OF_WEEK:
        monday = _monday(today) + phrase.shift * _WEEK
        friday = monday + timedelta(days=FRIDAY)
        return friday if friday >= today else monday + timedelta(days=6)
    if phrase.kind == Kind.END_OF_MONTH:
        return whole_month(today.year, today.month + phrase.shift).last
    if phrase.kind == Kind.MONTHS_AWAY:
        last = whole_month(today.year, today.month + phrase.shift).last
        return last.replace(day=min(today.day, last.day))
    if phrase.kind == Kind.END_OF_YEAR:
        return whole_year(today.year + phrase.shift).last
    return today + timedelta(days=phrase.shift)


def _weekdays(phrase: Phrase, today: date, future: bool) -> list[date]:
    this_week = _monday(today) + timedelta(days=phrase.number)
    coming = this_week if this_week > today else this_week + _WEEK
    previous = this_week if this_week < today else this_week - _WEEK
    if phrase.shift > 0:
        return sorted({coming, this_week + _WEEK})
    if phrase.shift < 0:
        return sorted({previous, this_week - _WEEK})
    nearest = coming if future else previous
    if this_week == today:
        return sorted([today, nearest])
    return [nearest]


def _days_of_month(number: int, today: date, future: bool) -> list[date]:
    """Find the nearest day with this number in the given direction, as a list of one or none."""
    step = 1 if future else -1
    for months in (0, step):
        month = whole_month(today.year, today.month + months).first
        day = real_date(month.year, month.month, number)
        if day and (day - today).days * step >= 0:
            return [day]
    return []
