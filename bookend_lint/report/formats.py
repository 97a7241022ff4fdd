"""The formats that `check` and `audit` can print their report in."""

import os
from pathlib import Path

from bookend_lint import __version__
from bookend_lint.core.git import find_top
from bookend_lint.lint import Checked, Finding, Report, Rule, Skipped, all_rules
from bookend_lint.report import output

FORMATS = ("text", "json", "sarif", "github")

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_LONGEST_DESCRIPTION = 1_024  # GitHub's limit


def render(checked: Checked, output_format: str) -> str:
    """Return the report in one of the `FORMATS`. Only text includes the remarks."""
    if output_format == "json":
        return output.as_json(checked.data())
    if output_format == "sarif":
        return _as_sarif(checked.report, checked.root)
    if output_format == "github":
        return _as_annotations(checked)
    return output.as_text(checked.lines(), colour=output.wants_colour())


def _as_annotations(checked: Checked) -> str:
    """Return an annotation for each finding and each skipped rule, and then the summary."""
    lines = []
    for finding in checked.shown:
        path = _path_in_repository(checked.root, finding.path)
        properties = {"file": path, "line": str(finding.line), "title": finding.rule}
        # The job's log hides the properties, and only ten annotations are shown. So the message repeats them.
        message = f"{path}:{finding.line}: {finding.rule}: {finding.message}"
        lines.append(output.as_workflow_command(finding.severity, properties, [message, finding.hint]))
    for skip in checked.report.skipped:
        lines.append(output.as_workflow_command("notice", {"title": f"{skip.rule} skipped"}, [skip.reason]))
    lines.append(output.as_text([checked.summary]))
    return "\n".join(lines)


def job_summary(checked: Checked) -> str:
    """Return the report as Markdown, for the page of a job on GitHub."""
    lines = ["## Bookend", "", checked.summary, ""]
    if checked.shown:
        lines += ["| | Where | What is wrong | What to do |", "|---|---|---|---|"]
    for finding in sorted(checked.shown, key=lambda finding: finding.severity):
        place = f"{_path_in_repository(checked.root, finding.path)}:{finding.line}"
        cells = (f"{finding.severity} {finding.rule}", place, finding.message, finding.hint)
        lines.append(f"| {' | '.join(map(output.as_markdown_text, cells))} |")
    lines.append("")
    lines += [
        f"- Skipped {skip.rule}: {output.as_markdown_text(skip.reason)}" for skip in checked.report.skipped
    ]
    return "\n".join([*lines, ""])


def _path_in_repository(root: Path, path: str) -> str:
    """Turn a path in the workspace into the one that a forge knows the file by."""
    return Path(os.path.normpath(root / path)).relative_to(find_top(root) or root).as_posix()


def _as_sarif(report: Report, root: Path) -> str:
    """Return the report as a SARIF log with one run."""
    rules = [_rule(rule) for rule in all_rules().values()]
    skipped = [_notification(skip) for skip in report.skipped]
    run = {
        "tool": {"driver": {"name": "bookend", "version": __version__, "rules": rules}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": skipped}],
        "results": [_result(finding, root) for finding in report.findings],
    }
    return output.as_json_document({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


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
    uri = output.as_uri(_path_in_repository(root, finding.path))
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
