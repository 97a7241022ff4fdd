"""Each `bookend-ignore` comment suppresses a finding.

`<!-- bookend-ignore RULE -->` turns a rule off for the next line, and `<!-- bookend-ignore-file RULE -->` for
the whole file. One that is no longer needed would hide the next real fault.

Bad:

    --- MEMORY.md (ends with)
    <!-- bookend-ignore memory-rationale -->
    - Water at dawn, because less evaporates.

Good:

    --- MEMORY.md (ends with)
    <!-- bookend-ignore memory-rationale -->
    - Water at dawn.
"""

from collections.abc import Iterator

from bookend_lint.core.errors import nearest
from bookend_lint.lint.rules import known_names
from bookend_lint.lint.rules.rule import Problem, suppression_rule
from bookend_lint.lint.rules.suppressions import Suppression
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace import Severity


@suppression_rule(Severity.WARNING)
def check(suppression: Suppression) -> Iterator[Problem]:
    name = suppression.name
    if name in known_names():
        message = f"the comment for {name} suppresses nothing"
        hint = "Remove it."
    else:
        message = f'the comment names an unknown rule: "{excerpt(name)}"'
        hint = f"Did you mean {nearest(name, known_names())}? `bookend explain` lists the rules."
    yield Problem(suppression.row, message, hint, key=name)
