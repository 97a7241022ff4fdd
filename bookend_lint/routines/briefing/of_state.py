"""What the briefing takes from the state."""

import re
from collections.abc import Iterator
from datetime import date

from bookend_lint.routines.briefing.ages import unchanged_since
from bookend_lint.routines.briefing.fitting import Part
from bookend_lint.routines.lists import whole_text
from bookend_lint.text.dates import find_dates
from bookend_lint.text.wording import duration
from bookend_lint.workspace.blocks import HEADING, Block
from bookend_lint.workspace.config import Sections
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.entries import is_statement, items
from bookend_lint.workspace.state import PRIORITIES, Thread, find_stamp, tasks, threads
from bookend_lint.workspace.subject import Subject

AGED_DAYS = 7
_DEADLINE = (
    r"(?i)(?:\b(?:due|by|until|before|deadline|bis|fällig|avant|antes del?|до)|截止|期限)\W*"
    r"(?:(?:on|the|date|is|am|zum|le|el|\w+day|mon|tue|wed|thu|fri|sat|sun)\W+){0,2}$"
)


def state_age(subject: Subject, state: Document) -> str:
    stamp = find_stamp(state, subject.config.sections, subject.clock.today)
    moment = stamp.moment(subject.clock) if stamp else None
    if not (stamp and moment):
        return (
            f"{state.path} has no readable stamp, so its age is unknown."
            if state.text
            else "There is no state yet."
        )
    age = subject.clock.now - moment
    if age.total_seconds() < 0:
        return f"The state is stamped {stamp.text}."
    caution = " Check it before you call anything in it news." if age > subject.config.max_age else ""
    return f"The state was last updated {duration(age)} ago, {stamp.text}.{caution}"


def by_priority(state: Document, sections: Sections) -> list[Thread]:
    return sorted(threads(state, sections), key=lambda thread: PRIORITIES.index(thread.priority or "MEDIUM"))


def state_parts(subject: Subject, state: Document) -> list[Part]:
    names, today = subject.config.sections, subject.clock.today
    stamp = find_stamp(state, names, today)
    since = unchanged_since(
        subject, (state.lines[item.start] for item in items(state.blocks)), stamp.day if stamp else None
    )

    def aged(item: Block, from_days: int = AGED_DAYS) -> str:
        """The age comes first, where cutting a long item cannot take it away."""
        day, text = since.get(state.lines[item.start], today), whole_text(state, item).removeprefix("[ ] ")
        days = (today - day).days
        if days >= AGED_DAYS:
            return f"(unchanged for {days} days, since {day}) {text}"
        return f"({day}) {text}" if days >= from_days else text

    pending = [
        (_due(task.text, since.get(state.lines[task.block.start], today)), task)
        for task in tasks(state, names)
        if not task.done
    ]
    pending.sort(key=lambda dated: dated[0] or date.max)
    recent = state.section(names.recent)
    return [
        Part("Threads", [aged(thread.block) for thread in by_priority(state, names)], 0, state.path),
        Part(
            "Tasks",
            ["OVERDUE: " * bool(due and due < today) + aged(task.block) for due, task in pending],
            3,
            state.path,
        ),
        Part(
            "Recent context, newest first",
            [aged(item, 1) for item in items(recent.blocks if recent else ())][::-1],
            4,
            state.path,
        ),
        Part(
            "Also in the state",
            [lead + aged(block) for lead, block in _the_rest(state, names, stamp.row if stamp else -1)],
            11,
            state.path,
        ),
    ]


def _due(text: str, written: date) -> date | None:
    """A date after a word such as "by", or one that starts the task or stands alone in brackets."""
    for mention in find_dates(text):
        before = text[max(0, mention.start - 40) : mention.start]
        if (
            re.search(_DEADLINE, before)
            or not before.strip("*_[")
            or before.endswith("(")
            or text[mention.end :].startswith(("前", "まで"))
        ):
            return max(mention.readings(written), default=None)
    return None


def _the_rest(state: Document, names: Sections, stamp_row: int) -> Iterator[tuple[str, Block]]:
    """What stands outside the three sections, which in a free-form state is everything."""
    sections = filter(None, map(state.section, (names.threads, names.recent, names.tasks)))
    shown = {item for section in sections for item in items(section.blocks)}
    lead = ""
    for block in state.blocks:
        if block.kind == HEADING:
            lead = f"{block.text}: " if block.level > 1 else ""
        elif is_statement(block) and block not in shown and not block.start <= stamp_row < block.end:
            yield lead, block
