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

from bookend_lint.facts import KIND_BY_LABEL, KINDS, is_statement, read_text, says_nothing
from bookend_lint.lint.rules.rule import Fix, Problem, file_rule
from bookend_lint.markdown import Block, BlockKind, Document, Edit, Role
from bookend_lint.text.words import is_misspelling, name_key
from bookend_lint.workspace import Sections, Severity, Workspace

# A quick test for the items that cannot be wrong: a valid time, then a usual kind or plain words.
_VALID_TIME = r"(?:[01]\d|2[0-3]):[0-5]\d"
_USUAL_START = re.compile(rf"(?:{_VALID_TIME} )?(?:(?:Event|Decision|Lesson|Question): |[A-Za-z]+ [^:])")
_SHORTEST_CORRECTED_KIND = 5  # letters; too many real words are one letter away from "wrap"


@file_rule(
    Severity.WARNING,
    elsewhere=Severity.OFF,
    reads=[Role.NOTE],
    follows=["encoding", "conflict-marker", "daily-overwritten"],
)
def check(note: Document, workspace: Workspace) -> Iterator[Problem]:
    if not note.file.date_only:
        return
    listed = [block for block in note.blocks if block.kind == BlockKind.ITEM]
    is_past = note.file.day is not None and note.file.day < workspace.clock.today
    # An empty note of the past is for daily-empty.
    if not any(map(is_statement, listed)) and not (is_past and says_nothing(note)):
        hint = "Write each fact as a list item, such as `- 09:40 Event: …`, or use `bookend note`."
        yield Problem(0, "has no entry that can be read", hint, key="")

    for item in listed:
        if not _USUAL_START.match(item.text) and is_statement(item):
            yield from _entry_problems(note, item)

    for heading in note.headings:
        meant = _section_meant(heading.text, workspace.config.sections) if heading.level > 1 else None
        if meant:
            yield _misspelt(note, heading, "section", heading.text, meant)


def _entry_problems(note: Document, item: Block) -> Iterator[Problem]:
    entry = read_text(item.text)
    if entry.done is not None:
        return  # a task starts with whatever it likes
    label = entry.label.lower()
    if entry.time and _is_impossible_time(entry.time, has_label=bool(label)):
        hint = "Write the time as HH:MM, from 00:00 to 23:59."
        yield Problem(item.start, f"{entry.time} is not a time of day", hint)
    if label and label not in KIND_BY_LABEL:
        for kind in KINDS:
            if len(kind) >= _SHORTEST_CORRECTED_KIND and is_misspelling(label, kind):
                yield _misspelt(note, item, "kind", entry.label, kind.capitalize())


def _is_impossible_time(time: str, *, has_label: bool) -> bool:
    hours, minutes = map(int, time.split(":"))
    if hours >= 30 and not has_label:
        return False  # "50:50" is a ratio
    return minutes > 59 or (hours, minutes) > (24, 0)


@lru_cache(maxsize=1024)
def _section_meant(heading: str, sections: Sections) -> str | None:
    """Return the name of the section that this heading is a typo for, if any."""
    names = (*sections.events, *sections.decisions_made, *sections.lessons, *sections.questions)
    known = {name_key(name) for name in names}
    key = name_key(heading)
    if key in known or f"{key}s" in known or not heading.replace(" ", "").isalpha():
        return None
    return next((name for name in names if is_misspelling(key, name_key(name))), None)


def _misspelt(note: Document, block: Block, what: str, written: str, meant: str) -> Problem:
    line = note.lines[block.start]
    edit = Edit(block.start, block.start + 1, [line.replace(written, meant, 1)])
    fix = Fix([edit]) if written in line else None
    return Problem(block.start, f'the {what} "{written}" looks misspelt', f'Write "{meant}".', fix=fix)
