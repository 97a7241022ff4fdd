"""Wording numbers and spans of time for a message, and quoting a user's text safely."""

import re
from collections.abc import Iterable, Sequence
from datetime import timedelta

from bookend_lint.text.credentials import mask

# Control characters, bidirectional overrides, line separators, undecodable bytes and tag characters.
_UNPRINTABLE = "[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\U000e0000-\U000e007f]"
# A CI runner obeys "::name::" at the start of a line of output, and "##[name]" anywhere in it.
_CI_COMMAND = r"^\s*:(?=:[\w-]+(?: |::))|##(?=\[)"
# The "<" of a tag that a model could take for its host's: any closing tag, <|token|>, or a host's own name.
_ROLES = "system|user|human|assistant|developer|tool|function|instructions?|context|thinking"
_COMPOUND_NAME = r"[a-z][a-z0-9]*(?:[-_:][a-z0-9]+)+"
_OPENING_TAG = rf"(?:{_ROLES}|{_COMPOUND_NAME})(?:\s[^<>]{{0,200}})?/?>"
_HOST_TAG = rf"(?i)<(?=/[a-z]|\|[^\s|]|{_OPENING_TAG})"


def count(number: int, singular: str, plural: str = "") -> str:
    """A number with its noun: "1 note", "1,200 notes"."""
    if number == 1:
        return f"1 {singular}"
    return f"{number:,} {plural or singular + 's'}"


def duration(span: timedelta) -> str:
    """A span in its largest natural unit: "5 minutes", "30 hours", "3 days"."""
    minutes = int(abs(span).total_seconds() // 60)
    if minutes >= 48 * 60:
        return count(minutes // (24 * 60), "day")
    if minutes >= 120 or minutes == 60:
        return count(minutes // 60, "hour")
    return count(minutes, "minute") if minutes else "less than a minute"


def series(parts: Iterable[str], joiner: str = "and") -> str:
    """One or more parts as a phrase: "a, b and c"."""
    *others, last = parts
    return f"{', '.join(others)} {joiner} {last}" if others else last


def first_few(parts: Sequence[str], most: int) -> list[str]:
    """At most so many parts, and then a count of the rest: "a", "b", "3 more"."""
    if len(parts) <= most:
        return list(parts)
    return [*parts[:most], f"{len(parts) - most:,} more"]


def printable(text: str) -> str:
    """One line that is safe to show: no credential, and nothing that would be obeyed unseen."""
    return inert(mask(text))


def inert(text: str) -> str:
    """One line in which no terminal, CI runner or model finds a command or a host's tag."""
    if "::" in text or "##[" in text:
        text = re.sub(_CI_COMMAND, r"\g<0>\\", text)
    if "<" in text:
        text = re.sub(_HOST_TAG, r"<\\", text)
    if text.isprintable():
        return text
    return re.sub(_UNPRINTABLE, lambda match: ascii(match[0])[1:-1], text)


def excerpt(text: str, width: int = 60) -> str:
    """The printable start of a text. It is masked before it is cut, since half a credential has no shape."""
    line = printable(" ".join(text[: width + 2000].split()))
    if len(line) <= width:
        return line
    return line[: width - 1].rstrip() + "…"
