"""A time of day in running text, and the zone that follows it."""

import re
from datetime import time, timedelta, timezone, tzinfo
from typing import NamedTuple

from bookend_lint.core.clock import find_zone

_HALF_BEFORE = r"(?P<half>[上下]午|午[前後])"
_HALF_AFTER = r"\s?(?P<meridiem>[ap])(?:m\b|\.m\.)"
_COLON = r"(?:[:：h时時]|\.(?=\d\d ?(?:uhr|[ap]m)))"  # a dot counts only in "14.30 Uhr" and "2.30 pm"
_MINUTES = rf"{_COLON}(?P<minute>\d\d)(?::\d\d(?:\.\d+)?)?分?"
_NO_MINUTES = r"(?= ?[ap]\.?m\b)"
TIME = (
    rf"(?i)(?<![\d:+]){_HALF_BEFORE}? ?(?P<hour>\d\d?)(?:{_MINUTES}|{_NO_MINUTES})(?:{_HALF_AFTER}| uhr\b)?"
)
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


class WrittenZone(NamedTuple):
    """A zone in a line, and the column after it. Where none is written, `end` is where it would start."""

    zone: tzinfo | None
    end: int


def read_time(match: re.Match[str]) -> time:
    """The time in a match of TIME. Raises ValueError if there is no such time."""
    hour, minute = int(match["hour"]), int(match["minute"] or 0)
    half = (match["meridiem"] or match["half"] or "").lower()
    if half and hour <= 12:
        hour %= 12
        if half in _AFTERNOON:
            hour += 12
    if (hour, minute) == (24, 0):
        return time(23, 59)
    return time(hour, minute)


def read_zone(line: str, column: int) -> WrittenZone:
    """The zone or UTC offset that starts at this column."""
    match = re.compile(_ZONE).match(line, column)
    if not match:
        return WrittenZone(None, column)
    if match["name"] in _AMBIGUOUS_ABBREVIATIONS:
        return WrittenZone(None, match.end())
    zone = _named_zone(match["name"]) if match["name"] else _offset_zone(match)
    return WrittenZone(zone, match.end() if zone else column)


def _named_zone(name: str) -> tzinfo | None:
    if "/" in name:
        return find_zone(name)
    for place, abbreviations in _ABBREVIATIONS.items():
        if name in abbreviations.split():
            return find_zone(place)
    return None


def _offset_zone(match: re.Match[str]) -> tzinfo | None:
    offset = timedelta(hours=int(match["hours"]), minutes=int(match["minutes"] or 0))
    if offset > _MAX_OFFSET:
        return None
    return timezone(offset if match["sign"] == "+" else -offset)
