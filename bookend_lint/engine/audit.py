"""The rules for lost text, over a stretch of history."""

from contextlib import AbstractContextManager

from bookend_lint.engine.judge import Options, check
from bookend_lint.engine.results import Report
from bookend_lint.engine.selection import LOSS_RULES
from bookend_lint.workspace.subject import Subject, working_tree
from bookend_lint.workspace.workspace import Workspace


def whole_history(workspace: Workspace) -> AbstractContextManager[Subject]:
    return working_tree(workspace, history=["HEAD"])


def audit(subject: Subject) -> Report:
    """An accepted finding is still a loss; only `restore --dismiss` makes it none."""
    return check(subject, Options(select=LOSS_RULES, use_baseline=False))
