"""The state's entries by section. Some keep Recent Context oldest first, and others newest first."""

import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from bookend_lint.facts.fact import Fact
from bookend_lint.facts.reading import read_tree
from bookend_lint.markdown import Document
from bookend_lint.text.dates import leading_date
from bookend_lint.workspace import Sections, Workspace

_OUR_DATE = r"^\d{4}-\d\d-\d\d (\d\d:\d\d): "


class State(NamedTuple):
    """The items of the three sections, and the `rest`, which in a free-form state is everything."""

    threads: list[Fact]
    recent: list[Fact]
    tasks: list[Fact]
    rest: list[Fact]

    @classmethod
    def of(cls, document: Document, tree: Sequence[Fact], sections: Sections) -> "State":
        """Sort some of a file's outermost entries."""
        listed = []
        taken: set[int] = set()
        for names in (sections.threads, sections.recent, sections.tasks):
            section = document.section(names)
            rows = range(section.heading.end, section.end) if section else range(0)
            listed.append([fact for fact in tree if fact.is_item and fact.row in rows])
            taken.update(fact.row for fact in listed[-1])
        threads, recent, tasks = listed
        return cls(threads, recent, tasks, [fact for fact in tree if fact.row not in taken])

    @property
    def open_tasks(self) -> list[Fact]:
        return [task for task in self.tasks if not task.box]


def read_state(document: Document, workspace: Workspace) -> State:
    return State.of(document, read_tree(document, workspace), workspace.config.sections)


def when(item: Fact, today: date) -> tuple[date, str] | None:
    """The day that an item starts with, and the time that a checkpoint wrote after it."""
    day = leading_date(item.block.text, today)
    if day is None:
        return None
    ours = re.match(_OUR_DATE, item.block.text)
    return day, ours[1] if ours else ""


def undated(text: str) -> str:
    """An item's text without the date and time that a checkpoint put before it."""
    return re.sub(_OUR_DATE, "", text)


def is_newest_first(listed: Sequence[Fact], today: date) -> bool:
    moments = list(filter(None, (when(item, today) for item in listed)))
    return len(moments) > 1 and moments[0] > moments[-1]


def oldest_first(listed: Sequence[Fact], today: date) -> list[Fact]:
    """By their dates if all have one, and otherwise by the direction in which the list runs."""
    ordered = list(listed[::-1] if is_newest_first(listed, today) else listed)
    if all(when(item, today) for item in ordered):
        ordered.sort(key=lambda item: when(item, today) or ())
    return ordered
