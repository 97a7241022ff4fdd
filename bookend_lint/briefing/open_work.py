"""What is still to do or to answer: the state's tasks, and what any note left open."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from bookend_lint.briefing.fitting import Item, Part, Rank
from bookend_lint.briefing.items import as_items
from bookend_lint.facts import Fact
from bookend_lint.schedule import mentioned_days, outlook, with_due_date
from bookend_lint.text.dates import ENGLISH
from bookend_lint.text.wording import count

LIST_TO_DOS = "`bookend log --kind todo --current`"
LIST_QUESTIONS = "`bookend log --kind question --current`"
_SOON = timedelta(days=7)
_LONG_PAST = timedelta(days=60)  # an older note's to-do that was due before that is only counted
_QUESTIONS_LISTED = 12
_LAST = (1 << 30,)


class OpenTask(NamedTuple):
    """`lead` gives its origin or its age. One that `is_old` is only counted, unless it is due."""

    fact: Fact
    written: date
    lead: str
    is_old: bool = False

    def items(self, position: int) -> list[Item]:
        return as_items(self.fact._replace(done=None), (position,), lead=self.lead)


class Unread(NamedTuple):
    """The notes' entries of one kind that are too far back to be looked at, open or not."""

    number: int
    oldest: date | None


class Deadline(NamedTuple):
    """A day that is only a `mention` may be no deadline at all, so it is never called overdue."""

    day: date
    items: Sequence[Item]
    mention: bool = False


def first_mention(text: str, written: date, today: date) -> date | None:
    """The first day of the coming week that a task or a thread names."""
    return next((day for day in mentioned_days(text, written) if today <= day <= today + _SOON), None)


def task_parts(
    tasks: Sequence[OpenTask], unread: Unread, deadlines: Iterable[Deadline], today: date, state_path: str
) -> tuple[Part, Part]:
    """What is due within a week, and the other tasks: those with a date first."""
    due = [one for one in deadlines if one.day <= today + _SOON]
    later: list[tuple[date, OpenTask]] = []
    old = []
    for task in tasks:
        task, day = _with_its_day(task, today)
        mention = first_mention(task.fact.says, task.written, today)
        is_long_past = task.is_old and (day is None or day < today - _LONG_PAST)
        if day and day <= today + _SOON and not is_long_past:
            due.append(Deadline(day, task.items(0)))
        elif mention:
            due.append(Deadline(mention, task.items(0), mention=True))
        elif is_long_past:
            old.append(task.written)
        else:
            later.append((day or date.max, task))
    items = []
    for position, (_, task) in enumerate(sorted(later, key=lambda dated: dated[0])):
        items += task.items(position)
    items.sort(key=lambda item: item.depth > 0)
    items[1:1] = _count_of_older(old, unread, "to-do", LIST_TO_DOS)
    see = f"{state_path}, {LIST_TO_DOS}"
    due_part = Part("Due", _due_items(due, today), see, Rank.DUE, 2_000)
    return due_part, Part("Tasks", items, see, Rank.TASKS, 1_800)


def _with_its_day(task: OpenTask, today: date) -> tuple[OpenTask, date | None]:
    """A recurring task that was missed is shown with its next day. Only a note's own day is certain."""
    fact = task.fact
    found = outlook(fact.says, task.written, today, relative=fact.is_logged)
    if found and found.missed:
        lead = f"(missed {count(found.missed, 'time')}) {task.lead}"
        task = task._replace(fact=fact._replace(text=with_due_date(fact.says, found.day)), lead=lead)
    return task, found.day if found else None


def questions_part(questions: Sequence[tuple[Fact, str]], unread: Unread) -> Part:
    """`questions` are newest first, each with its lead."""
    items = []
    for position, (fact, lead) in enumerate(questions[:_QUESTIONS_LISTED]):
        items += as_items(fact, (position,), lead=lead)
    older = [fact.day or date.max for fact, _ in questions[_QUESTIONS_LISTED:]]
    items[1:1] = _count_of_older(older, unread, "question", LIST_QUESTIONS)
    return Part("Open questions", items, LIST_QUESTIONS, Rank.QUESTIONS, 900)


def _count_of_older(days: Sequence[date], unread: Unread, what: str, command: str) -> list[Item]:
    """One line for the open entries of these days, to be shown last; none if there are none."""
    if unread.number:
        amount = f"up to {count(len(days) + unread.number, what)}, the oldest from {unread.oldest}"
    elif days:
        amount = f"{count(len(days), what)}, the oldest from {min(days)}"
    else:
        return []
    return [Item(f"Still open in older notes: {amount}. {command}", _LAST)]


def _due_items(due: Sequence[Deadline], today: date) -> list[Item]:
    """They are shown by date. If room is short, those nearest to today stay."""
    items = []
    for position, (day, (first, *nested), mention) in enumerate(
        sorted(due, key=lambda one: abs(one.day - today))
    ):
        if day < today:
            label = f"OVERDUE since {day}"
        elif day == today:
            label = "TODAY"
        else:
            label = f"{ENGLISH[day.weekday()]} {day}"
        lead = f"{label} is mentioned in: " if mention else f"{label}: "
        for item in (first._replace(text=lead + first.text), *nested):
            items.append(item._replace(place=(day.toordinal(), position, *item.place[-1:])))
    return sorted(items, key=lambda item: item.depth > 0)
