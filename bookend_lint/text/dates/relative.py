"""Working out which days a relative date means."""

from datetime import date, timedelta
from typing import NamedTuple

from bookend_lint.text.dates import real_date
from bookend_lint.text.dates.phrases import Kind, Phrase

_DAY, _WEEK = timedelta(days=1), timedelta(days=7)
_FRIDAY, _SUNDAY = 4, 6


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
        return [Period(_in_week(today, phrase.shift, 0), _in_week(today, phrase.shift, _SUNDAY))]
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


def can_mean(phrase: Phrase, day: date, today: date) -> bool:
    if phrase.kind == Kind.WEEKDAY:
        return phrase.number == day.weekday()
    return any(first <= day <= last for first, last in readings(phrase, today, future=day > today))


def whole_month(year: int, month: int) -> Period:
    """Return a calendar month. Month 13 is January of the next year, and month 0 the December before."""
    years, index = divmod(month - 1, 12)
    first = date(year + years, index + 1, 1)
    in_the_next = first + 31 * _DAY
    return Period(first, in_the_next.replace(day=1) - _DAY)


def whole_year(year: int) -> Period:
    return Period(date(year, 1, 1), date(year, 12, 31))


def _in_week(today: date, weeks_away: int, weekday: int) -> date:
    return today + timedelta(weeks=weeks_away, days=weekday - today.weekday())


def _single_day(phrase: Phrase, today: date) -> date:
    if phrase.kind == Kind.WEEKDAY_OF_WEEK:
        return _in_week(today, phrase.shift, phrase.number)
    if phrase.kind == Kind.END_OF_WEEK:
        friday = _in_week(today, phrase.shift, _FRIDAY)
        return friday if friday >= today else _in_week(today, phrase.shift, _SUNDAY)
    if phrase.kind == Kind.END_OF_MONTH:
        return whole_month(today.year, today.month + phrase.shift).last
    if phrase.kind == Kind.MONTHS_AWAY:
        last = whole_month(today.year, today.month + phrase.shift).last
        return last.replace(day=min(today.day, last.day))
    if phrase.kind == Kind.END_OF_YEAR:
        return whole_year(today.year + phrase.shift).last
    return today + timedelta(days=phrase.shift)


def _weekdays(phrase: Phrase, today: date, future: bool) -> list[date]:
    this_week = _in_week(today, 0, phrase.number)
    coming = this_week if this_week > today else this_week + _WEEK
    previous = this_week if this_week < today else this_week - _WEEK
    if phrase.shift > 0:
        return sorted({coming, this_week + _WEEK})
    if phrase.shift < 0:
        return sorted({previous, this_week - _WEEK})
    nearest = coming if future else previous
    return sorted([today, nearest]) if this_week == today else [nearest]


def _days_of_month(number: int, today: date, future: bool) -> list[date]:
    """Find the nearest day with this number in the given direction, as a list of one or none."""
    step = 1 if future else -1
    for months in (0, step):
        month = whole_month(today.year, today.month + months).first
        day = real_date(month.year, month.month, number)
        if day and (day - today).days * step >= 0:
            return [day]
    return []
