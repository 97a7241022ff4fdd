"""How much was noted on each day of the last weeks."""

from collections.abc import Mapping
from datetime import date, timedelta

from bookend_lint.history.source import Source
from bookend_lint.memory.reading.reader import read_entries
from bookend_lint.text.weekdays import ENGLISH
from bookend_lint.text.wording import count

_WEEKS = 12
_SIGNS = {20: "#", 5: "+", 1: "-"}  # by the least number of entries
_LEGEND = "entries: . none, - 1+, + 5+, # 20+"


def count_entries(source: Source) -> dict[date, int]:
    """Return the number of entries for each day, from a Monday up to today."""
    today = source.workspace.clock.today
    monday = today - timedelta(days=today.weekday(), weeks=_WEEKS - 1)
    counts = {monday + timedelta(days=days): 0 for days in range((today - monday).days + 1)}
    for day, note in source.notes(until=today):
        if day < monday:
            break
        document = source.read_uncached(note.path)
        counts[day] += len(read_entries(document, source.workspace))
    return counts


def calendar_lines(counts: Mapping[date, int]) -> list[str]:
    """Draw a row for each weekday and a column for each week."""
    days_with_entries = count(sum(number > 0 for number in counts.values()), "day")
    lines = [f"on {days_with_entries} in the {_WEEKS} weeks from {min(counts)} ({_LEGEND})"]
    for weekday in range(7):
        signs = [_sign(number) for day, number in counts.items() if day.weekday() == weekday]
        lines.append(f"{ENGLISH[weekday][:3]} {' '.join(signs)}")
    return lines


def _sign(number: int) -> str:
    for least, sign in _SIGNS.items():
        if number >= least:
            return sign
    return "."
