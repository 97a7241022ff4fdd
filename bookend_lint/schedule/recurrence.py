"""Rules by which a task comes back: "(every Friday)", "(every 2 weeks)", "(daily)", "(every 15th)".

A rule is put into a few standard words, which must then be one of the forms here from end to end.
"""

import re
from datetime import date, datetime, time
from typing import TYPE_CHECKING, NamedTuple

from bookend_lint.text.dates import Mention, find_dates
from bookend_lint.text.dates.phrases import COUNTS, UNITS, WEEKDAYS
from bookend_lint.text.languages import any_of, listed, meanings, pattern_of

if TYPE_CHECKING:
    from dateutil.rrule import rrule

_LAST = -1
_SHORTEST_MONTH = 28
_STANDARD = meanings("recurrence")
_OPENING = pattern_of([words for words, standard in _STANDARD.items() if standard.startswith("every")])
RULE = rf"(?i:\((?P<rule>{_OPENING}\b[^()]{{0,200}})\))"

_AT = any_of("at")
_TIME = rf"(?:{_AT} )?\d\d?(?::\d\d(?: ?[ap]m)?| ?[ap]m)|{_AT} \d\d?|{any_of('parts_of_a_day')}"
_WEEKDAYS = {name.lower(): number for name, number in WEEKDAYS.items()}
_LEFT_OUT = {*listed("on"), *listed("the"), *listed("and")}

# In the standard words, w0 is Monday and -1th is the last.
_EVERY = r"every(?: (?P<interval>[1-9]\d{0,2})(?:th)?)?"
_DAYS = r"(?P<weekdays>(?: w\d)+)"
_DAY_OF_MONTH = r"(?:-1|[1-9]|[12]\d|3[01])"
_WEEK_OF_MONTH = r"(?P<positions> (?:-1|[1-4])th)"
_FORMS = (
    ("day", rf"{_EVERY} day"),
    ("week", rf"{_EVERY} week{_DAYS}?"),
    ("week", rf"every(?: (?P<interval>[1-9]))?{_DAYS}"),
    ("month", rf"{_EVERY} month(?P<positions>(?: {_DAY_OF_MONTH}(?:th)?)+)?(?: day)?"),
    ("month", rf"{_EVERY} month{_WEEK_OF_MONTH}{_DAYS}"),
    ("month", rf"every(?P<positions>(?: {_DAY_OF_MONTH}th)+)(?:(?: day)? of month)?"),
    ("month", rf"every{_WEEK_OF_MONTH}{_DAYS} of month"),
    ("month", rf"every(?P<positions> -?1th){_DAYS}"),  # "every second Friday" could be fortnightly
    ("year", rf"{_EVERY} year(?P<date> date)?"),
    ("year", r"every(?P<date> date)"),
)


class Rule(NamedTuple):
    """`positions` hold the 15 of "15th" and the 1 of "first Monday". It holds from its `start` on."""

    unit: str
    interval: int
    weekdays: list[int]
    positions: list[int]
    month: int | None = None
    start: Mention | None = None

    def first_day(self, today: date) -> date | None:
        """None for a rule that names no day, as "every month" does not."""
        start = self.start.on_or_after(today) if self.start else today
        if not start or not (self.start or self.weekdays or self.positions or self.unit == "day"):
            return None
        # "Every other Friday" starts on the first one.
        return self._replace(interval=1).on_or_after(start, start)

    def on_or_after(self, day: date, start: date) -> date | None:
        found = self._days(start).after(_midnight(day), inc=True)
        return found.date() if found else None

    def times_before(self, day: date, start: date) -> int:
        """How often the task was due before that day, if it was first due on `start`."""
        return 1 + len(self._days(start).between(_midnight(start), _midnight(day)))

    def _days(self, start: date) -> "rrule":
        from dateutil import rrule

        frequencies = {"day": rrule.DAILY, "week": rrule.WEEKLY, "month": rrule.MONTHLY, "year": rrule.YEARLY}
        days_of_month, chosen = None, None
        if self.unit == "month" and self.weekdays:
            chosen = self.positions
        elif self.unit in ("month", "year"):
            days_of_month = self.positions or [start.day]
            if min(days_of_month) > _SHORTEST_MONTH:
                # A month that lacks the day would be skipped. Take the earlier of that day and the last.
                days_of_month, chosen = [*days_of_month, _LAST], [1]
        return rrule.rrule(
            frequencies[self.unit],  # type: ignore[arg-type]
            dtstart=_midnight(start),
            interval=self.interval,
            wkst=rrule.MO,
            bymonth=(self.month or start.month) if self.unit == "year" else None,
            bymonthday=days_of_month,
            byweekday=self.weekdays or None,
            bysetpos=chosen,
        )


def read_rule(task: str) -> Rule | None:
    """None unless the task has one rule, and every word of it is understood."""
    written = re.findall(RULE, task)
    if len(written) != 1:
        return None
    dates = find_dates(written[0])
    words = _in_standard_words(written[0], dates)
    start = dates.pop() if dates and words.endswith(" from date") else None
    for unit, form in _FORMS:
        match = re.fullmatch(form, words.removesuffix(" from date"))
        if not match:
            continue
        parts = match.groupdict(default="")
        weekdays, positions = _numbers(parts.get("weekdays", "")), _numbers(parts.get("positions", ""))
        rule = Rule(unit, int(parts.get("interval") or 1), weekdays, positions, start=start)
        if not parts.get("date"):
            return rule
        is_a_day = len(dates) == 1 and not dates[0].year and dates[0].on_or_after(date.min)
        return rule._replace(month=dates[0].month, positions=[dates[0].day]) if is_a_day else None
    return None


def _in_standard_words(text: str, dates: list[Mention]) -> str:
    for mention in reversed(dates):
        text = f"{text[: mention.start]} date {text[mention.end :]}"
    text = re.sub(r"(?<=\w) ?[-–] ?(?=\w)", " to ", text.lower())
    text = re.sub(rf"\b{pattern_of(list(_STANDARD))}\b", lambda words: _STANDARD[words[0]], text)
    text = re.sub(rf"\b(?:{_TIME})\b", " ", text)
    text = re.sub(rf"(?<=\d){any_of('ordinal_endings')}\b", "th", text)
    words = [_standard(word) for word in re.findall(r"[^\s,&/]+", text) if word not in _LEFT_OUT]
    return re.sub(r"w(\d) to w(\d)", _days_between, " ".join(words))


def _standard(word: str) -> str:
    weekday = _WEEKDAYS.get(word, _WEEKDAYS.get(word.removesuffix("s")))
    if weekday is not None:
        return f"w{weekday}"
    return UNITS.get(word) or str(COUNTS.get(word, word))


def _days_between(ends: re.Match[str]) -> str:
    first, last = map(int, ends.groups())
    return " ".join(f"w{(first + step) % 7}" for step in range((last - first) % 7 + 1))


def _numbers(words: str) -> list[int]:
    return list(map(int, re.findall(r"-?\d+", words)))


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time())
