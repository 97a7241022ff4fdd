"""A note is small enough to be read back: `limits.note_bytes` (50 kB).

Bad:

    --- memory/2031-04-09.md (ends with)
    - The pump log shows a pressure drop.  <1500 times>

Good:

    --- memory/2031-04-09.md (ends with)
    - 14:40 Event: the pump log shows 1,500 pressure drops
"""

from collections.abc import Iterator

from bookend_lint.rules.rule import Problem, rule
from bookend_lint.workspace.config import WARNING
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.layout import Role
from bookend_lint.workspace.workspace import Workspace


@rule(WARNING, reads=[Role.NOTE], follows=["encoding"])
def check(note: Document, workspace: Workspace) -> Iterator[Problem]:
    limit = workspace.config.limits.note_bytes
    # Measured as UTF-8 with plain line ends, which is never more than twice what is on disk.
    if (
        len(note.data) * 2 > limit
        and (size := len("\n".join(note.lines).encode(errors="replace")) + 1) > limit
    ):
        hint = "Move logs and long output to a topic file beside the notes, and keep one line for each fact."
        yield Problem(0, f"has {size:,} bytes; the limit is {limit:,}", hint, key="")
