"""What a check returns, as types and in words. The types are public, and so are their fields."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from bookend_lint.core.reply import Data, Line, Stressed, Tone
from bookend_lint.lint.rules import all_rules, lost_text_rules
from bookend_lint.losses import UNCOMMITTED
from bookend_lint.text.wording import count
from bookend_lint.workspace import Severity

_MANY = 5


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


def folded(findings: Sequence[Finding]) -> list[Finding]:
    """Return the findings to show to a person: many of one rule and one commit as the first, with a count.

    Every credential is shown, since each must be replaced.
    """
    groups = defaultdict(list)
    for finding in findings:
        groups[finding.rule, finding.severity, finding.commit].append(finding)
    shown = []
    for finding in findings:
        group = groups[finding.rule, finding.severity, finding.commit]
        if len(group) < _MANY or all_rules()[finding.rule].finds_credentials:
            shown.append(finding)
        elif finding is group[0]:
            shown.append(_standing_for(group))
    return shown


def _standing_for(group: Sequence[Finding]) -> Finding:
    first, files = group[0], {finding.path for finding in group}
    where = "this file" if len(files) == 1 else count(len(files), "file")
    message = f"{first.message} (the first of {len(group):,} in {where})"
    if first.rule in lost_text_rules():
        cause = first.commit[:7] if first.commit else UNCOMMITTED
        hint = f"{first.hint} For all of the files, give `--cause {cause}` in place of the path."
    else:
        hint = f"{first.hint} `--select {first.rule}` lists each."
    return first._replace(message=message, hint=hint)


def describe(finding: Finding) -> str:
    """Return a finding on one line, without its hint."""
    # Commit hooks that older releases installed look for ": error secret: " in this line.
    return f"{finding.path}:{finding.line}: {finding.severity} {finding.rule}: {finding.message}"


def finding_lines(finding: Finding) -> list[Line]:
    """Return a finding and, below it, its hint."""
    tone = Tone.BAD if finding.severity == Severity.ERROR else Tone.WORRYING
    return [Stressed(describe(finding), f"{finding.severity} {finding.rule}", tone), f"  {finding.hint}"]


def summary(report: Report, command: str = "bookend check") -> str:
    """Return the line that sums up a report, which this `command` made."""
    totals = "No findings"
    if report.findings:
        errors = len(report.errors)
        totals = f"{count(errors, 'error')}, {count(len(report.findings) - errors, 'warning')}"

    details = f"preset {report.preset}"
    if report.accepted:
        details += f", {report.accepted:,} accepted in the baseline"

    restorable = lost_text_rules()
    fixable = sum(finding.fixable and finding.rule not in restorable for finding in report.findings)
    if fixable:
        return f"{totals} ({details}). `{command} --fix` fixes {fixable:,}."
    return f"{totals} ({details})."


def report_data(report: Report) -> Data:
    """Return the fields that a report has in JSON."""
    return {"preset": report.preset, "findings": report.findings, "skipped": report.skipped}
