"""What a rule is, and what it yields."""

import sys
from collections.abc import Callable, Collection, Iterable, Sequence
from enum import Enum
from typing import Any, NamedTuple

from bookend_lint.workspace.document import Edit
from bookend_lint.workspace.layout import Role

EVERY_FILE = frozenset(Role) - {Role.OTHER}


class Fix(NamedTuple):
    """Edits to the problem's file, or a new path for it. It loses no fact and invents none."""

    edits: Sequence[Edit] = ()
    rename: str = ""


class Problem(NamedTuple):
    """The `message` says what is wrong on `row`, counted from 0, and the `hint` what to do."""

    row: int
    message: str
    hint: str
    path: str = ""  # a rule that reads one file leaves it out
    severity: str = ""  # where it is not the rule's
    lenient: bool = False  # a warning, whatever the config says
    fix: Fix | None = None
    commit: str | None = None
    key: str | None = None  # what a baseline knows it by, where that is not the text of its line


class Scope(Enum):
    """What a rule's function is called with."""

    # (Document, Workspace), once for each file that it reads. The result is cached, so it may depend on
    # the config and today's date, and for a dated file only on whether its day is past.
    FILE = "file"
    # (Subject), once. It raises CannotJudgeError to be listed as skipped.
    SUBJECT = "subject"
    # (Excuse), for each comment that excused nothing.
    EXCUSE = "excuse"


Check = Callable[..., Iterable[Problem]]


class Rule(NamedTuple):
    name: str
    family: str
    manual: str
    run: Check
    scope: Scope
    severity: str
    elsewhere: str
    reads: Collection[Role]
    follows: Collection[str]
    passing: bool

    @property
    def summary(self) -> str:
        return self.manual.partition("\n")[0]


def rule(
    severity: str,
    *,
    elsewhere: str = "",
    reads: Collection[Role] = (),
    scope: Scope = Scope.SUBJECT,
    follows: Collection[str] = (),
    passing: bool = False,
) -> Callable[[Callable[..., Any]], Rule]:
    """Declare a module's `check` function.

    `severity` holds under the `bookend` preset, and `elsewhere` under the others, if it differs.
    A problem may have a severity of its own, but none above `severity`.
    A rule that `reads` files has the file scope. It keeps quiet on a file where a rule that it
    `follows` found an error or a loss, since that is the cause. A `passing` rule's findings come and go with
    commits and days, so a comment that excuses it is never called unused.
    """

    def declare(check: Check) -> Rule:
        *_, family, module = check.__module__.split(".")
        return Rule(
            name=module.replace("_", "-"),
            family=family,
            manual=sys.modules[check.__module__].__doc__ or "",
            run=check,
            scope=Scope.FILE if reads else scope,
            severity=severity,
            elsewhere=elsewhere or severity,
            reads=frozenset(reads),
            follows=follows,
            passing=passing,
        )

    return declare
