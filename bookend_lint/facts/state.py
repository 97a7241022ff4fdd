"""The stamp and the tasks of the state file. Its threads are in `threads.py`."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from bookend_lint.facts.entries import checkbox, items
from bookend_lint.markdown.blocks import Block, BlockKind
from bookend_lint.markdown.document import Document
from bookend_lint.text.dates.stamps import Stamp, read_moment, read_stamp
from bookend_lint.workspace.config import Sections


class Task(NamedTuple):
    """`done` is None for an item that has no checkbox."""

    block: Block
    text: str
    done: bool | None


def find_stamp(document: Document, sections: Sections, near: date) -> Stamp | None:
    """The file's own stamp, readable or not: a labelled line, or else a date in the title."""
    headings = document.headings
    first_section = headings[1].start if len(headings) > 1 else len(document.lines)
    in_lists: set[int] = set()
    for block in document.blocks:
        if block.kind == BlockKind.ITEM and block.start >= first_section:
            in_lists.update(range(block.start, block.end))
    unreadable = None
    for row, line in document.prose():
        # In a section's list, "- Updated: April 2" is about something else.
        stamp = None if row in in_lists else read_stamp(line, row, near, sections.stamp)
        if stamp is None:
            continue
        is_at_the_top = row <= first_section
        if stamp.day and (is_at_the_top or not unreadable):
            return stamp
        if not unreadable and (is_at_the_top or "last" in line[: stamp.column].lower()):
            unreadable = stamp
    if unreadable or not headings:
        return unreadable
    in_title = read_moment(document.lines[headings[0].start], headings[0].start, near)
    return in_title if in_title.day else None


def find_review(memory: Document, near: date) -> Stamp | None:
    """The "last reviewed" line of MEMORY.md, which may be there as well as a "last updated" one."""
    for row, line in memory.prose():
        if "reviewed" in line[:30].lower():
            stamp = read_stamp(line, row, near)
            if stamp:
                return stamp
    return None


def body(state: Document, sections: Sections, near: date) -> str:
    """What the state says, apart from its stamp and its spacing."""
    lines = list(state.lines)
    stamp = find_stamp(state, sections, near)
    if stamp and stamp.replaceable:
        del lines[stamp.row]
    return "".join("".join(lines).split())


def tasks(state: Document, sections: Sections) -> list[Task]:
    section = state.section(sections.tasks)
    return read_tasks(section.blocks) if section else []


def read_tasks(blocks: Iterable[Block]) -> list[Task]:
    """The outermost list items, each with its box."""
    found = []
    for item in items(blocks):
        done, text = checkbox(item.text)
        found.append(Task(item, text, done))
    return found
