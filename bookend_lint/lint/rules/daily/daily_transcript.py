"""A daily note holds no pasted conversation.

The next session may take an old request for a new one and carry it out again. A file with more than a
date in its name passes, because that is where some assistants save whole sessions.

Bad:

    --- memory/2031-04-09.md (ends with)
    user: order ten probes
    assistant: ordered
    user: cancel the hose
    assistant: cancelled

Good:

    --- memory/2031-04-09.md (ends with)
    - 14:40 Event: ordered ten probes and cancelled the hose
"""

from collections.abc import Iterator

from bookend_lint.lint.rules.rule import Problem, file_rule
from bookend_lint.markdown import Document, Role
from bookend_lint.text.transcripts import find_transcript
from bookend_lint.workspace import Severity, Workspace


@file_rule(Severity.WARNING, reads=[Role.NOTE])
def check(note: Document, workspace: Workspace) -> Iterator[Problem]:
    transcript = note.file.date_only and find_transcript(note.lines, note.folded)
    if transcript:
        row, turns = transcript
        hint = f"Move it to a file such as {note.file.day}-conversation.md, and note here what came of it."
        yield Problem(row, f"holds a conversation of {turns:,} turns", hint, key="")
