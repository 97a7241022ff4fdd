"""Holding `bookend-ignore` comments against the findings."""

from collections.abc import Sequence
from typing import NamedTuple

from bookend_lint.lint.raw import RawFinding, raw_finding
from bookend_lint.lint.rules import all_rules
from bookend_lint.lint.rules.rule import Rule
from bookend_lint.lint.rules.suppressions import Suppression
from bookend_lint.lint.running import RunResult


class _Target(NamedTuple):
    """What a comment can cover: a rule or family, on one row of a file or (None) on all of them."""

    path: str
    name: str
    row: int | None


def without_suppressed(result: RunResult) -> list[RawFinding]:
    """Return the findings that no comment covers."""
    covered = set()
    for path, suppressions in result.suppressions.items():
        for suppression in suppressions:
            covered.update(_covered_by(suppression, path))
    return [finding for finding in result.findings if covered.isdisjoint(_ways_to_cover(finding))]


def unused_suppressions(result: RunResult, ran: Sequence[Rule]) -> list[RawFinding]:
    """Run the suppression rules on each comment that covers no finding."""
    used = set()
    for finding in result.findings:
        used.update(_ways_to_cover(finding))
    undecided = _names_that_may_be_needed(result, ran)

    findings = []
    for path, suppressions in result.suppressions.items():
        for suppression in suppressions:
            if suppression.name not in undecided and used.isdisjoint(_covered_by(suppression, path)):
                findings += _report_unused(suppression, path, ran)
    return findings


def _covered_by(suppression: Suppression, path: str) -> list[_Target]:
    return [_Target(path, name, row) for name, row in suppression.places]


def _ways_to_cover(finding: RawFinding) -> list[_Target]:
    path, row = finding.problem.path, finding.problem.row
    targets = []
    for name in all_rules()[finding.rule].names:
        targets += [_Target(path, name, row), _Target(path, name, None)]
    return targets


def _names_that_may_be_needed(result: RunResult, ran: Sequence[Rule]) -> set[str]:
    """Return the rules, with their families, whose silence does not show that a comment is unused."""
    skipped = {skip.rule for skip in result.skipped}
    names: set[str] = set()
    for rule in all_rules().values():
        if rule.transient or rule.name in skipped or rule not in ran:
            names.update(rule.names)
    return names


def _report_unused(suppression: Suppression, path: str, rules: Sequence[Rule]) -> list[RawFinding]:
    findings = []
    for rule in rules:
        if rule.check_suppression:
            for problem in rule.check_suppression(suppression):
                findings.append(raw_finding(rule, problem, path))
    return findings
