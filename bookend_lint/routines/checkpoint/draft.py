"""The state as a checkpoint is changing it, with what must reach the note before it is saved."""

import re
from collections.abc import Callable, Sequence

from bookend_lint.core.errors import BookendError
from bookend_lint.routines.lists import add_item, change_item, choose, remove_items, whole_text
from bookend_lint.routines.note import Said
from bookend_lint.routines.writing import one_line
from bookend_lint.text.wording import excerpt, series
from bookend_lint.text.words import words
from bookend_lint.workspace.blocks import ITEM, Block
from bookend_lint.workspace.config import Sections
from bookend_lint.workspace.document import Document, Edit
from bookend_lint.workspace.entries import EVENT, items
from bookend_lint.workspace.state import PRIORITIES, Thread, read_thread, tasks, threads

RECENT_ITEMS = 3
RETIRED = "Earlier"  # how an entry starts that only keeps what left the state


class Draft:
    """A method for each field of a request. `is_noted` tells whether some note has a text already."""

    def __init__(self, state: Document, sections: Sections, is_noted: Callable[[str], bool]) -> None:
        self.state, self._sections, self._is_noted = state, sections, is_noted
        self.for_the_note: list[Said] = []
        self.changes: list[str] = []

    def summary(self, text: str) -> None:
        if text not in [item.text for item in self._recent()[-1:]]:
            self.state = add_item(self.state, self._sections.recent, text)
        self._retire(self._recent()[:-RECENT_ITEMS], f"{RETIRED} context")

    def thread(self, text: str) -> None:
        given = self._read(text)
        if same := [thread for thread in self._threads() if words(thread.name) == words(given.name)]:
            self._restate(same[0], given.tag, given.status)
        else:
            self.state = add_item(self.state, self._sections.threads, _written(given))
            self.changes.append(f"added the thread {given.name}")

    def update(self, text: str) -> None:
        given = self._read(text)
        if not (given.status or given.tag):
            raise BookendError(f'say what changed, as in "{excerpt(given.name)}: the new status".')
        self._restate(self._find(given.name), given.tag, given.status)

    def block(self, text: str) -> None:
        given = self._read(text)
        if not (cause := re.sub(r"(?i)^blocked(?: on| by)?\b:? ?", "", given.status)):
            raise BookendError(f'say what it waits for, as in "{excerpt(given.name)}: the cause".')
        self._restate(self._find(given.name), given.tag, f"blocked on {cause}")

    def close(self, text: str) -> None:
        given = self._read(text)
        thread = self._find(given.name)
        outcome = f" ({given.status})" if given.status else ""
        self._log(f"Closed thread{outcome}", whole_text(self.state, thread.block))
        self.state = remove_items(self.state, [thread.block])
        self.changes.append(f"closed the thread {thread.name}")

    def task(self, text: str) -> None:
        if not any(
            words(task.text) == words(text) and not task.done for task in tasks(self.state, self._sections)
        ):
            self.state = add_item(self.state, self._sections.tasks, f"[ ] {text}")
            self.changes.append(f"added the task {excerpt(text)}")

    def done(self, text: str) -> None:
        pending = [task for task in tasks(self.state, self._sections) if not task.done]
        task = choose(text, pending, lambda task: task.text, "open tasks", self.state.path)
        row = task.block.start
        if task.done is None:
            self.state = change_item(self.state, task.block, f"[x] {task.text}")
        else:
            self.state = self.state.edited(
                [Edit(row, row + 1, [self.state.lines[row].replace("[ ]", "[x]", 1)])]
            )
        self._log("Finished", task.text)
        self.changes.append(f"finished the task {excerpt(task.text)}")

    def clear_finished(self) -> None:
        ticked = (task for task in tasks(self.state, self._sections) if task.done)
        # One with open subtasks is not finished.
        finished = [task for task in ticked if "[ ]" not in whole_text(self.state, task.block)]
        self._retire([task.block for task in finished], "Finished")
        self.changes += (f"cleared the task {excerpt(task.text)}" for task in finished)

    def _restate(self, thread: Thread, tag: str, status: str) -> None:
        new = thread._replace(tag=tag or thread.tag, status=status or thread.status)
        if new != thread:
            if thread.status not in new.status and not self._is_noted(thread.status):
                self._log(f"{RETIRED} status of {thread.name}", thread.status)
            self.state = change_item(self.state, thread.block, _written(new))
            self.changes.append(f"updated the thread {thread.name}")

    def _retire(self, leaving: Sequence[Block], lead: str) -> None:
        for item in leaving:
            text = whole_text(self.state, item).removeprefix("[x] ").removeprefix("[X] ")
            if not self._is_noted(text):
                self._log(lead, text)
        self.state = remove_items(self.state, leaving)

    def _log(self, lead: str, text: str) -> None:
        self.for_the_note.append(Said(EVENT, one_line(f"{lead}: {text}", limit=None)))

    def _recent(self) -> Sequence[Block]:
        section = self.state.section(self._sections.recent)
        return items(section.blocks) if section else ()

    def _threads(self) -> list[Thread]:
        return threads(self.state, self._sections)

    def _read(self, text: str) -> Thread:
        """A request that starts with a thread's whole name means that one, whatever is in the name."""
        names = (thread.name for thread in self._threads())
        name = max(
            (name for name in names if ":" in name and text.lower().startswith(name.lower())),
            key=len,
            default="",
        )
        return _read(
            f"**{name}**{text[len(name) :]}" if name and not text[len(name) :][:1].isalnum() else text
        )

    def _find(self, name: str) -> Thread:
        return choose(name, self._threads(), lambda thread: thread.name, "threads", self.state.path)


def _read(text: str) -> Thread:
    thread = read_thread(Block(ITEM, 0, 1, text))
    if not words(thread.name):
        raise BookendError(f'"{excerpt(text)}" names no thread. Write "NAME: status".')
    if thread.priority is None:
        raise BookendError(f"[{thread.tag}] is no priority. Use {series(PRIORITIES, 'or')}.")
    return thread


def _written(thread: Thread) -> str:
    return (
        f"**{thread.name}**"
        + (f" [{thread.tag}]" if thread.tag else "")
        + (f": {thread.status}" if thread.status else "")
    )
