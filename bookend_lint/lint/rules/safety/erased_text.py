"""Text that was erased has not come back, as it does with a merge, a stash or an old copy of a file.

The same words are new if a command writes them, or if they are an entry of a later day's note.

Bad:

    --- state/current.md (erased)
    The north vent sticks in frost.
    --- MEMORY.md (line 6)
    - The north vent sticks in frost.

Good:

    --- state/current.md (erased)
    The north vent sticks in frost.
    --- MEMORY.md (line 6)
    - The north vent was repaired.
"""

from collections.abc import Iterator
from datetime import date

from bookend_lint.facts import Form, Kind, read_facts, without_lead
from bookend_lint.lint.rules.rule import Problem, file_rule
from bookend_lint.losses import erased_mark, erasures
from bookend_lint.markdown import Document, MemoryFile, Role
from bookend_lint.workspace import Severity, Workspace

_HINT = (
    "Run `bookend forget --erase WORDS` again. If it is meant to be here, say it anew with `bookend note`."
)


@file_rule(Severity.WARNING, reads=[role for role in Role if MemoryFile("", role).holds_facts])
def check(document: Document, workspace: Workspace) -> Iterator[Problem]:
    erased_on = erasures(workspace)
    for fact in read_facts(document, workspace) if erased_on else ():
        is_of_its_day = fact.is_logged and fact.kind is not Kind.FORMERLY
        written = fact.day if fact.day and is_of_its_day else date.min
        said_on = dict.fromkeys((fact.says, without_lead(fact.says)), written)
        if fact.retires:
            said_on[fact.retires.says] = date.min  # what is quoted is not said anew
        for text, day in said_on.items():
            erased = erased_on.get(erased_mark(text))
            if erased and day <= erased and fact.form is Form.ENTRY:
                yield Problem(fact.row, f"has text that was erased on {erased}", _HINT)
                break
