"""Searching the whole history for text that was lost and is lost still."""

from bookend_lint.history.subject import Progress
from bookend_lint.lint import auditing as engine
from bookend_lint.lint.check import Checked
from bookend_lint.workspace.workspace import Workspace


def audit(workspace: Workspace, *, strict: bool = False, progress: Progress = iter) -> Checked:
    """Report the losses. It writes nothing. With `strict`, a warning fails it too."""
    with engine.whole_history(workspace, progress) as subject:
        report = engine.audit(subject)
    failing = report.findings if strict else report.errors
    return Checked(workspace.root, report, bool(failing))
