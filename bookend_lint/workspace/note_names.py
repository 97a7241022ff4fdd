"""Naming notes by a pattern such as "YYYY/MM/YYYY-MM-DD", in the notation of Obsidian's settings."""

import re
from collections.abc import Iterable
from datetime import date
from functools import lru_cache

from bookend_lint.text.dates import ENGLISH, real_date

USUAL = "YYYY-MM-DD"
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_NUMBER_OF_MONTH = {text: number for number, name in enumerate(MONTHS, 1) for text in (name, name[:3])}
# Text in square brackets, a token, or one sign. A token is a run of one letter, and "o" makes it an ordinal.
_PART = re.compile(r"(?s)\[[^\[\]]*\]|([A-Za-z])\1*o?|.")
_TOKEN = re.compile(r"[A-Za-z]+|[\\\[]")  # the two signs would change the meaning of what follows
_YEARS, _DAYS = ("YYYY", "YY"), ("DD", "D", "Do")
_MONTH_NUMBERS, _MONTH_NAMES, _WEEKDAYS = ("MM", "M"), ("MMMM", "MMM"), ("dddd", "ddd")
# `ww`, `gggg` and `dd` are not among them: they depend on a language that the vault does not show.
_MATCHES = {
    **dict.fromkeys((*_MONTH_NAMES, *_WEEKDAYS), r"[^\W\d_]+(?:-[^\W\d_]+)?\.?"),
    **dict.fromkeys(("YY", "MM", "DD", "WW"), "[0-9]{2}"),
    **dict.fromkeys(("M", "D", "W", "Q"), "[0-9]{1,2}"),
    **dict.fromkeys(("YYYY", "GGGG"), "[0-9]{4}"),
    "Do": "[0-9]{1,2}[a-z]{2}",
}
_ORDINAL_ENDINGS = {1: "st", 2: "nd", 3: "rd", 21: "st", 22: "nd", 23: "rd", 31: "st"}


def unknown_token(pattern: str) -> str:
    """The first token that Bookend cannot fill in, if there is one."""
    return next((part for part in _parts(pattern) if _TOKEN.fullmatch(part) and part not in _MATCHES), "")


def spells_a_day(pattern: str) -> bool:
    """Whether a name tells its year, month and day, whatever else it has."""
    parts = set(_parts(pattern))
    return all(parts.intersection(tokens) for tokens in (_YEARS, _MONTH_NUMBERS + _MONTH_NAMES, _DAYS))


def has_words(pattern: str) -> bool:
    return not set(_parts(pattern)).isdisjoint(_MONTH_NAMES + _WEEKDAYS)


def are_english(pattern: str, names: Iterable[str]) -> bool:
    """Only those that fit count. A person may put any word in a weekday's place, but not in a month's."""
    verdicts = []
    for name in names:
        if _read(pattern, name):
            day = day_named(pattern, name)
            verdicts.append(day is not None and name_for(pattern, day) == name)
    has_weekday = not set(_parts(pattern)).isdisjoint(_WEEKDAYS)
    return all(verdicts) or (has_weekday and any(verdicts))


def name_for(pattern: str, day: date) -> str:
    """The name that a pattern with no unknown token gives to a day."""
    values = _values(day)
    return "".join(values.get(part) or _literal(part) for part in _parts(pattern))


def day_named(pattern: str, name: str) -> date | None:
    """The day whose name this is, if it fits the pattern."""
    year = month = day = 0
    for token, text in _read(pattern, name):
        if token in _YEARS:
            year = int(f"20{text}"[-4:])
        elif token in _MONTH_NUMBERS:
            month = int(text)
        elif token in _MONTH_NAMES:
            month = _NUMBER_OF_MONTH.get(text, month)
        elif token in _DAYS:
            day = int(text.rstrip("abcdefghijklmnopqrstuvwxyz"))
    return real_date(year, month, day)


def glob_for(pattern: str) -> str:
    """A glob for the names that a pattern gives."""
    digits = {"YYYY": "[12][0-9][0-9][0-9]", "MM": "[01][0-9]", "DD": "[0-3][0-9]"}
    return "".join(
        digits.get(part, "?*") if _TOKEN.fullmatch(part) else _literal(part) for part in _parts(pattern)
    )


def pattern_of(name: str, day: date) -> str:
    """The pattern that a note's name follows, judging by the parts of it that spell its day."""
    parts = []
    for part in name.split("/"):
        known = ("YYYY-MM-DD", "YYYY-MM", "YYYY", "MM", "MM-MMMM", "MM MMMM", "MMMM", "MMM")
        fitting = [pattern for pattern in known if name_for(pattern, day) == part]
        parts.append(fitting[0] if fitting else f"[{part}]")
    return "/".join(parts)


def _read(pattern: str, name: str) -> list[tuple[str, str]]:
    """Each token with its text in the name. Nothing if the name does not fit."""
    tokens, expression = [], ""
    for part in _parts(pattern):
        if _TOKEN.fullmatch(part):
            tokens.append(part)
            expression += f"({_MATCHES.get(part, '[^/]+')})"
        else:
            expression += re.escape(_literal(part))
    match = re.fullmatch(expression, name)
    return list(zip(tokens, match.groups(), strict=True)) if match else []


@lru_cache(maxsize=32)
def _parts(pattern: str) -> list[str]:
    return [part[0] for part in _PART.finditer(pattern)]


def _literal(part: str) -> str:
    return part[1:-1] if part.startswith("[") else part


def _values(day: date) -> dict[str, str]:
    month, weekday = MONTHS[day.month - 1], ENGLISH[day.weekday()]
    return {
        "YYYY": f"{day.year:04}",
        "YY": f"{day.year % 100:02}",
        "Q": str((day.month + 2) // 3),
        "MMMM": month,
        "MMM": month[:3],
        "MM": f"{day.month:02}",
        "M": str(day.month),
        "GGGG": f"{day.isocalendar().year:04}",
        "WW": f"{day.isocalendar().week:02}",
        "W": str(day.isocalendar().week),
        "DD": f"{day.day:02}",
        "Do": f"{day.day}{_ORDINAL_ENDINGS.get(day.day, 'th')}",
        "D": str(day.day),
        "dddd": weekday,
        "ddd": weekday[:3],
    }
