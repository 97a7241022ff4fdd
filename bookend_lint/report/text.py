"""For a person or an assistant: each finding with its hint, then one line that sums up."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from bookend_lint.engine.results import Finding, Report
from bookend_lint.engine.selection import LOSS_RULES
from bookend_lint.text.wording import count, printable, series

_COLOURS = {"error": "\x1b[1;31m", "warning": "\x1b[1;33m"}


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def render(report: Report, root: Path) -> str:
    colour = wants_colour()
    findings = (describe(finding, colour=colour) for finding in report.findings)
    return "\n".join([*findings, *skips(report), summary(report)])


def describe(finding: Finding, *, colour: bool = False) -> str:
    severity = f"{_COLOURS[finding.severity]}{finding.severity}\x1b[0m" if colour else finding.severity
    place = f"{printable(finding.path)}:{finding.line}"
    return f"{place}: {severity} {finding.rule}: {finding.message}\n  {finding.hint}"


def skips(report: Report) -> Iterator[str]:
    by_reason: dict[str, list[str]] = {}
    for skip in report.skipped:
        by_reason.setdefault(skip.reason, []).append(skip.rule)
    return (f"Skipped {series(rules)}: {reason}" for reason, rules in by_reason.items())


def summary(report: Report) -> str:
    errors = len(report.errors)
    totals = f"{count(errors, 'error')}, {count(len(report.findings) - errors, 'warning')}"
    accepted = f", {report.accepted:,} accepted in the baseline" if report.accepted else ""
    fixable = sum(finding.fixable and finding.rule not in LOSS_RULES for finding in report.findings)
    offer = f" `bookend check --fix` mends {fixable:,}." if fixable else ""
    return f"{totals if report.findings else 'No findings'} (preset {report.preset}{accepted}).{offer}"
