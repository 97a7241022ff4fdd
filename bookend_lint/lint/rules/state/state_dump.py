"""The state says where things stand, not how they got there.

Three things belong in a daily note instead: a code block of over 15 lines, a pasted conversation, and a
history. A history is three headings, or six list items, that start with a past date.

Bad:

    --- state/current.md (ends with)
    user: is the pump on?
    assistant: yes
    user: and the fan?
    assistant: no

Good:

    --- state/current.md (ends with)
    - The pump is on and the fan is off.
"""

from collections.abc import Iterator
from datetime import date

from bookend_lint.facts import items
from bookend_lint.lint.rules.rule import Problem, file_rule
from bookend_lint.markdown import Block, BlockKind, Document, Role
from bookend_lint.text.dates import leading_date
from bookend_lint.text.transcripts import find_transcript
from bookend_lint.workspace import Severity, Workspace

_CODE_LINES = 15
_DATED_HEADINGS = 3
_DATED_ITEMS = 6
_HINT = "Move it to a daily note, and leave one line here that says what came of it."


@file_rule(Severity.WARNING, reads=[Role.STATE], follows=["encoding"])
def check(state: Document, workspace: Workspace) -> Iterator[Problem]:
    for block in state.blocks:
        code_lines = block.end - block.start - 2  # without the fences
        if block.kind == BlockKind.CODE and code_lines > _CODE_LINES:
            yield Problem(block.start, f"holds a code block of {code_lines} lines", _HINT)

    transcript = find_transcript(state.lines, state.folded)
    if transcript:
        row, turns = transcript
        yield Problem(row, f"holds a conversation of {turns} turns", _HINT)

    for blocks, too_many in ((state.headings, _DATED_HEADINGS), (items(state.blocks), _DATED_ITEMS)):
        dated = [block for block in blocks if _starts_in_the_past(block, workspace.clock.today)]
        if len(dated) >= too_many:
            yield Problem(
                dated[0].start, f"holds a history of {len(dated)} dated entries", _HINT, key="history"
            )
            break


def _starts_in_the_past(block: Block, today: date) -> bool:
    day = leading_date(block.text, today)
    return day is not None and day <= today
