"""Numbers, spans of time and other people's text, made fit for a message."""

import re
from collections.abc import Iterable
from datetime import timedelta

from bookend_lint.text.credentials import mask

# Control characters, bidirectional overrides, line separators, undecodable bytes and tag characters.
_UNPRINTABLE = "[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\U000e0000-\U000e007f]"
# A CI runner obeys "::name::" at the start of a line of output, and "##[name]" anywhere in it.
_COMMAND = r"^\s*:(?=:[\w-]+(?: |::))|##(?=\[)"


def count(number: int, singular: str, plural: str = "") -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def duration(span: timedelta) -> str:
    """A span in its largest natural unit: "5 minutes", "30 hours", "3 days"."""
    minutes = int(abs(span).total_seconds() // 60)
    if minutes >= 48 * 60:
        return count(minutes // (24 * 60), "day")
    return count(minutes // 60, "hour") if minutes >= 120 or minutes == 60 else count(minutes, "minute")


def series(parts: Iterable[str], joiner: str = "and") -> str:
    *others, last = parts
    return f"{', '.join(others)} {joiner} {last}" if others else last


def printable(text: str) -> str:
    """One line that is safe to show: no credential, and nothing that would be obeyed unseen."""
    return inert(mask(text))


def inert(text: str) -> str:
    """One line in which neither a terminal nor a CI runner finds anything to obey."""
    if "::" in text or "##[" in text:
        text = re.sub(_COMMAND, r"\g<0>\\", text)
    if text.isprintable():
        return text
    return re.sub(_UNPRINTABLE, lambda match: ascii(match[0])[1:-1], text)


def excerpt(text: str, width: int = 60) -> str:
    """The printable start of a text. It is masked before it is cut, since half a credential has no shape."""
    line = printable(" ".join(text[: width + 2000].split()))
    return line if len(line) <= width else line[: width - 1].rstrip() + "…"
