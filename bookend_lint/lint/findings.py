"""What a check returns, as types and in words. The types are public, and so are their fields."""

from collections import defaultdict
from typing import NamedTuple

from bookend_lint.core.reply import Data, Line, Stressed, Tone
from bookend_lint.lint.rules import lost_text_rules
from bookend_lint.text.wording import count, series
from bookend_lint.workspace import Severity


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


def describe(finding: Finding) -> str:
    """Return a finding on one line, without its hint."""
    # Commit hooks that older releases installed look for ": error secret: " in this line.
    return f"{finding.path}:{finding.line}: {finding.severity} {finding.rule}: {finding.message}"


def finding_lines(finding: Finding) -> list[Line]:
    """Return a finding and, below it, its hint."""
    tone = Tone.BAD if finding.severity == Severity.ERROR else Tone.WORRYING
    return [Stressed(describe(finding), f"{finding.severity} {finding.rule}", tone), f"  {finding.hint}"]


def summary(report: Report, *, recursive: bool = False) -> str:
    """Return the line that sums a report up."""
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
        command = "bookend check --recursive" if recursive else "bookend check"
        return f"{totals} ({details}). `{command} --fix` fixes {fixable:,}."
    return f"{totals} ({details})."


def report_lines(report: Report, *, recursive: bool = False) -> list[Line]:
    """Return every finding with its hint, then the rules that were skipped, then the summary."""
    lines: list[Line] = []
    for finding in report.findings:
        lines += finding_lines(finding)

    rules_by_reason = defaultdict(list)
    for skipped in report.skipped:
        rules_by_reason[skipped.reason].append(skipped.rule)
    for reason, rules in rules_by_reason.items():
        lines.append(f"Skipped {series(rules)}: {reason}")

    lines.append(summary(report, recursive=recursive))
    return lines


def report_data(report: Report) -> Data:
    """Return the fields that a report has in JSON."""
    return {"preset": report.preset, "findings": report.findings, "skipped": report.skipped}
