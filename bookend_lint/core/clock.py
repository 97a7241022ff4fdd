"""The one clock. Nothing else asks the system what day or time it is."""

from __future__ import annotations

import os
import time

from bookend_lint.core.errors import BookendError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from datetime import date, datetime, tzinfo


def seconds_now() -> float:
    """The present in seconds since 1970. Unlike a Clock it needs no `datetime`, which is slow to import."""
    if _fixed_time():
        return Clock.read().now.timestamp()
    return time.time()


class Clock:
    """A moment, seen from the workspace. With no `zone`, the machine's local zone is used."""

    def __init__(self, now: datetime, zone: tzinfo | None = None, *, is_running: bool = False) -> None:
        self.now = now
        self.zone = zone
        self.is_running = is_running  # whether it follows the system's time

    @classmethod
    def read(cls, zone: tzinfo | None = None) -> Clock:
        """The present, or `BOOKEND_NOW` where that is set."""
        given = _fixed_time()
        if not given:
            return cls(_moment_at(time.time(), zone), zone, is_running=True)
        try:
            return cls(_in_zone(parse_moment(given), zone).astimezone(zone), zone)
        except (ValueError, OverflowError):
            raise BookendError(
                f"BOOKEND_NOW is {given!r}, which is not an ISO 8601 time. "
                "Unset it, or write it like 2031-04-09T14:30:00+02:00."
            ) from None

    def refreshed(self) -> Clock:
        """The clock after a wait. Only one that follows the system's time has moved on."""
        return Clock.read(self.zone) if self.is_running else self

    @property
    def today(self) -> date:
        return self.now.date()

    def at(self, moment: datetime) -> Clock:
        """The clock at a commit's time. If no zone is configured, the commit's offset is used."""
        zone = self.zone or moment.tzinfo
        return Clock(moment.astimezone(zone), zone)

    def from_timestamp(self, seconds: float) -> datetime:
        """Return seconds since 1970, such as a file's time, as a time in the workspace's zone."""
        return _moment_at(seconds, self.zone)

    def place(self, moment: datetime) -> datetime:
        """Give a wall-clock time the workspace's zone, unless it has its own."""
        return _in_zone(moment, self.zone)


def parse_moment(text: str) -> datetime:
    """Read ISO 8601, including the `Z` and `+0200` that Python 3.10 does not accept."""
    from datetime import datetime

    if text.endswith(("Z", "z")):
        text = f"{text[:-1]}+00:00"
    elif text[-5:-4] in ("+", "-") and text[-4:].isdigit():
        text = f"{text[:-2]}:{text[-2:]}"
    return datetime.fromisoformat(text)


def find_zone(name: str) -> tzinfo | None:
    """The IANA zone of that name, if there is one."""
    from zoneinfo import ZoneInfo

    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return None


def _fixed_time() -> str:
    return os.environ.get("BOOKEND_NOW", "").strip()


def _moment_at(seconds: float, zone: tzinfo | None) -> datetime:
    from datetime import datetime, timezone

    return datetime.fromtimestamp(seconds, timezone.utc).astimezone(zone)


def _in_zone(moment: datetime, zone: tzinfo | None) -> datetime:
    if moment.tzinfo:
        return moment
    if zone:
        return moment.replace(tzinfo=zone)
    return moment.astimezone()
