"""SARIF 2.1.0, for code scanning."""

from pathlib import Path

from bookend_lint import __version__
from bookend_lint.lint.results import Finding, Report, Skipped
from bookend_lint.lint.rules import all_rules
from bookend_lint.lint.rules.rule import Rule
from bookend_lint.report.github import path_in_repository
from bookend_lint.report.output import as_json_document, as_uri

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_LONGEST_DESCRIPTION = 1_024  # GitHub's limit


def as_sarif(report: Report, root: Path) -> str:
    """Return the report as a SARIF log with one run."""
    rules = [_rule(rule) for rule in all_rules().values()]
    skipped = [_notification(skip) for skip in report.skipped]
    run = {
        "tool": {"driver": {"name": "bookend", "version": __version__, "rules": rules}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": skipped}],
        "results": [_result(finding, root) for finding in report.findings],
    }
    return as_json_document({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(rule: Rule) -> dict[str, object]:
    return {
        "id": rule.name,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": rule.description[:_LONGEST_DESCRIPTION]},
        "help": {"text": rule.manual},
    }


def _notification(skip: Skipped) -> dict[str, object]:
    return {"level": "note", "message": {"text": skip.reason}, "associatedRule": {"id": skip.rule}}


def _result(finding: Finding, root: Path) -> dict[str, object]:
    uri = as_uri(path_in_repository(root, finding.path))
    # Square brackets would start a link in a SARIF message.
    text = f"{finding.message}. {finding.hint}".replace("[", "\\[").replace("]", "\\]")
    return {
        "ruleId": finding.rule,
        "level": finding.severity,
        "message": {"text": text},
        "locations": [
            {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": {"startLine": finding.line}}}
        ],
    }
