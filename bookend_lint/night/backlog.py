"""The backlog: reading it, queueing an item, and ticking one."""

from collections.abc import Sequence
from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.core.reply import Data
from bookend_lint.facts.entries import checkbox
from bookend_lint.facts.lists import marker_of
from bookend_lint.facts.state import Task, read_tasks
from bookend_lint.markdown.blocks import BlockKind
from bookend_lint.markdown.document import Document, Edit
from bookend_lint.night.overnight_log import FailureCounts
from bookend_lint.text.likeness import same_words
from bookend_lint.text.placeholders import is_placeholder
from bookend_lint.text.wording import count
from bookend_lint.workspace.editor import Editor
from bookend_lint.workspace.workspace import Workspace
from bookend_lint.writing.given_text import GivenText
from bookend_lint.writing.write import edit_and_lint


class Item(NamedTuple):
    """An open item. `details` is what is nested in it; one that is `set_aside` has failed too often."""

    line: int
    text: str
    details: str
    failures: int
    set_aside: bool

    def describe(self, path: str) -> str:
        line = f"{path}:{self.line}: {self.text}"
        if self.set_aside:
            return f"{line} (failed {count(self.failures, 'time')}; skipped until it is reworded)"
        if self.failures:
            return f"{line} (failed {count(self.failures, 'time')})"
        return line


def open_items(workspace: Workspace, backlog: Document) -> list[Item]:
    """The items that are not ticked, in the order of their turns."""
    failure_counts = FailureCounts(workspace)
    items = []
    for task in _open_tasks(backlog):
        details = "\n".join(backlog.lines[task.block.end : backlog.end_of(task.block)])
        failures = failure_counts.of(task.text)
        set_aside = failures >= workspace.config.nightly.attempts
        items.append(Item(task.block.start + 1, task.text, details, failures, set_aside))
    return items


def _with_item(backlog: Document, text: str, details: Sequence[str] = (), *, top: bool = False) -> Document:
    """Add an open item next to the other open ones, or else in place of a placeholder, or else at the end."""
    waiting = _open_tasks(backlog)
    if waiting:
        if top:
            neighbour = waiting[0].block
            row = neighbour.start
        else:
            neighbour = waiting[-1].block
            row = backlog.end_of(neighbour)
        return backlog.edited([Edit(row, row, [f"{marker_of(backlog, neighbour)}[ ] {text}", *details])])
    lines = [f"- [ ] {text}", *details]
    for block in backlog.blocks:
        if block.kind == BlockKind.ITEM and not block.depth and is_placeholder(block.text):
            return backlog.edited([Edit(block.start, block.end, lines)])
    end = len(backlog.lines)
    return backlog.edited([Edit(end, end, [*_lines_before_a_list(backlog), *lines])])


def with_item_ticked(backlog: Document, item: Item, earlier: Document) -> Document:
    """Tick the item, unless that has been done since the `earlier` version of the backlog."""
    waiting = _copies(backlog, item, done=False)
    if not waiting or _was_ticked(backlog, item, earlier):
        return backlog
    return _with_box(backlog, _nearest(waiting, item), "x")


def with_item_open(backlog: Document, item: Item, earlier: Document) -> Document:
    """Undo it if the item has been ticked or removed since the `earlier` version of the backlog."""
    if backlog.data == earlier.data:
        return backlog
    if _was_ticked(backlog, item, earlier):
        return _with_box(backlog, _nearest(_copies(backlog, item, done=True), item), " ")
    if _copies(backlog, item, done=False):
        return backlog
    return _with_item(backlog, item.text, item.details.splitlines())


def _open_tasks(backlog: Document) -> list[Task]:
    return [task for task in read_tasks(backlog.blocks) if task.done is False]


def _copies(backlog: Document, item: Item, *, done: bool) -> list[Task]:
    """The ticked, or the open, tasks that have the item's words. Work that recurs has several."""
    wanted = same_words(item.text)
    tasks = read_tasks(backlog.blocks)
    return [task for task in tasks if task.done is done and same_words(task.text) == wanted]


def _was_ticked(backlog: Document, item: Item, earlier: Document) -> bool:
    return len(_copies(backlog, item, done=True)) > len(_copies(earlier, item, done=True))


def _nearest(tasks: Sequence[Task], item: Item) -> Task:
    return min(tasks, key=lambda task: abs(task.block.start + 1 - item.line))


def _with_box(backlog: Document, task: Task, mark: str) -> Document:
    row = task.block.start
    while "[" not in backlog.lines[row]:  # an item's text may start on the line after its bullet
        row += 1
    lead, _, rest = backlog.lines[row].partition("[")
    return backlog.edited([Edit(row, row + 1, [f"{lead}[{mark}{rest[1:]}"])])


def _lines_before_a_list(backlog: Document) -> list[str]:
    """What must come before an item at the end of the file: a title, a closing fence or a blank line."""
    if not backlog.text.strip():
        return ["# Nightly Backlog", ""]
    lines = backlog.closing_lines()
    ends_in_list = not backlog.blocks or backlog.blocks[-1].kind == BlockKind.ITEM
    if not ends_in_list and backlog.lines[-1].strip() and lines != [""]:
        lines.append("")
    return lines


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
        after = _with_item(before, line, top=top)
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


class Waiting(NamedTuple):
    path: str
    items: list[Item]

    def lines(self) -> list[str]:
        if not self.items:
            return [f"{self.path} has no open item."]
        return [item.describe(self.path) for item in self.items]

    def data(self) -> Data:
        return self._asdict()


def list_items(workspace: Workspace) -> Waiting:
    """The backlog's open items, in the order of their turns."""
    path = workspace.config.paths.backlog
    return Waiting(path, open_items(workspace, workspace.read(path)))
