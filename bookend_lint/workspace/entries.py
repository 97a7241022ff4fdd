"""The entries of a note or of MEMORY.md, in either of the forms that they are written in."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from bookend_lint.text.dates import find_dates
from bookend_lint.text.words import name_key
from bookend_lint.workspace.blocks import CODE, HEADING, HTML, ITEM, PARAGRAPH, Block
from bookend_lint.workspace.config import Sections
from bookend_lint.workspace.document import Document

EVENT, DECISION, LESSON, QUESTION = "event", "decision", "lesson", "question"
CHECKPOINT, WRAP = "checkpoint", "wrap"
KINDS = (EVENT, DECISION, LESSON, QUESTION, CHECKPOINT, WRAP)
REPLACES = " (replaces: "
PLACEHOLDER = "- (none yet)"

_ALSO_CALLED = {
    EVENT: "ereignis événement evento событие 事件 出来事",
    DECISION: "decided entscheidung décision decisión решение 决定 决策 決定",
    LESSON: "learned lektion leçon lección урок 教训 教訓",
    QUESTION: "frage pregunta вопрос 问题 質問",
}
KIND_BY_LABEL = {
    label: kind for kind in KINDS for label in (kind, f"{kind}s", *_ALSO_CALLED.get(kind, "").split())
}
_LEAD = re.compile(
    r"(?:[*_\[(`]{0,3}(?P<time>\d\d?:\d\d)(?::\d\d)?(?: ?[AaPp][Mm]\b)?(?![\d:]\d)[*_\])`:]{0,3}"
    r"\s*(?:[-–—|]\s+)?)?"
    r"(?:[*_]{0,2}(?P<label>[^\W\d_]{2,12})[*_]{0,2}(?: ?:[*_]{0,2}(?:\s+|$)|：))?"
)
_NOTHING = re.compile(r"(?i)\W*(?:\[ \])?(?:none|nothing|n/a|tbd|empty)?(?: yet| so far| today)?[\W_]*")
_PARTICULARS = r"(?i)\W*(?:session[ _](?:key|id)|source)\W*:\W*\S+$"
_CHECKBOX = re.compile(r"\[([ xX])\](?:\s+|$)")


class Entry(NamedTuple):
    """A list item or a paragraph. `text` is what follows its time and its kind."""

    block: Block
    text: str
    kind: str
    time: str = ""
    label: str = ""  # the word before a colon at its start, as written, whether or not it is a kind


def is_placeholder(text: str) -> bool:
    """Whether an item only holds a place, as an empty bullet or "(none yet)" does."""
    return len(text) < 24 and bool(_NOTHING.fullmatch(text.strip("_")))


def says_nothing(note: Document) -> bool:
    """Whether it has only headings, placeholders and the particulars that a host puts above a session."""
    return not any(
        block.kind == CODE
        or (block.kind == HTML and not note.lines[block.start].lstrip().startswith("<!--"))
        or (
            block.kind != HEADING
            and not is_placeholder(block.text)
            and not re.match(_PARTICULARS, block.text)
        )
        for block in note.blocks
    )


def note_title(day: date) -> str:
    return f"# Memory: {day}"


def is_statement(block: Block) -> bool:
    """Whether it is an outermost item or paragraph that says something."""
    return block.kind in (ITEM, PARAGRAPH) and not block.depth and not is_placeholder(block.text)


def items(blocks: Iterable[Block]) -> list[Block]:
    """The outermost list items that say something."""
    return [
        block for block in blocks if block.kind == ITEM and not block.depth and not is_placeholder(block.text)
    ]


def checkbox(text: str) -> tuple[bool | None, str]:
    """Whether an item's box is ticked, None if it has no box, and the text after it."""
    match = _CHECKBOX.match(text)
    return (match[1] != " ", text[match.end() :]) if match else (None, text)


def replaced_text(text: str) -> str | None:
    """The earlier entry that this one reverses or answers, if it ends in `(replaces: …)`."""
    _, found, rest = text.partition(REPLACES)
    return rest[:-1] if found and rest.endswith(")") else None


def expiry(text: str, near: date) -> date | None:
    """The day in an entry's `(until …)`."""
    match = re.search(r"(?i)\(until:? ([^()]{4,30})\)", text)
    days = [day for mention in find_dates(match[1]) for day in mention.readings(near)] if match else []
    return max(days, default=None)


def entries(document: Document, sections: Sections) -> Iterator[Entry]:
    """Everything that a file records. A line's own kind wins over that of its section."""
    section_kinds = kind_by_section(sections)
    inherited, level = EVENT, 0
    for block in document.blocks:
        if block.kind == HEADING:
            kind = section_kinds.get(name_key(block.text))
            if kind or block.level <= level:
                inherited, level = kind or EVENT, block.level if kind else 0
        elif block.kind in (ITEM, PARAGRAPH) and not is_placeholder(block.text):
            yield read_entry(block, inherited)


def read_entry(block: Block, inherited: str = EVENT) -> Entry:
    lead = _LEAD.match(block.text)
    assert lead  # every part of it is optional
    time, label = lead["time"] or "", lead["label"] or ""
    kind = KIND_BY_LABEL.get(label.lower())
    start = lead.end() if kind or not label else len(block.text[: lead.start("label")].rstrip("*_"))
    return Entry(block, block.text[start:], kind or inherited, time.zfill(5) if time else "", label)


def time_of(line: str) -> str:
    """The HH:MM of a line that is a timed entry, or else nothing."""
    return read_entry(Block(ITEM, 0, 1, line[2:])).time if line[:2] in ("- ", "* ", "+ ") else ""


@lru_cache(maxsize=4)
def kind_by_section(sections: Sections) -> dict[str, str]:
    """The kind of the entries under each heading of a note, by `name_key`."""
    named = {
        EVENT: sections.events,
        DECISION: sections.decisions_made,
        LESSON: sections.lessons,
        QUESTION: sections.questions,
    }
    return {name_key(name): kind for kind, names in named.items() for name in names}
