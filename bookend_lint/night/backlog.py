"""The backlog: reading it, queueing an item, and ticking one."""

from collections.abc import Sequence
from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.facts import Fact, add_item, checkbox, read_tree, rows_of, skeleton, with_box
from bookend_lint.markdown import BlockKind, Document, Edit, marker_of
from bookend_lint.night.overnight_log import failure_counts, logged_words
from bookend_lint.text.likeness import same_words
from bookend_lint.text.placeholders import is_placeholder
from bookend_lint.text.wording import count
from bookend_lint.workspace import Editor, Workspace
from bookend_lint.writing import GivenText, write


class BacklogItem(NamedTuple):
    """An open item. `details` is what is nested in it; one that is `set_aside` has failed too often."""

    line: int
    text: str
    details: str
    failures: int
    set_aside: bool

    def describe(self, path: str) -> str:
        skipped = "; skipped until it is reworded" if self.set_aside else ""
        failed = f" (failed {count(self.failures, 'time')}{skipped})" if self.failures else ""
        return f"{path}:{self.line}: {self.text}{failed}"


def open_items(workspace: Workspace, backlog: Document) -> list[BacklogItem]:
    """The items that are not ticked, in the order of their turns."""
    counts = failure_counts(workspace)
    items = []
    for task in _tasks(workspace, backlog, ticked=False):
        details = "\n".join(backlog.lines[task.end : rows_of(backlog, task).stop])
        failures = counts[logged_words(task.after_box)]
        set_aside = failures >= workspace.config.nightly.attempts
        items.append(BacklogItem(task.row + 1, task.after_box, details, failures, set_aside))
    return items


def _with_item(
    workspace: Workspace, backlog: Document, text: str, details: Sequence[str] = (), *, top: bool = False
) -> Document:
    """Add an open item next to the other open ones, or else in place of a placeholder, or else at the end."""
    waiting = _tasks(workspace, backlog, ticked=False)
    if waiting:
        neighbour = waiting[0] if top else waiting[-1]
        row = neighbour.row if top else rows_of(backlog, neighbour).stop
        marker = marker_of(backlog, neighbour.block)
        return backlog.edited([Edit(row, row, [f"{marker}[ ] {text}", *details])])
    for block in backlog.blocks:
        if block.kind == BlockKind.ITEM and not block.depth and is_placeholder(block.text):
            return backlog.edited([Edit(block.start, block.end, [f"- [ ] {text}", *details])])
    return add_item(skeleton(backlog, "Nightly Backlog", ()), (), f"[ ] {text}", details)


def settle(editor: Editor, earlier: Document, item: BacklogItem, *, done: bool) -> list[str]:
    """Make the boxes say how the run went, whatever the assistant did to them. Returns what it did wrong."""
    workspace = editor.workspace
    before = backlog = editor.open(earlier.path)
    reopened = 0
    for other in open_items(workspace, earlier):
        if same_words(other.text) != same_words(item.text):
            with_other = _with_outcome(workspace, backlog, earlier, other, done=False)
            reopened += with_other.data != backlog.data
            backlog = with_other
    editor.replace(before, _with_outcome(workspace, backlog, earlier, item, done=done and not reopened))
    if reopened:
        return [f"it ticked or removed {count(reopened, 'other item')} of the backlog, now put back"]
    return []


def _with_outcome(
    workspace: Workspace, backlog: Document, earlier: Document, item: BacklogItem, *, done: bool
) -> Document:
    """Make the item ticked or open, whatever has been done to it since the `earlier` backlog."""

    def copies(version: Document, *, ticked: bool) -> list[Fact]:
        """The tasks that have the item's words, nearest first. Work that recurs has several."""
        tasks = _tasks(workspace, version, ticked=ticked)
        same = [task for task in tasks if same_words(task.after_box) == same_words(item.text)]
        return sorted(same, key=lambda task: abs(task.row + 1 - item.line))

    if backlog.data == earlier.data and not done:
        return backlog
    waiting, ticked = copies(backlog, ticked=False), copies(backlog, ticked=True)
    if len(ticked) > len(copies(earlier, ticked=True)):
        return backlog if done else with_box(backlog, ticked[0], ticked=False)
    if done:
        return with_box(backlog, waiting[0], ticked=True) if waiting else backlog
    return backlog if waiting else _with_item(workspace, backlog, item.text, item.details.splitlines())


def _tasks(workspace: Workspace, backlog: Document, *, ticked: bool) -> list[Fact]:
    return [fact for fact in read_tree(backlog, workspace) if fact.is_item and fact.box is ticked]


class Queued(NamedTuple):
    """`written` is false if the item was waiting already. `remarks` say what is amiss in its text."""

    path: str
    written: bool
    item: BacklogItem
    remarks: Sequence[str] = ()

    def lines(self) -> list[str]:
        lead = "Added" if self.written else "Nothing written; it is there already"
        return [f"{lead}: {self.item.describe(self.path)}", *self.remarks]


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
            return Queued(path, False, waiting)
        after = _with_item(workspace, before, line, top=top)
        added = _find(workspace, after, line)
        if not added:
            raise BookendError(f"{path}: the item would not be read as one there. Add it by hand.")
        editor.replace(before, after)
        return Queued(path, True, added)

    queued, advice = write(workspace, add, given)
    return queued._replace(remarks=advice.remarks)


def _find(workspace: Workspace, backlog: Document, text: str) -> BacklogItem | None:
    same = (item for item in open_items(workspace, backlog) if same_words(item.text) == same_words(text))
    return next(same, None)


class Waiting(NamedTuple):
    path: str
    items: list[BacklogItem]

    def lines(self) -> list[str]:
        return [item.describe(self.path) for item in self.items] or [f"{self.path} has no open item."]


def list_items(workspace: Workspace) -> Waiting:
    """The backlog's open items, in the order of their turns."""
    path = workspace.config.paths.backlog
    return Waiting(path, open_items(workspace, workspace.read(path)))
