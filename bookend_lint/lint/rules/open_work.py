"""For the rules that judge what the state says: its open threads and tasks, with their ages and due dates."""

from datetime import date
from typing import NamedTuple

from bookend_lint.facts import Fact, find_stamp, line_dates, read_state, thread_in, unchanged_since
from bookend_lint.history import Subject, View
from bookend_lint.lint.rules.activity import is_teammates_commit, last_activity
from bookend_lint.schedule import outlook, read_due
from bookend_lint.text.wording import excerpt


class OpenItem(NamedTuple):
    """A recurring task is `due` on its next day."""

    row: int
    name: str
    is_task: bool
    since: date
    due: date | None


class OpenWork(NamedTuple):
    """`today` is by the clock only in a working tree, so that it does not matter when a commit was made."""

    items: list[OpenItem]
    last_active: date
    today: date


def open_work(subject: Subject) -> OpenWork:
    """Ask for it through `Subject.memoize`. A teammate who commits is shown none."""
    today = subject.clock.today
    state = subject.source.document(subject.config.paths.state)
    if state is None or is_teammates_commit(subject):
        return OpenWork([], today, today)
    entries = read_state(state, subject.workspace)
    threads = [thread for thread in entries.threads if not thread.done]
    tasks = [task for task in entries.open_tasks if not task.done]
    tasks += [other for other in entries.rest if other.done is False]
    if not threads and not tasks:
        return OpenWork([], today, today)

    stamp, activity = find_stamp(state, subject.workspace), subject.memoize(last_activity)
    days = [stamp and stamp.day, subject.source.last_note_day()]
    days.append(activity and subject.clock.at(activity.moment).today)
    last_active = min(today, max(filter(None, days), default=today))
    if subject.view is not View.TREE:
        today = last_active
    dates = line_dates(subject, state.path)

    items = [_as_thread(fact, unchanged_since(fact, dates, last_active)) for fact in threads]
    items += [_as_task(fact, unchanged_since(fact, dates, last_active), today) for fact in tasks]
    return OpenWork(items, last_active, today)


def _as_thread(fact: Fact, since: date) -> OpenItem:
    thread = thread_in(fact)
    due = read_due(thread.status, since, is_task=False, relative=False)
    return OpenItem(fact.row, f'the thread "{excerpt(thread.name)}"', False, since, due.day if due else None)


def _as_task(fact: Fact, since: date, today: date) -> OpenItem:
    due = outlook(fact.says, since, today, relative=False)
    return OpenItem(fact.row, f'the task "{excerpt(fact.says)}"', True, since, due.day if due else None)
