"""What is still to do or to answer: the state's tasks, and what any note left open."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from bookend_lint.briefing.parts import Item, Line, Part, as_items
from bookend_lint.facts import Fact, Kind
from bookend_lint.schedule import mentioned_days, outlook, with_due_date
from bookend_lint.text.dates import ENGLISH
from bookend_lint.text.wording import count

_POSSIBLY_DONE = "To-dos of earlier notes, possibly done since"
_SOON = timedelta(days=7)
_OLD_TO_DOS_LISTED, _QUESTIONS_LISTED = 8, 12
_LAST = (1 << 30,)


class OpenTask(NamedTuple):
    """`lead` gives its origin or its age. One that `is_old` is from before the last three notes.

    A note's to-do `may_be_done` once there is a later note, which would say so in words of its own.
    """

    fact: Fact
    written: date
    lead: str
    is_old: bool = False
    may_be_done: bool = False

    def items(self, position: int, label: str = "") -> list[Item]:
        return as_items(self.fact._replace(done=None), position, lead=label + self.lead)


class Unread(NamedTuple):
    """The notes' entries of one kind that are too far back to be looked at, open or not."""

    number: int
    oldest: date | None


class Deadline(NamedTuple):
    """A day that is only a `mention` may be no deadline at all, so it is never called overdue."""

    day: date
    task: OpenTask
    mention: bool = False


class Agenda(NamedTuple):
    """What is `due` within a week, the other `tasks` with those that have a date first, and the doubtful."""

    due: list[Deadline]
    tasks: list[OpenTask]
    possibly_done: list[OpenTask]


def first_mention(text: str, nested: Iterable[Fact], written: date, today: date) -> date | None:
    """The first day of the coming week that a task or a thread names, or anything open under it."""
    texts = [text, *(fact.says for fact in nested if not fact.done)]
    days = (day for one in texts for day in mentioned_days(one, written))
    return min((day for day in days if today <= day <= today + _SOON), default=None)


def agenda(
    tasks: Iterable[OpenTask], deadlines: Iterable[Deadline], today: date, until: date | None = None
) -> Agenda:
    until = until or today + _SOON
    due = [one for one in deadlines if one.day <= until]
    later: list[tuple[date, OpenTask]] = []
    missed, undated = [], []
    for task in tasks:
        task, day = _with_its_day(task, today)
        mention = first_mention(task.fact.says, task.fact.nested, task.written, today)
        if day and day < today and not _is_surely_overdue(task, today):
            missed.append(task)
        elif day and day <= until:
            due.append(Deadline(day, task))
        elif mention:
            due.append(Deadline(mention, task, mention=True))
        elif task.may_be_done and not day:
            undated.append(task)
        else:
            later.append((day or date.max, task))
    later.sort(key=lambda dated: dated[0])
    due.sort(key=lambda one: (one.day < today, abs(one.day - today)))
    return Agenda(due, [task for _, task in later], [*missed, *undated])


def _with_its_day(task: OpenTask, today: date) -> tuple[OpenTask, date | None]:
    """A recurring task that was missed is shown with its next day. Only a note's own day is certain."""
    fact = task.fact
    found = outlook(fact.says, task.written, today, relative=fact.is_logged)
    if found and found.missed:
        lead = f"(missed {count(found.missed, 'time')}) {task.lead}"
        task = task._replace(fact=fact._replace(text=with_due_date(fact.says, found.day)), lead=lead)
    return task, found.day if found else None


def _is_surely_overdue(task: OpenTask, today: date) -> bool:
    """Nobody ticks off an old note, and its "tomorrow" was a plan rather than a deadline."""
    return not task.is_old and outlook(task.fact.says, task.written, today, relative=False) is not None


def due_part(due: Sequence[Deadline], today: date) -> Part:
    """Today's come first, then the week's, and then what is overdue, the latest first."""
    items = []
    for position, (day, task, mention) in enumerate(due):
        if day < today:
            label = f"OVERDUE since {day}"
        elif day == today:
            label = "TODAY"
        else:
            label = f"{ENGLISH[day.weekday()]} {day}"
        items += task.items(position, f"{label} is mentioned in: " if mention else f"{label}: ")
    return Part("Due", items, "what is due", 1_500)


def task_parts(work: Agenda, unread: Unread) -> list[Part]:
    recent = [task for task in work.possibly_done if not task.is_old]
    old = [task for task in work.possibly_done if task.is_old]
    unlisted = [task.written for task in old[_OLD_TO_DOS_LISTED:]]
    doubtful = _count_of_older(unlisted, unread, "to-do", Kind.TODO)
    doubtful += _in_order([*recent, *old[:_OLD_TO_DOS_LISTED]])
    return [
        Part("Tasks", _in_order(work.tasks), "the tasks", 1_200),
        Part(_POSSIBLY_DONE, doubtful, "the tasks", 1_000),
    ]


def _in_order(tasks: Iterable[OpenTask]) -> list[Item]:
    return [item for position, task in enumerate(tasks) for item in task.items(position)]


def questions_part(questions: Sequence[tuple[Fact, str]], unread: Unread) -> Part:
    """`questions` are newest first, each with its lead."""
    older = [fact.day or date.max for fact, _ in questions[_QUESTIONS_LISTED:]]
    items = _count_of_older(older, unread, "question", Kind.QUESTION)
    for position, (fact, lead) in enumerate(questions[:_QUESTIONS_LISTED]):
        items += as_items(fact, position, lead=lead)
    return Part("Open questions", items, "the questions", 600)


def _count_of_older(days: Sequence[date], unread: Unread, what: str, kind: Kind) -> list[Item]:
    """One line for the open entries of these days, to be shown last; none if there are none."""
    if unread.number:
        amount = f"up to {count(len(days) + unread.number, what)}, the oldest from {unread.oldest}"
    elif days:
        amount = f"{count(len(days), what)}, the oldest from {min(days)}"
    else:
        return []
    return [Item((Line(f"In older notes: {amount}. `bookend log --kind {kind} --current`", _LAST),))]
