"""Dates in running text, in the languages that memory is kept in."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

_MONTH_NAMES = (
    "january jan januar jänner janvier janv enero ene января январь янв",
    "february feb februar février févr fevrier febrero февраля февраль фев",
    "march mar märz mär mrz mars marzo марта март",
    "april apr avril avr abril abr апреля апрель апр",
    "may mai mayo мая май",
    "june jun juni juin junio июня июнь",
    "july jul juli juillet juil julio июля июль",
    "august aug août aout agosto августа август авг",
    "september sep sept septembre septiembre сентября сентябрь сен",
    "october oct oktober okt octobre octubre октября октябрь окт",
    "november nov novembre noviembre ноября ноябрь ноя",
    "december dec dezember dez décembre déc decembre diciembre dic декабря декабрь дек",
)
_MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_ALSO_VERBS = ("may", "march", "mar")

_YEAR = r"(?P<year>(?:19|2\d)\d\d)"
_YEAR_FIRST = re.compile(rf"(?<![\d.]){_YEAR}(?P<mark>[-/.–‑])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)(?!\d)")
_YEAR_LAST = re.compile(rf"(?<![\d./-])(?P<one>\d\d?)(?P<mark>[-/.])(?P<two>\d\d?)(?P=mark){_YEAR}(?!\d)")
_UNSPACED = rf"(?<!\d)(?:{_YEAR} ?年 ?)?(?P<month>\d\d?) ?月 ?(?P<day>\d\d?) ?[日号]"
_DAYS = r"(?P<day>\d\d?)(?:st|nd|rd|th|er)?(?: ?[-–] ?(?P<through>\d\d?)(?:st|nd|rd|th)?(?![\w:]))?"
_THEN_YEAR = rf"(?:\.?,?(?: de)?[ -]{_YEAR}(?![\d:-])(?: ?г\b\.?)?)?"
_DAY_BEFORE = rf"(?<![\w:./#-]){_DAYS}\.?(?: of| de)?[ -]$"
_DAY_AFTER = rf"\.? {_DAYS}(?![\w:%]|\.\d){_THEN_YEAR}"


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
        days = [day for year in years if (day := real_date(year, self.month, self.day))]
        return min(days, key=lambda day: abs(day - near), default=None)

    def readings(self, near: date) -> list[date]:
        """Every day that it could mean."""
        forms = [self, self._replace(month=self.day, day=self.month)] if self.ambiguous else [self]
        return [day for form in forms if (day := form.resolve(near))]


def real_date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def find_dates(text: str) -> list[Mention]:
    """The dates in one line, from the left. A range such as "April 8-9" gives both of its ends."""
    return sorted([*_numeric(text), *_worded(text)], key=lambda mention: mention.start)


def leading_date(text: str, near: date) -> date | None:
    """The day that a heading or an item starts with, as the lines of a log do."""
    mentions = find_dates(text[:60])
    is_leading = mentions and not any(map(str.isalnum, text[: mentions[0].start]))
    return mentions[0].resolve(near) if is_leading else None


def _numeric(text: str) -> Iterator[Mention]:
    unspaced = re.finditer(_UNSPACED, text) if "月" in text else ()
    for match in (*_YEAR_FIRST.finditer(text), *unspaced):
        yield Mention(match.start(), match.end(), _year(match), int(match["month"]), int(match["day"]))
    for match in _YEAR_LAST.finditer(text):
        one, two = int(match["one"]), int(match["two"])
        # Whoever writes dots puts the day first; with slashes it depends on the country.
        if match["mark"] == "." or one > 12:
            yield Mention(*match.span(), _year(match), two, one)
        else:
            yield Mention(match.start(), match.end(), _year(match), one, two, two <= 12 and one != two)


def _worded(text: str) -> Iterator[Mention]:
    for word in re.finditer(r"[^\W\d_]{3,}", text):
        month = _MONTHS.get(word[0].lower())
        if not month or word[0] in _ALSO_VERBS:
            continue
        after = re.compile(_DAY_AFTER).match(text, word.end())
        before = re.compile(_DAY_BEFORE).search(text, max(0, word.start() - 16), word.start())
        if after and (after["year"] or not before):
            days, start, tail = after, word.start(), after
        elif before and (year := re.compile(_THEN_YEAR).match(text, word.end())):
            days, start, tail = before, before.start(), year
        else:
            continue
        for day in filter(None, days.group("day", "through")):
            yield Mention(start, tail.end(), _year(tail), month, int(day))


def _year(match: re.Match[str]) -> int | None:
    return int(match["year"]) if match["year"] else None
