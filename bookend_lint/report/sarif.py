"""SARIF 2.1.0, for code scanning."""

import json
from pathlib import Path
from urllib.parse import quote

from bookend_lint import __version__
from bookend_lint.engine.results import Finding, Report
from bookend_lint.report.github import from_top
from bookend_lint.rules import all_rules
from bookend_lint.text.credentials import mask


def render(report: Report, root: Path) -> str:
    rules = [
        {"id": rule.name, "shortDescription": {"text": rule.summary}, "help": {"text": rule.manual}}
        for rule in all_rules().values()
    ]
    skipped = [
        {"level": "note", "message": {"text": skip.reason}, "associatedRule": {"id": skip.rule}}
        for skip in report.skipped
    ]
    run = {
        "tool": {"driver": {"name": "bookend", "version": __version__, "rules": rules}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": skipped}],
        "results": [_result(finding, root) for finding in report.findings],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2)


def _result(finding: Finding, root: Path) -> dict[str, object]:
    uri = quote(mask(from_top(root, finding.path)), errors="surrogateescape")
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
