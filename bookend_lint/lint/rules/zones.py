"""Allowing for a change of time zone. A stamp or a note's name does not say which zone it was written in."""

from datetime import date, datetime, time, timedelta, timezone, tzinfo

from bookend_lint.core.clock import Clock, find_zone
from bookend_lint.core.errors import BookendError
from bookend_lint.core.roots import CONFIG
from bookend_lint.history import Subject
from bookend_lint.text.dates.stamps import Stamp
from bookend_lint.workspace import parse_yaml

_WIDEST_GAP = timedelta(days=2)  # between the dates of any two zones


def possible_clocks(subject: Subject, day: date) -> list[Clock]:
    """Return the present as seen from each zone that the workspace has been in since around that day.

    This asks git, so call it only for something that looks wrong in the present zone.
    """
    zones = _earlier_zones(subject, day) if subject.repository else []
    return [subject.clock, *(Clock(subject.clock.now.astimezone(zone), zone) for zone in zones)]


def possible_moments(stamp: Stamp, clock: Clock, default: time = time(23, 59)) -> list[datetime]:
    """Return what a stamp can mean on this clock: when the clocks go back, an hour comes twice."""
    moment = stamp.moment(clock, default)
    if moment is None:
        return []
    # Python ignores the offsets when it subtracts two times of one zone, so give each its fixed offset.
    fixed = [moment.replace(fold=fold).utcoffset() or timedelta() for fold in (0, 1)]
    return [moment, *(moment.replace(tzinfo=timezone(offset)) for offset in fixed)]


def _earlier_zones(subject: Subject, day: date) -> list[tzinfo | None]:
    """Return the zones of the committed configs. None stands for one that is not known."""
    if subject.tip is None:
        return [None]
    zones = []
    for commit in subject.commits_changing([CONFIG]):
        zones += [_zone_in(subject, change.after) for change in commit.changes]
        if day - commit.authored.date() > _WIDEST_GAP:
            break
    if not zones:
        zones.append(None)
    if None in zones:
        # With no zone in the config, the machine's was used, and a commit records that.
        last = subject.last_commit_changing([subject.config.paths.state])
        if last:
            zones.append(last.authored.tzinfo)
    return zones


def _zone_in(subject: Subject, version: str | None) -> tzinfo | None:
    try:
        settings = parse_yaml(subject.source.read(CONFIG, version).text)
    except BookendError:
        return None
    name = settings.get("timezone") if isinstance(settings, dict) else None
    return find_zone(name) if name and isinstance(name, str) else None
