"""The overnight backlog: a checkbox list, top item first."""

from bookend_lint.workspace.document import Document
from bookend_lint.workspace.state import Task, read_tasks


def backlog_items(backlog: Document) -> list[Task]:
    """The outermost list items. The overnight run takes those whose `done` is False."""
    return read_tasks(backlog.blocks)
