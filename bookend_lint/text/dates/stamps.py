"""The "last updated" line, however it is spelt."""

import re
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from typing import NamedTuple

from bookend_lint.core.clock import Clock, find_zone
from bookend_lint.text.dates import Mention, find_dates, weekday_beside
from bookend_lint.text.languages import any_of, listed
from bookend_lint.text.words import words

_AFTER_LABEL = rf"[*_]*\s?[:：]| (?:{any_of('on')}|at) | (?=\d)"
_LABEL = rf"(?P<label>[^\d:：]{{2,60}}?)(?:{_AFTER_LABEL})[*_]*\s*"

_DATE_TO_TIME = rf"(?i)[T_]|[\s,，(（@|·~—–-]*(?:{any_of('at')} )?"
_LINKING = ("on", "at", "the")  # the listings of the words that may stand between the parts of a stamp
_REMARK = r"[\s*_]*(?:[(（|·]|by )"
_FORMAT_PATTERN = r"(?:(?:yyyy|mm|dd|hh|ss|date|time|timestamp)(?:\W+|_|t|$))+"
_NO_DATE_YET = r"never|none|n/a|tbd|unknown|not (?:yet|set|yet set|yet configured)|today|yesterday|now"
_STAND_IN = rf"(?i)\W*(?:{_FORMAT_PATTERN}|{_NO_DATE_YET}|\d\d?:\d\d)?\W*"
_LONGEST_STAND_IN = 40
_COLUMNS_SEARCHED = 400

_HALF_BEFORE = r"(?P<half>[上下]午|午[前後])"
_HALF_AFTER = r"\s?(?P<meridiem>[ap])(?:m\b|\.m\.)"
_COLON = r"(?:[:：h时時]|\.(?=\d\d ?(?:uhr|[ap]m)))"  # a dot counts only in "14.30 Uhr" and "2.30 pm"
_MINUTES = rf"{_COLON}(?P<minute>\d\d)(?::\d\d(?:\.\d+)?)?分?"
_NO_MINUTES = r"(?= ?[ap]\.?m\b)"
_HOUR = rf"(?<![\d:+]){_HALF_BEFORE}? ?(?P<hour>\d\d?)"
_TIME = rf"(?i){_HOUR}(?:{_MINUTES}|{_NO_MINUTES})(?:{_HALF_AFTER}| uhr\b)?"
_AFTERNOON = ("p", "下午", "午後")

_A_QUANTITY = r" ?[+−-]\d\d? ?(?:[^\W\d]|[°%€$]|[.,]\d)"  # "-3 degrees" is not an offset
_OFFSET = rf"(?!{_A_QUANTITY})(?:UTC|GMT)? ?(?P<sign>[+−-])(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?(?![\d:])"
_ZONE_NAME = r"(?P<name>[A-Z][a-z]+/[A-Za-z_/-]+|[A-Z]{1,4}\b)"
_ZONE = rf" ?(?P<bracket>\()?(?:{_OFFSET}|{_ZONE_NAME})(?(bracket)\))"
_MAX_OFFSET = timedelta(hours=14)
_ABBREVIATIONS = {
    "UTC": "Z UTC GMT",
    "America/Los_Angeles": "PT PST PDT",
    "America/Denver": "MT MDT",
    "America/Phoenix": "MST",
    "America/Chicago": "CT CDT",
    "America/New_York": "ET EST EDT",
    "Europe/London": "BST",
    "Europe/Berlin": "CET CEST MEZ MESZ",
    "Europe/Athens": "EET EEST",
    "Europe/Moscow": "MSK",
    "Asia/Singapore": "SGT HKT",
    "Asia/Tokyo": "JST KST",
    "Australia/Sydney": "AEDT",
    "Australia/Brisbane": "AEST",
}
# Each of these means several places, so the workspace's zone stands in for it.
_AMBIGUOUS_ABBREVIATIONS = ("CST", "IST")


class Stamp(NamedTuple):
    """A stamp on `row`, counted from 0. Its value is `text`, which starts at `column`.

    One that cannot be read has no `day`, and a `fault` that says why. It is `replaceable` if `text` is
    nothing but a date, time and zone, or a stand-in for them, and says when the file was updated.
    A label that `is_sure`, such as "Last updated", cannot also start a sentence, as "Updated" can.
    """

    row: int
    column: int
    text: str
    day: date | None = None
    time_of_day: time | None = None
    zone: tzinfo | None = None
    fault: str = ""
    replaceable: bool = False
    is_sure: bool = False

    def moment(self, clock: Clock, default: time = time(23, 59)) -> datetime | None:
        """The moment that it names. A date alone gets the time `default`, the end of that day."""
        if not self.day:
            return None
        return clock.place(datetime.combine(self.day, self.time_of_day or default, self.zone))

    def replaced(self, line: str, value: str) -> str | None:
        """The stamp's line with a new value, or None if it is not `replaceable` and must stay as it is."""
        if not self.replaceable:
            return None
        before, after = line[: self.column], line[self.column + len(self.text) :]
        if not self.text and before.endswith((":", "**")):
            before += " "
        return before + value + after


def write_stamp(clock: Clock) -> str:
    """The present as a stamp, with its offset where no zone is configured or the hour comes twice."""
    now = clock.now
    stamp = f"{now:%Y-%m-%d %H:%M}"
    if clock.zone and now.replace(fold=0).utcoffset() == now.replace(fold=1).utcoffset():
        return stamp
    offset = now.isoformat(" ", "minutes").removeprefix(stamp)
    return f"{stamp} {offset}"


