"""Days and periods as people name them in an argument or a search: "yesterday", "last week", "January"."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import chain, groupby
from typing import NamedTuple

from bookend_lint.text.dates import MONTH_NUMBERS, OF, YEAR, Mention, find_dates
from bookend_lint.text.dates.phrases import COUNTS, find_phrases
from bookend_lint.text.dates.relative import Period, can_mean, readings, whole_month, whole_year
from bookend_lint.text.languages import any_word
from bookend_lint.text.words import blanked, fold, search_before

_NUMBERED_MONTH = rf"(?<![\w.-]){YEAR}-(?P<month>0[1-9]|1[0-2])(?![\w-])"
_UNSPACED_MONTH = rf"(?<!\d)(?:{YEAR}年)?(?P<month>1[0-2]|0?[1-9])月"
_NAMED_MONTH = rf"\b(?P<name>[^\W\d_]{{3,}})\b(?:,? (?:{OF} )?{YEAR}\b)?"
_COUNTS = COUNTS | {"few": 3}
_COUNT = rf"(?P<count>[1-9]\d{{0,2}}|{'|'.join(_COUNTS)})"
_RECENT = rf"\b(?:(?:last|past) {_COUNT}|past|the last) (?P<unit>day|week|month)s?\b(?! of)"
_DAYS_IN = {"day": 1, "week": 7, "month": 30}
_BEFORE_A_MONTH = rf"(?i){any_word('before_a_month')} $"
_LENGTH = r"(?i)(?!last|next|past|this)\w+ (?:day|week|month|year)s?"
_LAST = r"(?i)\blast $"
# What an argument may have around its date: "on Friday".
_FILLER = rf"(?i)(?:\W|{any_word('around_a_date')})*"


class FoundPeriod(NamedTuple):
    """A period that a text names, and where."""

    start: int
    end: int
    period: Period


def find_periods(query: str, today: date) -> list[FoundPeriod]:
    """Find the periods that a search names, from the left, looking back from today.

    A phrase that can mean two days, such as "last Monday" on a Wednesday, is listed once for each.
    """
    return _find(query, today, future=False)


def read_period(text: str, today: date, *, future: bool = False) -> Period | None:
    """Read a whole argument as a period, the later if it could be two. Return None if it is not one.

    `future` says which way to look from "Friday" or "3 May".
    """
    return max(_read(text.strip(), today, future), default=None)


def read_day(text: str, today: date, *, future: bool) -> date | None:
    """Read a whole argument as one day. Return None for "next week", and for what could be two days."""
    days = set(chain.from_iterable(_read(text.strip(), today, future)))
    return days.pop() if len(days) == 1 else None


def _read(text: str, today: date, future: bool) -> list[Period]:
    if re.fullmatch(YEAR, text):
        return [whole_year(int(text))]
    if text.lower() in MONTH_NUMBERS:
        return [_month(MONTH_NUMBERS[text.lower()], None, today, future)]
    # In an argument "may" is never a verb, so it is given the capital that makes it a month.
    text = re.sub(r"\b(?:may|march|mar)\b", lambda word: word[0].title(), text)
    if re.fullmatch(_LENGTH, text):
        text = f"in {text}" if future else f"{text} ago"
    found = _find(text, today, future)
    dates = find_dates(text)
    if dates:
        return _read_date(text, dates[0], found, today)
    is_all = found and re.fullmatch(_FILLER, blanked(text, found[0].start, found[0].end))
    return [each.period for each in found] if is_all else []


def _read_date(text: str, mention: Mention, found: list[FoundPeriod], today: date) -> list[Period]:
    """Read an argument that holds a date. A phrase next to it, as in "Friday 11 April", must agree."""
    chosen = next((each for each in found if each.start == mention.start), None)
    if chosen is None or mention.ambiguous:
        return []
    rest = blanked(text, chosen.start, chosen.end)
    for phrase in find_phrases(rest):
        if not can_mean(phrase, chosen.period.first, today):
            return []
        rest = blanked(rest, phrase.start, phrase.end)
    return [chosen.period] if re.fullmatch(_FILLER, rest) else []


def _find(text: str, today: date, future: bool) -> list[FoundPeriod]:
    candidates = [*_absolute_days(text, today, future), *_recent(text, today), *_months(text, today, future)]
    for phrase in find_phrases(text):
        for period in readings(phrase, today, future=future):
            candidates.append(FoundPeriod(phrase.start, phrase.end, period))

    # Of two that overlap the first is kept, unless they are two readings of the same words.
    kept = []
    span_at: dict[int, range] = {}
    for candidate in candidates:
        span = range(candidate.start, candidate.end)
        if all(span_at.get(offset, span) == span for offset in span):
            span_at.update(dict.fromkeys(span, span))
            kept.append(candidate)
    return sorted(kept)


def _absolute_days(text: str, today: date, future: bool) -> Iterator[FoundPeriod]:
    """Find dates, and ranges such as "April 8-12", whose two ends start at the same place."""
    for _, group in groupby(find_dates(text), key=lambda mention: mention.start):
        ends = sorted(group, key=lambda mention: mention.day)
        first, last = ends[0], ends[-1]
        if not first.year:
            nearest = (last if future else first).nearest(today, future=future)
            if nearest is None:
                continue
            first, last = first._replace(year=nearest.year), last._replace(year=nearest.year)
        for first_day, last_day in zip(first.readings(today), last.readings(today), strict=False):
            yield FoundPeriod(first.start, first.end, Period(first_day, last_day))


def _recent(text: str, today: date) -> Iterator[FoundPeriod]:
    """Find "the last 3 days" and "the past week", which end today, unlike "last week"."""
    for match in re.finditer(_RECENT, fold(text)):
        count = match["count"] or "1"
        days = (int(count) if count.isdigit() else _COUNTS[count]) * _DAYS_IN[match["unit"]]
        yield FoundPeriod(*match.span(), Period(today - timedelta(days=days), today))


def _months(text: str, today: date, future: bool) -> Iterator[FoundPeriod]:
    for match in (*re.finditer(_NUMBERED_MONTH, text), *re.finditer(_UNSPACED_MONTH, text)):
        yield FoundPeriod(*match.span(), _month(int(match["month"]), match["year"], today, future))
    for match in re.finditer(_NAMED_MONTH, text):
        month = MONTH_NUMBERS.get(match["name"].lower())
        # April, June and Jan are people too.
        if not month or not (match["year"] or search_before(_BEFORE_A_MONTH, text, match.start())):
            continue
        if month == today.month and not match["year"] and search_before(_LAST, text, match.start()):
            yield FoundPeriod(*match.span(), whole_month(today.year - 1, month))
        else:
            yield FoundPeriod(*match.span(), _month(month, match["year"], today, future))


def _month(month: int, year: str | None, today: date, future: bool) -> Period:
    """Without a year, it is the nearest in the given direction."""
    if year:
        return whole_month(int(year), month)
    if future and month < today.month:
        return whole_month(today.year + 1, month)
    if not future and month > today.month:
        return whole_month(today.year - 1, month)
    return whole_month(today.year, month)
