"""The parts of an entry's line: its box, time and kind, and what Bookend adds to its words."""

import re
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple
from unicodedata import normalize

from bookend_lint.core.enums import TextEnum
from bookend_lint.markdown import Block, BlockKind, marker_in
from bookend_lint.text.languages import meanings
from bookend_lint.text.placeholders import is_placeholder


class Kind(TextEnum):
    """What sort of thing an entry records. A note spells it before a colon."""

    EVENT = "event"
    DECISION = "decision"
    LESSON = "lesson"
    QUESTION = "question"
    CHECKPOINT = "checkpoint"
    WRAP = "wrap"
    TODO = "todo"  # mostly known by its box or its heading
    FORMERLY = "formerly"  # what the state said before a checkpoint changed it


# The kinds that people and assistants write by hand.
KINDS = (Kind.EVENT, Kind.DECISION, Kind.LESSON, Kind.QUESTION, Kind.CHECKPOINT, Kind.WRAP)
KIND_BY_LABEL = {kind.value: kind for kind in Kind} | {f"{kind}s": kind for kind in Kind}
KIND_BY_LABEL |= {label: Kind(kind) for label, kind in meanings("kind_labels").items()}

_AM_OR_PM = r"[AaPp](?:[Mm]\b|\.[Mm]\.)"
# A span such as "10:00-11:30" stays in the text, or half of it would be cut off.
_SPAN = rf"\d\d?:\d\d(?: ?{_AM_OR_PM})? ?[-–—~] ?\d\d?:\d\d"
_TIME = rf"(?!{_SPAN})(?P<time>\d\d?:\d\d)(?::\d\d)?(?: ?(?P<half>{_AM_OR_PM}))?(?![\d:]\d)"
_WORD = r"[^\W\d_]{2,12}|[A-Za-z\u0300-\u036f]{2,12}"  # an accent may be saved as a character of its own
_LABEL = rf"[*_]{{0,2}}(?P<label>{_WORD})[*_]{{0,2}}(?: ?:[*_]{{0,2}}(?:\s+|$)|：)"
_LEAD = re.compile(rf"(?:[*_\[(`]{{0,3}}{_TIME}[*_\])`:]{{0,3}}\s*(?:[-–—|]\s+)?)?(?:{_LABEL})?")
_UNTIL = r"(?i)\(until:? ([^()]{4,30})\)"
_STORED_UNTIL = r" \(until \d{4}-\d\d-\d\d\)$"
_FAR_APART = (date(2000, 1, 1), date(2100, 1, 1))
_FROM_THE_STATE = re.compile(r"^(?:Finished|Dropped|Postponed|Earlier context|Closed thread(?: \(.*?\))?): ")
_NOTED = r" \(noted \d{4}-\d\d-\d\d\)$"
_CHECKBOX = re.compile(r"\[([ xX])\](?:\s+|$)")


class Line(NamedTuple):
    """The parts of a line such as `- [ ] 09:40 Decision: text`. Each but the text may be missing."""

    done: bool | None  # whether its box is ticked; None if it has no box
    time: str  # HH:MM, on the 24-hour clock
    label: str  # the word before a colon at its start, as written, whether or not it is a kind
    kind: Kind | None
    text: str
    lead: str  # its time and kind, as they are written before the text


def is_statement(block: Block) -> bool:
    """Whether it is an outermost item or paragraph that says something."""
    is_text = block.kind in (BlockKind.ITEM, BlockKind.PARAGRAPH)
    return is_text and not block.depth and not is_placeholder(block.text)


def items(blocks: Iterable[Block]) -> list[Block]:
    """The outermost list items that say something."""
    return [block for block in blocks if block.kind == BlockKind.ITEM and is_statement(block)]


def checkbox(text: str) -> tuple[bool | None, str]:
    """Whether an item's box is ticked, None if it has no box, and the text after it."""
    match = _CHECKBOX.match(text)
    if not match:
        return None, text
    return match[1] != " ", text[match.end() :]


def expiry(text: str, written: date | None) -> date | None:
    """The last day in an entry's last `(until …)`. Unless that is a full date, it counts from `written`."""
    untils = re.findall(_UNTIL, text)
    if not untils:
        return None
    from bookend_lint.text.dates.periods import read_period  # slow to import, and seldom needed

    # Words that mean the same from any day on need none to count from.
    periods = [read_period(untils[-1], day, future=True) for day in ([written] if written else _FAR_APART)]
    return periods[0].last if periods[0] and len(set(periods)) == 1 else None


def has_until(text: str) -> bool:
    return bool(re.search(_UNTIL, text))


def with_expiry(text: str, today: date, formerly: str | None = None) -> str:
    """An entry for a file without dates, in which "(until 30 June)" needs its full date beside it.

    One that `formerly` had other words is dated afresh only if those of its first `(until …)` have changed.
    """
    if formerly is not None and re.findall(_UNTIL, formerly)[:1] == re.findall(_UNTIL, text)[:1]:
        return text
    if formerly is not None and len(re.findall(_UNTIL, text)) > 1:
        text = re.sub(_STORED_UNTIL, "", text)
    last_day = expiry(text, today)
    return f"{text} (until {last_day})" if last_day and not expiry(text, None) else text


def without_noted(text: str) -> str:
    """An entry as it was given, without the "(noted DAY)" that Bookend may have put at its end."""
    return re.sub(_NOTED, "", text)


def without_lead(text: str) -> str:
    """An entry as the state had it, without the "Finished:" or the like with which it came to a note."""
    return _FROM_THE_STATE.sub("", text)


def read_line(line: str) -> Line:
    """Split a line of a file, without its bullet, into its box, time, kind and text."""
    return read_text(line.removeprefix(marker_in(line)).strip())


def read_text(text: str) -> Line:
    """Split what follows an item's bullet into its box, time, kind and text."""
    done, text = checkbox(text)
    lead = _LEAD.match(text)
    assert lead  # every part of it is optional
    time = _on_24_hour_clock(lead["time"], lead["half"] or "") if lead["time"] else ""
    label = lead["label"] or ""
    kind = KIND_BY_LABEL.get(normalize("NFC", label).lower())
    if kind is Kind.FORMERLY and not time:
        kind = None  # somebody's own word: Bookend always writes a time
    start = lead.end()
    if label and not kind:
        start = len(text[: lead.start("label")].rstrip("*_"))
    return Line(done, time, label, kind, text[start:], text[:start])


def _on_24_hour_clock(time: str, am_or_pm: str) -> str:
    hours, minutes = time.split(":")
    hour = int(hours)
    if am_or_pm and hour <= 12:
        hour = hour % 12 + (12 if am_or_pm[0] in "Pp" else 0)
    return f"{hour:02}:{minutes}"
