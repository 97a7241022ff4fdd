"""Workflow commands, which GitHub shows as annotations on the files."""

from pathlib import Path

from bookend_lint.engine.results import Report
from bookend_lint.report.text import summary
from bookend_lint.text.wording import printable
from bookend_lint.workspace.git import find_top

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def render(report: Report, root: Path) -> str:
    lines = []
    for finding in report.findings:
        file = printable(from_top(root, finding.path)).translate(_IN_PROPERTY)
        message = f"{finding.message}\n{finding.hint}".translate(_IN_MESSAGE)
        lines.append(f"::{finding.severity} file={file},line={finding.line},title={finding.rule}::{message}")
    lines += (
        f"::notice title={skip.rule} skipped::{skip.reason.translate(_IN_MESSAGE)}" for skip in report.skipped
    )
    return "\n".join([*lines, summary(report)])


def from_top(root: Path, path: str) -> str:
    """A forge knows files by their path in the repository, not in the workspace."""
    return (root / path).relative_to(find_top(root) or root).as_posix()
