"""The one clock. Nothing else asks the system for the time."""

import os
import re
from datetime import date, datetime, timezone, tzinfo
from typing import NamedTuple

from bookend_lint.core.errors import BookendError


class Clock(NamedTuple):
    """A moment, seen from the workspace. With no `zone`, the machine's local zone stands in."""

    now: datetime
    zone: tzinfo | None = None

    @classmethod
    def read(cls, zone: tzinfo | None = None) -> "Clock":
        """The present, or `BOOKEND_NOW` where that is set."""
        given = os.environ.get("BOOKEND_NOW", "").strip()
        try:
            moment = parse_moment(given) if given else datetime.now(timezone.utc)
            return cls(cls(moment, zone).place(moment).astimezone(zone), zone)
        except (ValueError, OverflowError):
            raise BookendError(
                f"BOOKEND_NOW is {given!r}, which is no ISO 8601 time. "
                "Unset it, or write it like 2031-04-09T14:30:00+02:00."
            ) from None

    @property
    def today(self) -> date:
        return self.now.date()

    def at(self, moment: datetime) -> "Clock":
        """The clock at a commit's time. The commit's offset stands in for a missing zone."""
        zone = self.zone or moment.tzinfo
        return Clock(moment.astimezone(zone), zone)

    def place(self, moment: datetime) -> datetime:
        """Give a wall-clock time the workspace's zone, unless it has its own."""
        if moment.tzinfo:
            return moment
        return moment.replace(tzinfo=self.zone) if self.zone else moment.astimezone()


def parse_moment(text: str) -> datetime:
    """Read ISO 8601, with the `Z` and `+0200` that Python 3.10 does not take."""
    text = re.sub(r"(?<=\d)([+-]\d\d)(\d\d)$", r"\1:\2", text)
    return datetime.fromisoformat(re.sub("[Zz]$", "+00:00", text))


def find_zone(name: str) -> tzinfo | None:
    """The IANA zone of that name, if there is one."""
    from zoneinfo import ZoneInfo

    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return None
