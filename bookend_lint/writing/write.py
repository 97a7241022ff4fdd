"""Writing, and warning at once of what `check` would say, while the writer can still put it right."""

from collections.abc import Callable, Collection, Mapping
from typing import TypeVar

from bookend_lint.core.errors import BookendError
from bookend_lint.lint.engine import check_written
from bookend_lint.lint.findings import describe
from bookend_lint.workspace.editor import Editor
from bookend_lint.workspace.workspace import Workspace

# The other families judge a file's form and age, which the commands keep right themselves.
_FAMILIES = ("memory", "safety")
_TOO_SLOW = ("mojibake",)
_Result = TypeVar("_Result")


def edit_and_lint(workspace: Workspace, change: Callable[[Editor], _Result]) -> tuple[_Result, list[str]]:
    """Do what `workspace.edit` does. Also returns a remark for each finding on a line that it wrote."""
    result, written = workspace.edit(lambda editor: (change(editor), editor.new_lines_by_path()))
    return result, _remarks(workspace, written)


def _remarks(workspace: Workspace, written: Mapping[str, Collection[str]]) -> list[str]:
    try:
        findings = check_written(workspace, written, _FAMILIES, _TOO_SLOW)
    except (BookendError, OSError):
        return []  # the text is safe by now, whatever is wrong with another file

    remarks: dict[str, str] = {}
    for finding in findings:  # a checkpoint writes its summary in two places, and one warning is enough
        remarks.setdefault(finding.message, f"{describe(finding)}. {finding.hint}")
    return list(remarks.values())