def read_stamp(line: str, row: int, near: date, labels: Sequence[str] = ()) -> Stamp | None:
    """The stamp on a line that starts with a known label, or with one of `labels`."""
    match = re.match(_LABEL, line)
    if not match:
        return None
    label = "".join(words(match["label"]))
    is_sure = label in _labels("stamp_labels", *labels)
    if not is_sure and label not in _labels("loose_stamp_labels"):
        return None

    stamp = _read_value(line, row, near, match.end())._replace(is_sure=is_sure)
    before, after = line[match.end() : stamp.column], line[stamp.column + len(stamp.text) :]
    starts_a_sentence = not is_sure and words(after) and not re.match(_REMARK, after)
    if starts_a_sentence or not _words_in(*_LINKING).issuperset(words(before)):
        return stamp._replace(replaceable=False)
    return stamp


def read_moment(title: str, row: int, near: date) -> Stamp:
    """The first date in a title, as a stamp. It is replaceable only in a title such as "Current State"."""
    stamp = _read_value(title, row, near, 0)
    if not _words_in(*_LINKING, "state_titles").issuperset(words(title.replace(stamp.text, " ", 1))):
        return stamp._replace(replaceable=False)
    return stamp


@cache
def _labels(listing: str, *further: str) -> set[str]:
    """In lower case and without spaces, as they are compared."""
    return {"".join(words(label)) for label in (*listed(listing), *further)}


@cache
def _words_in(*listings: str) -> set[str]:
    return {word for listing in listings for word in words(" ".join(listed(listing)))}


def _read_value(line: str, row: int, near: date, column: int) -> Stamp:
    """The first date from `column` on, with the weekday, time and zone that belong to it."""
    mentions = [found for found in find_dates(line[:_COLUMNS_SEARCHED]) if found.start >= column]
    if not mentions:
        text = line[column:].rstrip("*_ \t")
        is_stand_in = len(text) <= _LONGEST_STAND_IN and bool(re.fullmatch(_STAND_IN, text))
        return Stamp(row, column, text, fault="holds no date", replaceable=is_stand_in)

    mention, *others = mentions
    start, end = mention.start, mention.end
    weekday = weekday_beside(line, mention)
    if weekday:
        start, end = min(start, weekday.start), max(end, weekday.end)
    is_range = any(other.start <= end + len(" to ") for other in others)

    written_time = _time_after(line, end) or re.compile(_TIME).search(line, column, start)
    zone = None
    between = ""
    if written_time:
        zone, zone_end = _read_zone(line, written_time.end())
        between = line[zone_end:start]  # empty unless the time comes first
        time_start = written_time.start("half" if written_time["half"] else "hour")
        start, end = min(start, time_start), max(end, zone_end)
    if line.count("(", start, end) > line.count(")", start, end) and line.startswith(")", end):
        end += 1

    replaceable = not is_range and _words_in(*_LINKING).issuperset(words(between))
    stamp = Stamp(row, start, line[start:end], replaceable=replaceable)
    return _with_moment(stamp, mention, near, written_time, zone)


def _time_after(line: str, column: int) -> re.Match[str] | None:
    gap = re.compile(_DATE_TO_TIME).match(line, column)
    return re.compile(_TIME).match(line, gap.end() if gap else column)


def _with_moment(
    stamp: Stamp, mention: Mention, near: date, written_time: re.Match[str] | None, zone: tzinfo | None
) -> Stamp:
    if mention.ambiguous:
        return stamp._replace(fault="is ambiguous: the day or the month could come first")
    day = mention.resolve(near)
    if not day:
        return stamp._replace(fault="names a day that does not exist")
    try:
        time_of_day = _read_time(written_time) if written_time else None
    except ValueError:
        return stamp._replace(fault="names a time that does not exist")
    return stamp._replace(day=day, time_of_day=time_of_day, zone=zone)


def _read_time(match: re.Match[str]) -> time:
    """The time in a match of _TIME. Raises ValueError if there is no such time."""
    hour, minute = int(match["hour"]), int(match["minute"] or 0)
    half = (match["meridiem"] or match["half"] or "").lower()
    if half and hour <= 12:
        hour = hour % 12 + (12 if half in _AFTERNOON else 0)
    if (hour, minute) == (24, 0):
        return time(23, 59)
    return time(hour, minute)


def _read_zone(line: str, column: int) -> tuple[tzinfo | None, int]:
    """The zone or UTC offset that starts at this column, if any, and the column after it."""
    match = re.compile(_ZONE).match(line, column)
    if not match:
        return None, column
    if match["name"] in _AMBIGUOUS_ABBREVIATIONS:
        return None, match.end()
    zone = _named_zone(match["name"]) if match["name"] else _offset_zone(match)
    return zone, match.end() if zone else column


def _named_zone(name: str) -> tzinfo | None:
    for place, abbreviations in _ABBREVIATIONS.items():
        if name in abbreviations.split():
            return find_zone(place)
    return find_zone(name) if "/" in name else None


def _offset_zone(match: re.Match[str]) -> tzinfo | None:
    offset = timedelta(hours=int(match["hours"]), minutes=int(match["minutes"] or 0))
    if offset > _MAX_OFFSET:
        return None
    return timezone(offset if match["sign"] == "+" else -offset)
