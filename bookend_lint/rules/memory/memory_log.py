"""MEMORY.md is curated, not logged to.

Dated sections belong in the notes and open checkboxes in the state. The scores and candidates of a
promotion pipeline are no memory at all. What OpenClaw promotes under its own headings is accepted.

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

from bookend_lint.rules.rule import Problem, rule
from bookend_lint.text.dates import leading_date
from bookend_lint.text.wording import count
from bookend_lint.workspace.blocks import ITEM
from bookend_lint.workspace.config import WARNING
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.entries import checkbox
from bookend_lint.workspace.layout import Role
from bookend_lint.workspace.workspace import Workspace

_RESIDUE = r"\bCandidate: |confidence[:=] ?[01]\.\d|\[score=[01]\.\d|status: staged|recalls[:=] ?\d"
_OPENCLAWS_MARK = "<!-- openclaw-memory-"


@rule(WARNING, reads=[Role.MEMORY])
def check(memory: Document, workspace: Workspace) -> Iterator[Problem]:
    dated = [heading for heading in memory.headings if leading_date(heading.text, workspace.clock.today)]
    # One "2031-04-08 outage" is a lesson with a date. A bare date, or several, is a log.
    if len(dated) > 1 or any(not re.search(r"[^\W\d]", heading.text) for heading in dated):
        hint = "Move each to that day's note, and keep here only what will still matter in a month."
        yield Problem(dated[0].start, f"has {count(len(dated), 'dated log section')}", hint, key="sections")
    if boxes := [block for block in memory.blocks if block.kind == ITEM and checkbox(block.text)[0] is False]:
        hint = f"Move open tasks to {workspace.config.paths.state}."
        yield Problem(
            boxes[0].start, f"has {count(len(boxes), 'open checkbox', 'open checkboxes')}", hint, key="boxes"
        )
    residue = [
        row
        for row, line in memory.prose()
        if re.search(_RESIDUE, line)
        and ("Candidate: " in line or _OPENCLAWS_MARK not in memory.lines[row - 1])
    ]
    if residue:
        hint = "Write what is worth keeping as a plain entry, and delete the rest."
        yield Problem(
            residue[0],
            f"has {count(len(residue), 'line')} of a promotion pipeline's residue",
            hint,
            key="residue",
        )
