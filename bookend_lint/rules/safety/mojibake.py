"""No text was decoded with the wrong code page and then saved.

Windows PowerShell does that when it reads a file and writes it back. The result is valid UTF-8, but a
search no longer finds the words, and each further round makes it worse.

The rule uses the ftfy library, and covers the Western and Cyrillic code pages of Windows, DOS and old
Macs. Code passes, and so do the old words in `(replaces: …)`.

Bad:

    --- memory/2031-04-09.md (ends with)
    - 14:40 Event: the cafÃ© reopened

Good:

    --- memory/2031-04-09.md (ends with)
    - 14:40 Event: the café in São Paulo reopened
"""

from collections.abc import Iterator

from bookend_lint.markdown.document import Document
from bookend_lint.rules.rule import Problem, file_rule
from bookend_lint.rules.statements import STILL_READ, statement
from bookend_lint.text.mojibake import could_be_garbled, find_garbled
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace.config import Severity
from bookend_lint.workspace.workspace import Workspace


@file_rule(Severity.WARNING, reads=STILL_READ, follows=["encoding"])
def check(document: Document, workspace: Workspace) -> Iterator[Problem]:
    if not could_be_garbled(document.text):
        return
    for row, line in document.prose():
        meant = could_be_garbled(line) and find_garbled(statement(line))
        if meant:
            message = f'was decoded with the wrong code page; it probably said "{excerpt(meant)}"'
            hint = "Correct the line, and make the program that wrote it read and write UTF-8."
            yield Problem(row, message, hint)
