"""A daily note's entries can be read.

An entry is a list item, `- 09:40 Decision: …`, or one under Events, Decisions Made, Lessons Learned
or Open Questions. With a misspelt kind or section, a decision would miss the next briefing.

Bad:

    --- memory/2031-04-09.md (ends with)
    - 14:40 Desicion: water at dawn, because less evaporates

Good:

    --- memory/2031-04-09.md (ends with)
    - 14:40 Decision: water at dawn, because less evaporates
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from bookend_lint.rules.rule import Fix, Problem, rule
from bookend_lint.text.words import is_misspelling, name_key
from bookend_lint.workspace.blocks import Block
from bookend_lint.workspace.config import OFF, WARNING, Sections
from bookend_lint.workspace.document import Document, Edit
from bookend_lint.workspace.entries import (
    KIND_BY_LABEL,
    KINDS,
    Entry,
    items,
    kind_by_section,
    read_entry,
    says_nothing,
)
from bookend_lint.workspace.layout import Role
from bookend_lint.workspace.workspace import Workspace

# Only an item that starts with a time or a word and a colon, and not in the usual way, can be at fault.
_USUAL = re.compile(r"(?:(?:[01]\d|2[0-3]):[0-5]\d )?(?:(?:Event|Decision|Lesson|Question): |[A-Za-z]+ [^:])")


@rule(WARNING, elsewhere=OFF, reads=[Role.NOTE], follows=["encoding", "conflict-marker", "daily-overwritten"])
def check(note: Document, workspace: Workspace) -> Iterator[Problem]:
    if not note.file.date_only:
        return
    listed = items(note.blocks)
    is_past = bool(note.file.day and note.file.day < workspace.clock.today)
    if not listed and not (is_past and says_nothing(note)):
        hint = "Write each fact as a list item, such as `- 09:40 Event: …`, or use `bookend note`."
        yield Problem(0, "has no entry that can be read", hint, key="")
    for item in listed:
        if not _USUAL.match(item.text):
            yield from _entry_problems(note, read_entry(item))
    names = workspace.config.sections
    for heading in note.headings:
        if heading.level > 1 and (meant := _section_meant(heading.text, names)):
            yield _misspelt(note, heading, "section", heading.text, meant)


def _entry_problems(note: Document, entry: Entry) -> Iterator[Problem]:
    label = entry.label.lower()
    # With no kind after it, "50:50" is a ratio.
    if entry.time and (entry.time > "24:00" or entry.time[3:] > "59") and (label or entry.time < "30"):
        yield Problem(
            entry.block.start,
            f"{entry.time} is no time of day",
            "Write the time as HH:MM, from 00:00 to 23:59.",
        )
    if label and label not in KIND_BY_LABEL:
        for kind in KINDS:
            if len(kind) > 4 and is_misspelling(label, kind):
                yield _misspelt(note, entry.block, "kind", entry.label, kind.capitalize())


@lru_cache(maxsize=1024)
def _section_meant(heading: str, names: Sections) -> str | None:
    key = name_key(heading)
    if (
        key in kind_by_section(names)
        or f"{key}s" in kind_by_section(names)
        or not heading.replace(" ", "").isalpha()
    ):
        return None
    known = (*names.events, *names.decisions_made, *names.lessons, *names.questions)
    return next((name for name in known if is_misspelling(key, name_key(name))), None)


def _misspelt(note: Document, block: Block, what: str, written: str, meant: str) -> Problem:
    line = note.lines[block.start]
    fix = (
        Fix([Edit(block.start, block.start + 1, [line.replace(written, meant, 1)])])
        if written in line
        else None
    )
    return Problem(block.start, f'the {what} "{written}" looks misspelt', f'Write "{meant}".', fix=fix)
