"""MEMORY.md holds lasting facts, and is not used as a log.

Dated sections belong in the daily notes, and open checkboxes in the state. Working data that a tool left,
such as "Candidate:" or "confidence: 0.8", is reported too, except under OpenClaw's own headings.

Bad:

    --- MEMORY.md (ends with)
    ## 2031-04-08

    - [ ] Call the plumber

Good:

    --- MEMORY.md (ends with)
    - Rainwater first, because the mains are metered (2031-04-08).
"""

import re
from collections.abc import Iterator

from bookend_lint.facts import read_text
from bookend_lint.lint.rules.rule import Problem, file_rule
from bookend_lint.markdown import BlockKind, Document, Role
from bookend_lint.text.dates import leading_date
from bookend_lint.text.wording import count
from bookend_lint.workspace import Severity, Workspace

_CANDIDATE = "Candidate: "
_PIPELINE_FIELDS = (
    rf"\b{_CANDIDATE}",
    r"confidence[:=] ?[01]\.\d",
    r"\[score=[01]\.\d",
    r"status: staged",
    r"recalls[:=] ?\d",
)
_PIPELINE_OUTPUT = "|".join(_PIPELINE_FIELDS)
_OPENCLAWS_MARK = "<!-- openclaw-memory-"
_LETTER = r"[^\W\d]"


@file_rule(Severity.WARNING, reads=[Role.MEMORY])
def check(memory: Document, workspace: Workspace) -> Iterator[Problem]:
    yield from _dated_sections(memory, workspace)
    yield from _open_checkboxes(memory, workspace)
    yield from _pipeline_output(memory)


def _dated_sections(memory: Document, workspace: Workspace) -> Iterator[Problem]:
    dated = [heading for heading in memory.headings if leading_date(heading.text, workspace.clock.today)]
    # One "2031-04-08 outage" is a lesson with a date. A bare date, or several, is a log.
    if len(dated) > 1 or (dated and not re.search(_LETTER, dated[0].text)):
        hint = "Move each to that day's note, and keep here only what will still matter in a month."
        yield Problem(dated[0].start, f"has {count(len(dated), 'dated log section')}", hint, key="sections")


def _open_checkboxes(memory: Document, workspace: Workspace) -> Iterator[Problem]:
    items = [block for block in memory.blocks if block.kind == BlockKind.ITEM]
    rows = [item.start for item in items if read_text(item.text).done is False]
    if rows:
        message = f"has {count(len(rows), 'open checkbox', 'open checkboxes')}"
        yield Problem(rows[0], message, f"Move open tasks to {workspace.config.paths.state}.", key="boxes")


def _pipeline_output(memory: Document) -> Iterator[Problem]:
    rows = []
    for row, line in memory.prose():
        is_promoted = row > 0 and _OPENCLAWS_MARK in memory.lines[row - 1] and _CANDIDATE not in line
        if re.search(_PIPELINE_OUTPUT, line) and not is_promoted:
            rows.append(row)
    if rows:
        message = f"has {count(len(rows), 'line')} left over from a promotion pipeline"
        hint = "Write what is worth keeping as a plain entry, and delete the rest."
        yield Problem(rows[0], message, hint, key="residue")
