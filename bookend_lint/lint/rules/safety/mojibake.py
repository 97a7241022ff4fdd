"""No text was decoded with the wrong code page and then saved.

Windows PowerShell does that when it rewrites a file, and a search then no longer finds the words. The rule
uses ftfy, and covers the Western and Cyrillic code pages of Windows, DOS and old Macs. Code passes, and so do
the old words in `(replaces: …)`.

Bad:

    --- memory/2031-04-09.md (ends with)
    - 14:40 Event: the cafÃ© reopened

Good:

    --- memory/2031-04-09.md (ends with)
    - 14:40 Event: the café in São Paulo reopened
"""

import re
from collections.abc import Iterator

from bookend_lint.lint.rules.reading import STILL_READ, statement
from bookend_lint.lint.rules.rule import Problem, file_rule
from bookend_lint.markdown import Document
from bookend_lint.text.credentials import mask
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace import Severity, Workspace

# A garbled character becomes at least two. Most text has no such pair, and is spared ftfy's slow import.
_TWO_FOREIGN_BYTES = "[\x80-\u25ff]{2}"
_LONGEST = 20_000  # characters of one line; no entry that a command writes is longer


@file_rule(Severity.WARNING, reads=STILL_READ, follows=["encoding"])
def check(document: Document, workspace: Workspace) -> Iterator[Problem]:
    if document.text.isascii():
        return
    for row, line in document.prose():
        meant = not line.isascii() and find_garbled(statement(line))
        if meant:
            message = f'was decoded with the wrong code page; it probably said "{excerpt(meant)}"'
            hint = "Correct the line, and make the program that wrote it read and write UTF-8."
            yield Problem(row, message, hint)


def find_garbled(line: str) -> str | None:
    """Return what a garbled line said, from the first garbled word on. None if it is not garbled."""
    if not re.search(_TWO_FOREIGN_BYTES, line):
        return None
    import ftfy

    words = mask(line[:_LONGEST]).split(" ")  # masked first, since a label may be cut off below
    meant = ftfy.fix_encoding(" ".join(words)).split(" ")
    for position, (word, fixed) in enumerate(zip(words, meant, strict=False)):
        if word != fixed:
            return " ".join(meant[position:])
    return None
