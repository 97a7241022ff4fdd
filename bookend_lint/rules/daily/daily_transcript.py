"""A daily note holds no pasted conversation.

The next session may take an old request for a new one and carry it out again. Hosts' own session
dumps have more than a date in their names, and are left alone.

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

from bookend_lint.rules.rule import Problem, rule
from bookend_lint.text.transcripts import find_transcript
from bookend_lint.workspace.config import WARNING
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.layout import Role
from bookend_lint.workspace.workspace import Workspace


@rule(WARNING, reads=[Role.NOTE])
def check(note: Document, workspace: Workspace) -> Iterator[Problem]:
    if note.file.date_only and (found := find_transcript(note.lines, note.folded)):
        hint = f"Move it to a file such as {note.file.day}-conversation.md, and note here what came of it."
        yield Problem(found[0], f"holds a conversation of {found[1]:,} turns", hint, key="")
