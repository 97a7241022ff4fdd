"""Workflow commands, which GitHub shows as annotations on the files."""

import os
from pathlib import Path

from bookend_lint.core.git import find_top
from bookend_lint.lint.findings import summary
from bookend_lint.lint.results import Report
from bookend_lint.report.output import as_text, as_workflow_command


def as_annotations(report: Report, root: Path, *, recursive: bool = False) -> str:
    """Return an annotation for each finding and each skipped rule, and then the summary."""
    lines = []
    for finding in report.findings:
        path = path_in_repository(root, finding.path)
        properties = {"file": path, "line": str(finding.line), "title": finding.rule}
        # The job's log hides the properties, and only ten annotations are shown. So the message repeats them.
        message = f"{path}:{finding.line}: {finding.rule}: {finding.message}"
        lines.append(as_workflow_command(finding.severity, properties, [message, finding.hint]))
    for skip in report.skipped:
        lines.append(as_workflow_command("notice", {"title": f"{skip.rule} skipped"}, [skip.reason]))
    lines.append(as_text([summary(report, recursive=recursive)]))
    return "\n".join(lines)


def path_in_repository(root: Path, path: str) -> str:
    """Turn a path in the workspace into the one that a forge knows the file by."""
    return Path(os.path.normpath(root / path)).relative_to(find_top(root) or root).as_posix()
