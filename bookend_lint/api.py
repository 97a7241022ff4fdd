"""The Python interface. Import these names from `bookend_lint`."""

from pathlib import Path

from bookend_lint.core.errors import BookendError
from bookend_lint.history import working_tree
from bookend_lint.lint import Finding, Report, Skipped, report_on
from bookend_lint.workspace import open_workspace

__all__ = ["BookendError", "Finding", "Report", "Skipped", "check"]


def check(path: str | Path = ".") -> Report:
    """Check the working tree of the workspace at or above `path`, as `bookend check` does.

    Raises BookendError where the command would exit with status 2.
    """
    with working_tree(open_workspace(path)) as subject:
        return report_on(subject)
