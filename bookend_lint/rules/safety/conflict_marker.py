"""No merge conflict is left in a file. Markers inside a code block are an example, and pass.

Bad:

    --- MEMORY.md (ends with)
    <<<<<<< HEAD
    - Water at dawn, because less evaporates.
    =======
    - Water at dusk, because power is cheap.
    >>>>>>> laptop

Good:

    --- MEMORY.md (ends with)
    - Water at dawn, because less evaporates.
"""

import re
from collections.abc import Iterator

from bookend_lint.rules.rule import EVERY_FILE, Problem, rule
from bookend_lint.workspace.config import ERROR
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.workspace import Workspace


@rule(ERROR, reads=EVERY_FILE)
def check(document: Document, workspace: Workspace) -> Iterator[Problem]:
    if "<<<<<<<" not in document.text and ">>>>>>>" not in document.text:
        return
    is_open = False
    for row, line in document.prose():
        if marker := re.match(r"<{7}(?: |$)|>{7} ", line):
            opens = marker[0][0] == "<"
            if opens or not is_open:
                hint = "Keep what is true of both sides, and delete the <<<<<<<, ======= and >>>>>>> lines."
                yield Problem(row, "a merge conflict was left unresolved", hint)
            is_open = opens
