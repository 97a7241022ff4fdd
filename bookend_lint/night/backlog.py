"""Reading the backlog, and the edits that are made to it."""

from collections.abc import Sequence
from typing import NamedTuple

from bookend_lint.facts.lists import marker_of
from bookend_lint.facts.state import Task, read_tasks
from bookend_lint.markdown.blocks import BlockKind
from bookend_lint.markdown.document import Document, Edit
from bookend_lint.night.overnight_log import FailureCounts
from bookend_lint.text.likeness import same_words
from bookend_lint.text.placeholders import is_placeholder
from bookend_lint.text.wording import count
from bookend_lint.workspace.workspace import Workspace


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


def with_item(backlog: Document, text: str, details: Sequence[str] = (), *, top: bool = False) -> Document:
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
    return with_item(backlog, item.text, item.details.splitlines())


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
