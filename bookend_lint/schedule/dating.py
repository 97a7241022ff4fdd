"""Storing a due date in a task or a thread when it is written, and moving it when the task comes back."""

import re
from datetime import date, timedelta
from typing import NamedTuple

from bookend_lint.schedule.due import DEADLINE_WORD, LIMIT_WORD, Due, read_due, with_due_date
from bookend_lint.schedule.recurrence import RULE, Rule, read_rule
from bookend_lint.text.dates.periods import find_periods
from bookend_lint.text.dates.phrases import UNITS
from bookend_lint.text.wording import excerpt
from bookend_lint.text.words import words

_MOST_YEARS_MISSED = 20


class Outlook(NamedTuple):
    """The day on which an open task is due, and how often it has been `missed`, if it recurs."""

    day: date
    missed: int = 0


def dated(text: str, written: date, *, is_task: bool, relative: bool = True) -> str:
    """The text with its due date stored, unless it has none or gives a full one itself."""
    due = read_due(text, written, is_task=is_task, relative=relative)
    if due:
        return text if due.is_fixed else with_due_date(text, due.day)
    rule = read_rule(text) if is_task else None
    first = rule.first_day(written) if rule else None
    return with_due_date(text, first) if first else text


def redated(old: str, new: str, today: date, *, is_task: bool) -> str:
    """A corrected text, dated afresh if the words that gave its day have changed."""
    was, now = (dated(with_due_date(text, None), today, is_task=is_task) for text in (old, new))
    is_the_same_day = read_due(was, today, is_task=is_task) == read_due(now, today, is_task=is_task)
    return new if is_the_same_day else now


def why_undated(text: str, today: date, *, is_task: bool) -> str:
    """What to tell the writer of a text that seems to say when, and was not understood. Otherwise nothing."""
    if is_task and has_rule(text) and not read_rule(text):
        return f'"{excerpt(text)}" will not come back. For that, end it in a rule such as (every Friday).'
    if read_due(text, today, is_task=is_task):
        return ""
    has_a_cue = re.search(f"(?i){DEADLINE_WORD}|{LIMIT_WORD}", text)
    names_a_time = find_periods(text, today) or not UNITS.keys().isdisjoint(words(text))
    if (has_a_cue or names_a_time) if is_task else (has_a_cue and names_a_time):
        cure = "--postpone 'WORDS: YYYY-MM-DD'" if is_task else "--update with (due YYYY-MM-DD) in its status"
        return f'No due date was understood in "{excerpt(text)}". If it has one, use {cure}.'
    return ""


def outlook(task: str, written: date, today: date, *, relative: bool) -> Outlook | None:
    """A recurring task is never overdue: it is due on its next day."""
    due = read_due(task, written, is_task=True, relative=relative)
    rule = _rule_from(task, due, today) if not due or due.day < today else None
    if not rule:
        return Outlook(due.day) if due else None
    if not due:
        first = rule.first_day(today) if rule.interval == 1 else None
        return Outlook(first) if first else None
    following = rule.on_or_after(today, due.day)
    return Outlook(following, rule.times_before(today, due.day)) if following else Outlook(due.day)


def has_rule(task: str) -> bool:
    """Whether it has what looks like a rule for coming back, understood or not."""
    return re.search(RULE, task) is not None


def next_occurrence(task: str, written: date, today: date) -> str | None:
    """The task that comes back when this one is ticked: after its own day, and after today."""
    due = read_due(task, written, is_task=True, relative=False) or Due(today)
    rule = _rule_from(task, due, today)
    following = rule.on_or_after(max(due.day, today) + timedelta(days=1), due.day) if rule else None
    if not rule or not following:
        return None
    usual_day = min(rule.positions) if rule.unit in ("month", "year") else 0
    return with_due_date(task, following, usual_day)


def _rule_from(task: str, due: Due | None, today: date) -> Rule | None:
    """The task's rule. "Every month" means the day of the month on which it is due."""
    if due and due.day.year < today.year - _MOST_YEARS_MISSED:
        return None  # a slip of the pen, and slow to count from
    rule = read_rule(task)
    if rule and due and not rule.positions:
        return rule._replace(positions=[due.usual_day or due.day.day])
    return rule
