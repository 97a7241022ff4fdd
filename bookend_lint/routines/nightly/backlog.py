"""Adding to the backlog, ticking it, and telling whose turn it is."""

from collections.abc import Sequence
from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.routines.lists import marker_of
from bookend_lint.routines.nightly.builds import failures, item_key
from bookend_lint.routines.rewriting import save_lists
from bookend_lint.routines.writing import one_line
from bookend_lint.text.credentials import mask
from bookend_lint.workspace.backlog import backlog_items
from bookend_lint.workspace.blocks import ITEM
from bookend_lint.workspace.document import Document, Edit
from bookend_lint.workspace.entries import checkbox, is_placeholder
from bookend_lint.workspace.workspace import Workspace


class Item(NamedTuple):
    """An open item. `details` is what is nested in it; one that is `set_aside` has failed too often."""

    line: int
    text: str
    details: str
    failures: int
    set_aside: bool


def open_items(workspace: Workspace) -> list[Item]:
    backlog, failed = workspace.read(workspace.config.paths.backlog), failures(workspace)
    return [
        Item(
            task.block.start + 1,
            mask(task.text),
            mask("\n".join(backlog.lines[task.block.end : backlog.end_of(task.block)])),
            times := failed[item_key(task.text)],
            times >= workspace.config.nightly.attempts,
        )
        for task in backlog_items(backlog)
        if task.done is False
    ]


def add(workspace: Workspace, text: str, *, top: bool = False) -> tuple[Item, bool]:
    """The item, and whether it is new: one that is waiting already is not added twice."""
    text = one_line(checkbox(text.strip().removeprefix("- "))[1])
    if is_placeholder(f"[ ] {text}") or is_placeholder(text):
        raise BookendError(f'"{text}" names no work. Say what to do, and what "done" means.')
    with workspace.locked() as workspace:
        before = workspace.read(workspace.config.paths.backlog)
        is_new = all(item_key(item.text) != item_key(text) for item in open_items(workspace))
        if is_new:
            save_lists(workspace, before, before.edited([_insertion(before, f"[ ] {text}", top)]))
        return next(item for item in open_items(workspace) if item_key(item.text) == item_key(text)), is_new


def put_back(workspace: Workspace, waiting: Sequence[Item]) -> int:
    """Queue again those of the items that are no longer there, and count them. Hold the lock."""
    before = after = workspace.read(workspace.config.paths.backlog)
    present = {item_key(task.text) for task in backlog_items(before)}
    gone = [item for item in waiting if item_key(item.text) not in present]
    for item in gone:
        edit = _insertion(after, f"[ ] {item.text}", top=False)
        after = after.edited([edit._replace(lines=[*edit.lines, *item.details.splitlines()])])
    save_lists(workspace, before, after)
    return len(gone)


def times_ticked(workspace: Workspace, item: Item) -> int:
    """Work that recurs has ticked twins from earlier nights."""
    tasks = backlog_items(workspace.read(workspace.config.paths.backlog))
    return sum(bool(task.done) and item_key(task.text) == item_key(item.text) for task in tasks)


def settle(workspace: Workspace, item: Item, *, done: bool, ticked_before: int) -> None:
    """Make the item's box say how the run went, whatever the assistant did to it. Hold the lock."""
    if (times_ticked(workspace, item) > ticked_before) == done:
        return
    before = workspace.read(workspace.config.paths.backlog)
    rows = [
        task.block.start
        for task in backlog_items(before)
        if task.done is (not done) and item_key(task.text) == item_key(item.text)
    ]
    if rows:
        first = min(rows, key=lambda row: abs(row + 1 - item.line))
        row = next(row for row in range(first, len(before.lines)) if "[" in before.lines[row])
        lead, _, rest = before.lines[row].partition("[")
        line = f"{lead}[{'x' if done else ' '}{rest[1:]}"
        save_lists(workspace, before, before.edited([Edit(row, row + 1, [line])]))


def _insertion(backlog: Document, text: str, top: bool) -> Edit:
    if waiting := [task.block for task in backlog_items(backlog) if task.done is False]:
        beside = waiting[0 if top else -1]
        row = beside.start if top else backlog.end_of(beside)
        return Edit(row, row, [marker_of(backlog, beside) + text])
    for block in backlog.blocks:
        if block.kind == ITEM and not block.depth and is_placeholder(block.text):
            return Edit(block.start, block.end, [f"- {text}"])
    end = len(backlog.lines)
    lead = backlog.closing_lines() if backlog.text.strip() else ["# Nightly Backlog", ""]
    if backlog.blocks and backlog.blocks[-1].kind != ITEM and backlog.lines[-1].strip() and lead != [""]:
        lead.append("")
    return Edit(end, end, [*lead, f"- {text}"])
