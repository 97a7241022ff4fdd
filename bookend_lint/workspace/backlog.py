"""The overnight backlog: a checkbox list, top item first."""

from bookend_lint.workspace.document import Document
from bookend_lint.workspace.entries import checkbox, items
from bookend_lint.workspace.state import Task


def backlog_items(backlog: Document) -> list[Task]:
    """The outermost list items. The overnight run takes those whose `done` is False."""
    boxes = ((item, *checkbox(item.text)) for item in items(backlog.blocks))
    return [Task(item, text, done) for item, done, text in boxes]
