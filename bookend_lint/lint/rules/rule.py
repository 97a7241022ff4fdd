"""What a rule is, what it yields, and the three decorators that declare one."""

import sys
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, NamedTuple

from bookend_lint.history import Subject
from bookend_lint.lint.rules.suppressions import Suppression
from bookend_lint.markdown import Document, Edit, Role
from bookend_lint.text.words import words
from bookend_lint.workspace import Severity, Workspace

EVERY_FILE = frozenset(Role) - {Role.OTHER}


class Fix(NamedTuple):
    """A change to the problem's file that loses no fact and invents none."""

    edits: Sequence[Edit] = ()
    rename: str | None = None  # the file's new path


class Problem(NamedTuple):
    """The `message` says what is wrong on `row`, counted from 0, and the `hint` says what to do."""

    row: int
    message: str
    hint: str
    path: str = ""  # a file rule leaves it out
    severity: Severity | None = None  # if it is not the rule's default; never above the rule's `severity`
    lenient: bool = False  # a warning, whatever the config says
    fix: Fix | None = None
    commit: str | None = None  # the past commit that caused it
    key: str | None = None  # what identifies it in the baseline; by default, the words of its line


def line_key(line: str) -> str:
    """Return the default key of a problem on this line. Baselines store its hash, so it must not change."""
    return " ".join(words(line))


FileCheck = Callable[[Document, Workspace], Iterable[Problem]]
SubjectCheck = Callable[[Subject], Iterable[Problem]]
SuppressionCheck = Callable[[Suppression], Iterable[Problem]]


class Rule(NamedTuple):
    """A rule's functions, and the traits by which the engine treats it. The engine knows no rule's name."""

    name: str
    family: str
    manual: str
    severity: Severity  # under a strict preset
    elsewhere: Severity  # under the other presets
    # The rules whose findings cause this one's. It stays quiet on a file where they found an error or a loss.
    follows: Collection[str] = ()

    check_file: FileCheck | None = None
    reads: Collection[Role] = ()
    check_subject: SubjectCheck | None = None
    check_suppression: SuppressionCheck | None = None

    # Its findings come and go with commits and days. So they have no fix, and no suppression is unused.
    transient: bool = False
    # It refuses a commit that leaves the file alone, because leaving it alone is the fault.
    blocks_any_commit: bool = False
    # `audit` runs it, and `restore` fixes what it finds.
    finds_lost_text: bool = False
    # It fails even an unattended check, which lists it as skipped for any file that could not be read.
    finds_credentials: bool = False
    # It is listed as skipped for a folder, pipe or bad link that is in a file's place.
    finds_unreadable_text: bool = False

    @property
    def summary(self) -> str:
        return self.manual.partition("\n")[0]

    @property
    def description(self) -> str:
        """The manual without its examples, on one line."""
        prose, _, _ = self.manual.partition("\nBad:\n")
        return " ".join(prose.split())

    @property
    def names(self) -> tuple[str, str]:
        """The two names by which an option, the config or a comment can refer to it."""
        return self.name, self.family


def file_rule(severity: Severity, *, reads: Collection[Role], **traits: Any) -> Callable[[FileCheck], Rule]:
    """Declare a rule that is called once for each file whose role it `reads`. `traits` are fields of Rule.

    Its result is cached. So besides the file it may depend only on the config, the erasures and today's date,
    and for a dated file only on whether that day is past. Whatever needs more goes in `check_subject`.
    """
    return lambda check: _rule_in(check.__module__, severity, check_file=check, reads=reads, **traits)


def subject_rule(severity: Severity, **traits: Any) -> Callable[[SubjectCheck], Rule]:
    """Declare a rule that needs git or several files. It raises CannotJudgeError to be listed as skipped.

    If it judges single lines, `reads` names their files' roles, and a command that writes one runs it.
    """
    return lambda check: _rule_in(check.__module__, severity, check_subject=check, **traits)


def suppression_rule(severity: Severity) -> Callable[[SuppressionCheck], Rule]:
    """Declare a rule that is called for each `bookend-ignore` comment that suppressed nothing."""
    return lambda check: _rule_in(check.__module__, severity, check_suppression=check)


def _rule_in(module: str, severity: Severity, elsewhere: Severity | None = None, **traits: Any) -> Rule:
    """Start a rule. Its file gives its name, its folder its family, and the file's docstring its manual."""
    *_, family, name = module.replace("_", "-").split(".")
    manual = sys.modules[module].__doc__ or ""
    return Rule(name, family, manual, severity, elsewhere or severity, **traits)
