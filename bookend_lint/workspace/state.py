"""What the state file says: its stamp, its threads and its tasks."""

import re
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from bookend_lint.text.stamps import Stamp, read_moment, read_stamp
from bookend_lint.workspace.blocks import ITEM, Block
from bookend_lint.workspace.config import Sections
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.entries import checkbox, items

PRIORITIES = ("HIGH", "MEDIUM", "LOW")
_TAG = re.compile(
    r"[*_`]{0,2}(?<!\[)\[(?P<tag>[A-Z]{2,12}|P\d|(?i:high|medium|med|low))\](?![(\[\]])[*_`]{0,2}"
)
_DIVIDER = re.compile(r"[:：](?:\s|$)|：|\s[-–—]\s")


class Thread(NamedTuple):
    """A piece of open work: `- **name** [TAG]: status`."""

    block: Block
    name: str
    tag: str
    status: str

    @property
    def priority(self) -> str | None:
        """None for a tag that is no priority. A thread with no tag is of medium priority."""
        tag = "MEDIUM" if self.tag in ("", "MED") else self.tag
        return tag if tag in PRIORITIES else None


class Task(NamedTuple):
    """`done` is None for an item that has no checkbox."""

    block: Block
    text: str
    done: bool | None


def find_stamp(document: Document, sections: Sections, near: date) -> Stamp | None:
    """The file's own stamp, readable or not: a labelled line, or else a date in the title."""
    first_section = next((heading.start for heading in document.headings[1:]), len(document.lines))
    listed = {row for block in document.blocks if block.kind == ITEM for row in range(block.start, block.end)}
    unreadable = None
    for row, line in document.prose():
        # Further down, "- Updated: April 2" is about something else.
        if row >= first_section and row in listed:
            continue
        stamp = read_stamp(line, row, near, sections.stamp)
        if stamp and stamp.day and not (unreadable and row > first_section):
            return stamp
        if stamp and not unreadable and (row <= first_section or "last" in line[: stamp.column].lower()):
            unreadable = stamp
    if not unreadable and document.headings:
        row = document.headings[0].start
        if (stamp := read_moment(document.lines[row], row, near)).day:
            return stamp
    return unreadable


def find_review(memory: Document, near: date) -> Stamp | None:
    """The "last reviewed" line of MEMORY.md, which may stand beside a "last updated" one."""
    stamps = (read_stamp(line, row, near) for row, line in memory.prose() if "reviewed" in line[:30].lower())
    return next(filter(None, stamps), None)


def body(state: Document, sections: Sections, near: date) -> str:
    """What the state says, apart from its stamp and its spacing."""
    stamp = find_stamp(state, sections, near)
    return "".join(
        "".join(line for row, line in enumerate(state.lines) if not stamp or row != stamp.row).split()
    )


def threads(state: Document, sections: Sections) -> list[Thread]:
    section = state.section(sections.threads)
    return [read_thread(item) for item in items(section.blocks)] if section else []


def read_thread(item: Block) -> Thread:
    text = checkbox(item.text)[1]
    if (leading := _TAG.match(text)) and leading[0].count("*") % 4 == 0:
        rest = read_thread(Block(ITEM, 0, 1, _TAG.sub("", text[leading.end() :]).strip()))
        return rest._replace(block=item, tag=leading["tag"].upper())
    bold = re.match(r"\W{0,4}?(\*\*|__).+?\1", text)
    divider = _DIVIDER.search(text, bold.end() if bold else 0)
    tagged = None if bold else _TAG.search(text)
    if tagged and tagged["tag"].upper() in PRIORITIES and text.startswith(":", tagged.end()):
        divider = _DIVIDER.match(text, tagged.end()) or divider  # so a name may hold a colon
    head, status = (text[: divider.start()], text[divider.end() :]) if divider else (text, "")
    if bold and (
        not divider or bold[0].rstrip("*_").endswith(":") or _TAG.sub("", head[bold.end() :]).strip()
    ):
        trailing = _TAG.match(text, bold.end() + 1)
        split = trailing.end() if trailing else bold.end()
        head, status = text[:split], text[split:]
    tag = _TAG.search(head)
    # A tag in the status counts only if it is a priority: "[WIP]" there is just text.
    if not tag and (later := _TAG.search(status)) and later["tag"].upper() in PRIORITIES:
        tag, status = later, status[: later.start()].rstrip() + status[later.end() :]
    name = re.sub(r"\*\*|__", "", _TAG.sub("", head, count=1)).strip(" :")
    return Thread(item, name, tag["tag"].upper() if tag else "", status.strip().lstrip(":-–— "))


def tasks(state: Document, sections: Sections) -> list[Task]:
    section = state.section(sections.tasks)
    return read_tasks(section.blocks if section else ())


def read_tasks(blocks: Iterable[Block]) -> list[Task]:
    boxes = ((item, *checkbox(item.text)) for item in items(blocks))
    return [Task(item, text, done) for item, done, text in boxes]
