"""The state says where things stand, not how they got there.

A code block of over 15 lines, a pasted conversation, or a history (three headings, or six items,
that start with a past date) belongs in a note.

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

from bookend_lint.rules.rule import Problem, rule
from bookend_lint.text.dates import leading_date
from bookend_lint.text.transcripts import find_transcript
from bookend_lint.workspace.blocks import CODE
from bookend_lint.workspace.config import WARNING
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.entries import items
from bookend_lint.workspace.layout import Role
from bookend_lint.workspace.workspace import Workspace

CODE_LINES, DATED_HEADINGS, DATED_ITEMS = 15, 3, 6
_HINT = "Move it to a daily note, and leave one line here that says what came of it."


@rule(WARNING, reads=[Role.STATE], follows=["encoding"])
def check(state: Document, workspace: Workspace) -> Iterator[Problem]:
    for block in state.blocks:
        if block.kind == CODE and (length := block.end - block.start - 2) > CODE_LINES:
            yield Problem(block.start, f"holds a code block of {length} lines", _HINT)
    if transcript := find_transcript(state.lines, state.folded):
        yield Problem(transcript[0], f"holds a conversation of {transcript[1]} turns", _HINT)
    today = workspace.clock.today
    for blocks, enough in ((state.headings, DATED_HEADINGS), (items(state.blocks), DATED_ITEMS)):
        past = [block for block in blocks if (day := leading_date(block.text, today)) and day <= today]
        if len(past) >= enough:
            yield Problem(
                past[0].start, f"holds a history of {len(past)} dated entries", _HINT, key="history"
            )
            break
