"""The state's Recent Context, which some keep oldest first and others newest first."""

import re
from collections.abc import Sequence
from datetime import date

from bookend_lint.facts.entries import items
from bookend_lint.markdown.blocks import Block
from bookend_lint.markdown.document import Document
from bookend_lint.text.dates import leading_date
from bookend_lint.workspace.config import Sections

_OUR_DATE = re.compile(r"\d{4}-\d\d-\d\d (\d\d:\d\d): ")


def recent_items(state: Document, sections: Sections) -> list[Block]:
    section = state.section(sections.recent)
    return items(section.blocks) if section else []


def when(item: Block, today: date) -> tuple[date, str] | None:
    """The day that an item starts with, and the time that a checkpoint wrote after it."""
    day = leading_date(item.text, today)
    if day is None:
        return None
    ours = _OUR_DATE.match(item.text)
    return day, ours[1] if ours else ""


def undated(text: str) -> str:
    """An item's text without the date and time that a checkpoint put before it."""
    ours = _OUR_DATE.match(text)
    return text[ours.end() :] if ours else text


def is_newest_first(listed: Sequence[Block], today: date) -> bool:
    moments = list(filter(None, (when(item, today) for item in listed)))
    return len(moments) > 1 and moments[0] > moments[-1]


def oldest_first(listed: Sequence[Block], today: date) -> list[Block]:
    """By their dates if all have one, and otherwise by the direction in which the list runs."""
    ordered = list(listed[::-1] if is_newest_first(listed, today) else listed)
    if all(when(item, today) for item in ordered):
        ordered.sort(key=lambda item: when(item, today) or ())
    return ordered
