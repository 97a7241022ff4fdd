r"""No entries are joined by the two signs `\n`.

`echo` without `-e` writes them in place of a line break, and so does a model that escapes twice. All the
entries on that line then read as one, so a task or a question among them is never briefed as such.

Bad:

    --- memory/2031-04-08.md
    # Memory: 2031-04-08

    - 10:00 Event: ordered the tank\n- 10:00 Todo: pay the plumber

Good:

    --- memory/2031-04-08.md
    # Memory: 2031-04-08

    - 10:00 Event: the script joins its rows with `\n- `
    - 10:00 Todo: pay the plumber
"""

import re
from collections.abc import Iterator

from bookend_lint.lint.rules.reading import CODE_SPAN
from bookend_lint.lint.rules.rule import Problem, file_rule
from bookend_lint.markdown import Document, Role
from bookend_lint.workspace import Severity, Workspace

# Right after some text, and right before an item or a heading that has some.
_BETWEEN_ENTRIES = r"(?<=[\w.!?:)。])\\n(?:-|#{1,6}) [\w\[*]"


@file_rule(Severity.WARNING, reads=(Role.STATE, Role.MEMORY, Role.NOTE, Role.TOPIC))
def check(document: Document, workspace: Workspace) -> Iterator[Problem]:
    if "\\n" not in document.text:
        return
    for row, line in document.prose():
        prose = re.sub(CODE_SPAN, "code", line)
        if "`" not in prose and re.search(_BETWEEN_ENTRIES, prose):
            message = "has `\\n` in place of a line break, so several entries read as one"
            yield Problem(row, message, "Start a new line at each `\\n`.")
