"""A file holds nothing that a model reads and a person cannot see.

Unicode tag characters and bidirectional overrides can smuggle instructions in with pasted text.
Emoji sequences, flags and ordinary right-to-left text pass.

Bad:

    --- MEMORY.md (line 6)
    - Likes tea.<U+E0068><U+E0069>

Good:

    --- MEMORY.md (line 6)
    - Likes tea. 👩‍🌾
"""

from collections.abc import Iterator

from bookend_lint.lint.rules.rule import EVERY_FILE, Fix, Problem, file_rule
from bookend_lint.markdown import Document, Edit
from bookend_lint.text.encoding import without_hidden
from bookend_lint.text.wording import count
from bookend_lint.workspace import Severity, Workspace


@file_rule(Severity.ERROR, reads=EVERY_FILE, follows=["encoding"])
def check(document: Document, workspace: Workspace) -> Iterator[Problem]:
    if without_hidden(document.text) == document.text:
        return
    for row, line in enumerate(document.lines):
        shown = without_hidden(line)
        if shown != line:
            message = f"holds {count(len(line) - len(shown), 'hidden character')}"
            hint = "Run `bookend check --fix`, or type the line again."
            yield Problem(row, message, hint, fix=Fix([Edit(row, row + 1, [shown])]))
