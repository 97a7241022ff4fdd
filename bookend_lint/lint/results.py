"""What a check returns. These types are public, and so are their fields."""

from typing import NamedTuple

from bookend_lint.workspace.config import Severity


class Finding(NamedTuple):
    """`path` is relative to the workspace, and `commit` a full hash when a past commit caused it.

    A `fixable` one is fixed by a command: `restore` for lost text, and `check --fix` for the rest.
    """

    rule: str
    severity: str
    path: str
    line: int
    message: str
    hint: str
    fixable: bool = False
    commit: str | None = None


class Skipped(NamedTuple):
    """A rule that could not run, or not on everything."""

    rule: str
    reason: str


class Report(NamedTuple):
    """`accepted` counts the findings that the baseline hides."""

    preset: str
    findings: tuple[Finding, ...]
    skipped: tuple[Skipped, ...]
    accepted: int = 0

    @property
    def errors(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.severity == Severity.ERROR)
