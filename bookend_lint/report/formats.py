"""The formats that `check` and `audit` can print their report in."""

from bookend_lint.lint.check import Checked
from bookend_lint.report.output import as_json, as_text, wants_colour

FORMATS = ("text", "json", "sarif", "github")


def render(checked: Checked, output_format: str) -> str:
    """Return the report in one of the `FORMATS`. Only text includes the remarks."""
    if output_format == "json":
        return as_json(checked.data())
    if output_format == "sarif":
        from bookend_lint.report.sarif import as_sarif

        return as_sarif(checked.report, checked.root)
    if output_format == "github":
        from bookend_lint.report.github import as_annotations

        return as_annotations(checked.report, checked.root, recursive=checked.workspaces is not None)
    return as_text(checked.lines(), colour=wants_colour())
