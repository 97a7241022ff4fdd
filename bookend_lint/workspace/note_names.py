"""Naming notes by a pattern such as "YYYY/MM/YYYY-MM-DD", in the notation of Obsidian's settings."""

import re
from datetime import date

from bookend_lint.text.dates import ENGLISH, real_date

USUAL = "YYYY-MM-DD"
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_LITERAL = r"\[[^\]]*\]"
_TOKEN = re.compile(f"({_LITERAL}|YYYY|YY|MMMM|MMM|MM|M|Do|DD|D|dddd|ddd|WW|Q)")
_WORD = r"[^\W\d_]+"
_MATCHES = {
    **dict.fromkeys(("MMMM", "MMM", "dddd", "ddd"), _WORD),
    **dict.fromkeys(("YY", "MM", "DD", "WW"), "[0-9]{2}"),
    **dict.fromkeys(("M", "D", "Q"), "[0-9]{1,2}"),
    "YYYY": "[0-9]{4}",
    "Do": "[0-9]{1,2}[a-z]{2}",
}
_ORDINAL_ENDINGS = {1: "st", 2: "nd", 3: "rd", 21: "st", 22: "nd", 23: "rd", 31: "st"}


def name_for(pattern: str, day: date) -> str:
    """The name that a pattern gives to a day. Text in square brackets stands for itself."""
    values = _values(day)
    return _TOKEN.sub(lambda token: values.get(token[0], token[0][1:-1]), pattern)


def day_named(pattern: str, name: str) -> date | None:
    """The day whose name this is, if it fits the pattern."""
    tokens, expression = [], ""
    for part in _TOKEN.split(pattern):
        if part in _MATCHES:
            tokens.append(part)
            expression += f"({_MATCHES[part]})"
        else:
            expression += re.escape(part.removeprefix("[").removesuffix("]"))
    match = re.fullmatch(expression, name)
    if not match:
        return None
    year = month = day = 0
    for token, text in zip(tokens, match.groups(), strict=True):
        if token in ("YYYY", "YY"):
            year = int(f"20{text}"[-4:])
        elif token in ("MM", "M"):
            month = int(text)
        elif token in ("MMMM", "MMM"):
            month = _month_named(text) or month
        elif token in ("DD", "D", "Do"):
            day = int(text.rstrip("abcdefghijklmnopqrstuvwxyz"))
    return real_date(year, month, day)


def glob_for(pattern: str) -> str:
    """A glob for the names that a pattern gives."""
    digits = {"YYYY": "[12][0-9][0-9][0-9]", "MM": "[01][0-9]", "DD": "[0-3][0-9]"}
    glob = ""
    for part in _TOKEN.split(pattern):
        if part in _MATCHES:
            glob += digits.get(part, "?*")
        else:
            glob += part.removeprefix("[").removesuffix("]")
    return glob


def pattern_of(name: str, day: date) -> str:
    """The pattern that a note's name follows, judging by the parts of it that spell its day."""
    parts = []
    for part in name.split("/"):
        known = ("YYYY-MM-DD", "YYYY-MM", "YYYY", "MM", "MM-MMMM", "MM MMMM", "MMMM", "MMM")
        fitting = [pattern for pattern in known if name_for(pattern, day) == part]
        parts.append(fitting[0] if fitting else f"[{part}]")
    return "/".join(parts)


def _month_named(text: str) -> int:
    for number, name in enumerate(MONTHS, 1):
        if text in (name, name[:3]):
            return number
    return 0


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
        "WW": f"{day.isocalendar().week:02}",
        "DD": f"{day.day:02}",
        "Do": f"{day.day}{_ORDINAL_ENDINGS.get(day.day, 'th')}",
        "D": str(day.day),
        "dddd": weekday,
        "ddd": weekday[:3],
    }
