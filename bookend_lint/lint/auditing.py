"""The rules for lost text, over a stretch of history."""

from contextlib import AbstractContextManager

from bookend_lint.history.subject import Progress, Span, Subject, working_tree
from bookend_lint.lint.engine import Options, check
from bookend_lint.lint.results import Report
from bookend_lint.lint.rules import lost_text_rules
from bookend_lint.workspace.workspace import Workspace


def whole_history(workspace: Workspace, progress: Progress = iter) -> AbstractContextManager[Subject]:
    return working_tree(workspace, Span(), progress)


def audit(subject: Subject) -> Report:
    """Report lost text. The baseline hides none of it: only `restore --dismiss` does."""
    return check(subject, Options(select=lost_text_rules(), use_baseline=False))
