"""Each `bookend-ignore` comment excuses something.

`<!-- bookend-ignore RULE -->` excuses the next line, and `<!-- bookend-ignore-file RULE -->` the
file. One that is left over would hide the next real fault.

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
from bookend_lint.rules import all_rules
from bookend_lint.rules.rule import Problem, Scope, rule
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace.config import WARNING
from bookend_lint.workspace.excuses import Excuse


@rule(WARNING, scope=Scope.EXCUSE)
def check(excuse: Excuse) -> Iterator[Problem]:
    names = {name for known in all_rules().values() for name in (known.name, known.family)}
    if excuse.name in names:
        yield Problem(
            excuse.row, f"the comment for {excuse.name} excuses nothing", "Remove it.", key=excuse.name
        )
    else:
        hint = f"Did you mean {nearest(excuse.name, names)}? `bookend explain` lists the rules."
        yield Problem(
            excuse.row, f'the comment names no rule: "{excerpt(excuse.name)}"', hint, key=excuse.name
        )
