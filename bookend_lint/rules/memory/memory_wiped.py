"""One change does not take half of MEMORY.md's entries with it.

It only warns, because pruning is what the size limit asks for; entries that moved to another file
are not counted, nor is the loss of one or two. It also reports a line that Bookend wrote to
MEMORY.md or the state and that vanished before any commit held it.

Bad:

    --- MEMORY.md
    # Long-Term Memory

    - Likes tea.

Good:

    --- MEMORY.md (line 5)
    - Wants metric units and a chart for any comparison.
"""

from collections.abc import Iterator

from bookend_lint.rules import lost_text
from bookend_lint.rules.rule import Problem, rule
from bookend_lint.workspace.config import WARNING
from bookend_lint.workspace.layout import Role
from bookend_lint.workspace.subject import Subject


@rule(WARNING, follows=["memory-missing", "state-missing"], passing=True)
def check(subject: Subject) -> Iterator[Problem]:
    for loss in lost_text.losses(subject, *(set(Role) - {Role.NOTE})):
        yield lost_text.problem(subject, loss)
    lost_text.require_history(subject)
