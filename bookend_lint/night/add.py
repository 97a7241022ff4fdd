"""Queue an item for the night."""

from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.core.reply import Data
from bookend_lint.facts.entries import checkbox
from bookend_lint.markdown.document import Document
from bookend_lint.night.backlog import Item, open_items, with_item
from bookend_lint.text.likeness import same_words
from bookend_lint.text.placeholders import is_placeholder
from bookend_lint.workspace.editor import Editor
from bookend_lint.workspace.workspace import Workspace
from bookend_lint.writing.given_text import GivenText
from bookend_lint.writing.write import edit_and_lint


class Queued(NamedTuple):
    """`written` is false if the item was waiting already. `remarks` say what is amiss in its text."""

    path: str
    written: bool
    item: Item
    remarks: list[str]

    def lines(self) -> list[str]:
        lead = "Added" if self.written else "Nothing written; it is there already"
        return [f"{lead}: {self.item.describe(self.path)}", *self.remarks]

    def data(self) -> Data:
        return self._asdict()


def queue_item(workspace: Workspace, text: str, *, top: bool = False, verbatim: bool = False) -> Queued:
    """Add an item to the backlog, unless it is waiting there already. Refuses a backlog in conflict."""
    _, without_box = checkbox(text.strip().removeprefix("- "))
    given = GivenText(workspace, verbatim=verbatim)
    line = given.line(without_box)
    if is_placeholder(f"[ ] {line}") or is_placeholder(line):
        raise BookendError(f'"{line}" names no work. Say what to do, and what "done" means.')
    path = workspace.config.paths.backlog

    def add(editor: Editor) -> Queued:
        before = editor.open(path)
        waiting = _find(workspace, before, line)
        if waiting:
            return Queued(path, False, waiting, given.remarks)
        after = with_item(before, line, top=top)
        added = _find(workspace, after, line)
        if not added:
            raise BookendError(f"{path}: the item would not be read as one there. Add it by hand.")
        given.save_code(editor)
        editor.replace(before, after)
        return Queued(path, True, added, given.remarks)

    queued, warnings = edit_and_lint(workspace, add)
    return queued._replace(remarks=[*queued.remarks, *warnings])


def _find(workspace: Workspace, backlog: Document, text: str) -> Item | None:
    for item in open_items(workspace, backlog):
        if same_words(item.text) == same_words(text):
            return item
    return None
