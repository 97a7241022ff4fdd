"""No marker such as "rest unchanged" stands where entries were.

An assistant that rewrites a file may put one in place of what it did not type again, which is then gone. The
rule reads every protected file, and needs no git. A line that says only "Unchanged" is a status.

Bad:

    --- MEMORY.md (line 9)
    <!-- existing entries unchanged -->

Good:

    --- MEMORY.md (line 9)
    - The rest of the benches are unchanged since the frost.
"""

import shlex
from collections.abc import Iterator

from bookend_lint.lint.rules.reading import STILL_READ
from bookend_lint.lint.rules.rule import Problem, file_rule
from bookend_lint.losses import is_certain_marker, policy_for, possible_certain_markers
from bookend_lint.markdown import Document
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace import Severity, Workspace


@file_rule(Severity.WARNING, reads=STILL_READ, follows=["encoding"])
def check(document: Document, workspace: Workspace) -> Iterator[Problem]:
    if not policy_for(document.file):
        return
    for row, line in document.prose_at(possible_certain_markers(document.folded)):
        if is_certain_marker(line):
            command = f"bookend restore --all {shlex.quote(document.path)}"
            hint = f"Bring them back with `{command}`, and delete the marker."
            yield Problem(row, f'"{excerpt(line)}" stands in place of entries', hint)
