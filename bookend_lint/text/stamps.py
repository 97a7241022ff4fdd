"""The "last updated" line, however it is spelt."""

import re
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from typing import NamedTuple

from bookend_lint.core.clock import Clock, find_zone
from bookend_lint.text.dates import find_dates
from bookend_lint.text.weekdays import weekday_beside
from bookend_lint.text.words import word_set, words

# In lower case and without spaces, as they are compared.
_LABELS = word_set("""
    lastupdated lastupdate updated lastmodified lastcheckpoint asof lastreviewed reviewed
    zuletztaktualisiert letzteaktualisierung aktualisiert stand dernièremiseàjour miseàjour misàjour
    últimaactualización actualizado последнееобновление обновлено
    最后更新 最後更新 最后更新时间 更新时间 更新于 最終更新 最終更新日 最終更新日時 更新日 更新日時
""")
_LABEL = re.compile(r"(?P<label>[^\d:：]{2,60}?)(?:[*_]*\s?[:：]| (?:on|at|am|le) | (?=\d))[*_]*\s*")
_TIME = (
    r"(?i)(?<![\d:+])(?P<half>[上下]午|午[前後])? ?(?P<hour>\d\d?)"
    r"(?:(?:[:：h时時]|\.(?=\d\d ?(?:uhr|[ap]m)))(?P<minute>\d\d)(?::\d\d(?:\.\d+)?)?分?|(?= ?[ap]\.?m\b))"
    r"(?:\s?(?P<meridiem>[ap])(?:m\b|\.m\.)| uhr\b)?"
)
_TO_TIME = r"(?i)[T_]|[\s,，(（@|·~—–-]*(?:(?:at|um|à|a las|в|about) )?"
_ZONE = (
    r" ?(?P<open>\()?(?:(?:UTC|GMT)? ?(?P<sign>[+−-])(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?(?![\d:])"
    r"|(?P<name>[A-Z][a-z]+/[A-Za-z_/-]+|[A-Z]{1,4}\b))(?(open)\))"
)
# Short names that mean one place. CST and IST mean several, so the workspace's zone stands in for them.
_ZONES = {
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


class Stamp(NamedTuple):
    """A stamp on `row`, counted from 0. Its date, time and zone are `text`, which starts at `column`.

    One that cannot be read has no `day`, and a `fault` that says why.
    """

    row: int
    column: int
    text: str
    day: date | None = None
    time_of_day: time | None = None
    zone: tzinfo | None = None
    fault: str = ""

    def moment(self, clock: Clock, default: time = time(23, 59)) -> datetime | None:
        """When it says. A date alone means the end of that day, unless `default` is another time."""
        if not self.day:
            return None
        return clock.place(datetime.combine(self.day, self.time_of_day or default, self.zone))


def write_stamp(clock: Clock) -> str:
    """The present as a stamp, with its offset where no zone is configured or the hour comes twice."""
    now = clock.now
    if clock.zone and now.replace(fold=0).utcoffset() == now.replace(fold=1).utcoffset():
        return f"{now:%Y-%m-%d %H:%M}"
    return f"{now:%Y-%m-%d %H:%M} {now.isoformat(timespec='minutes')[16:]}"


def read_stamp(line: str, row: int, near: date, labels: Sequence[str] = ()) -> Stamp | None:
    """The stamp on a line that starts with a known label, or with one of `labels`."""
    match = _LABEL.match(line)
    label = "".join(words(match["label"])) if match else ""
    if match and (label in _LABELS or any(label == "".join(words(own)) for own in labels)):
        return read_moment(line, row, near, match.end())
    return None


def read_moment(line: str, row: int, near: date, column: int = 0) -> Stamp:
    """The first date from `column` on, with the weekday, time and zone that belong to it."""
    mention = next((found for found in find_dates(line[:400]) if found.start >= column), None)
    if not mention:
        return Stamp(row, column, line[column:].rstrip("*_ \t"), fault="holds no date")
    start, end = mention.start, mention.end
    if weekday := weekday_beside(line, mention):
        start, end = min(start, weekday.start), max(end, weekday.end)
    gap = re.compile(_TO_TIME).match(line, end)
    written = re.compile(_TIME).match(line, gap.end() if gap else end)
    written = written or re.compile(_TIME).search(line, column, start)
    zone = None
    if written:
        zone, zone_end = _read_zone(line, written.end())
        start, end = min(start, written.start("hour")), max(end, zone_end)
    if line.count("(", start, end) > line.count(")", start, end) and line[end : end + 1] == ")":
        end += 1
    stamp = Stamp(row, start, line[start:end])
    if mention.ambiguous:
        return stamp._replace(fault="is ambiguous: the day or the month could come first")
    if not (day := mention.resolve(near)):
        return stamp._replace(fault="names a day that does not exist")
    try:
        return stamp._replace(day=day, time_of_day=_time(written) if written else None, zone=zone)
    except ValueError:
        return stamp._replace(fault="names a time that does not exist")


def _time(match: re.Match[str]) -> time:
    hour, minute = int(match["hour"]), int(match["minute"] or 0)
    half = (match["meridiem"] or match["half"] or "").lower()
    if half and hour <= 12:
        hour = hour % 12 + (12 if half in ("p", "下午", "午後") else 0)
    return time(23, 59) if (hour, minute) == (24, 0) else time(hour, minute)


def _read_zone(line: str, column: int) -> tuple[tzinfo | None, int]:
    """The zone at `column`, if one is there, and where it ends."""
    match = re.compile(_ZONE).match(line, column)
    if not match:
        return None, column
    if name := match["name"]:
        place = next((place for place, short in _ZONES.items() if name in short.split()), None)
        zone = find_zone(place or name) if place or "/" in name else None
        return zone, match.end() if zone or name in ("CST", "IST") else column
    offset = timedelta(hours=int(match["hours"]), minutes=int(match["minutes"] or 0))
    if offset > timedelta(hours=14):
        return None, column
    return timezone(offset if match["sign"] == "+" else -offset), match.end()
