"""The one way to change memory files. Start it with `Workspace.edit()`."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from bookend_lint.core import files
from bookend_lint.core.errors import BookendError
from bookend_lint.markdown import BlockKind, Document, Role, refuse_conflict, refuse_open_conflict
from bookend_lint.text.encoding import line_end
from bookend_lint.text.placeholders import is_placeholder
from bookend_lint.workspace import journal, snapshots
from bookend_lint.workspace.sparse import refuse_if_not_checked_out
from bookend_lint.workspace.store import own_store

if TYPE_CHECKING:
    from bookend_lint.workspace.workspace import Workspace

_ATTEMPTS = 5
_Result = TypeVar("_Result")


class _Pending(NamedTuple):
    """What is to become of one file. `appended` is None unless lines are only added to its end."""

    before: Document
    after: Document
    appended: Sequence[str] | None


class Editor:
    """Collects changes to files. Nothing is written until all of them have been worked out.

    Appends are written first, and then the other files in the order in which they were first changed. So
    add text to its new place before you remove it: a crash in between leaves it in two places, not none.
    """

    def __init__(self, workspace: "Workspace") -> None:
        self.workspace = workspace
        self._changes: dict[str, _Pending] = {}
        self._renames: dict[str, str] = {}
        self._already_appended: dict[str, set[str]] = defaultdict(set)

    def read(self, path: str) -> Document:
        """A file with the changes so far."""
        if path in self._changes:
            return self._changes[path].after
        return self.workspace.read(path)

    def open(self, path: str) -> Document:
        """A file that is about to be rewritten. Refuses one that has a merge conflict."""
        return refuse_conflict(self.read(path))

    def replace(self, before: Document, after: Document) -> None:
        """Put `after` in the place of `before`, the version that it was made from."""
        if after.data == before.data:
            return
        refuse_conflict(before)
        if before.path in self._changes:
            before = self._changes[before.path].before
        self._changes[before.path] = _Pending(before, after, None)

    def append(self, path: str, lines: Sequence[str]) -> None:
        """Add lines to the end of a file. That is safe below a finished conflict too."""
        lines = [line for line in lines if line not in self._already_appended[path]]
        if not lines:
            return
        document = refuse_open_conflict(self.read(path))
        earlier = self._changes.get(path, _Pending(document, document, ()))
        appended = None
        if earlier.appended is not None:
            appended = [*earlier.appended, *lines]
        self._changes[path] = _Pending(earlier.before, _with_lines_at_end(document, lines), appended)

    def rename(self, path: str, new_path: str) -> None:
        """Give a file a name that nothing has yet, after its text has been changed."""
        self._renames[path] = new_path

    def new_lines_by_path(self) -> dict[str, list[str]]:
        """The lines that the changes so far add to each file."""
        lines = {}
        for path, change in self._changes.items():
            lines[path] = list(Counter(change.after.lines) - Counter(change.before.lines))
        return lines

    def run(self, change: Callable[["Editor"], _Result]) -> _Result:
        """Call `change` and write what it asks for. If a file was saved meanwhile, start again from that."""
        for _ in range(_ATTEMPTS - 1):
            with suppress(files.ChangedMeanwhileError):
                return self._attempt(change)
        return self._attempt(change)

    def _attempt(self, change: Callable[["Editor"], _Result]) -> _Result:
        self._changes.clear()
        self._renames.clear()
        result = change(self)
        for path in self._changes:
            refuse_if_not_checked_out(self.workspace.root, path)
        written = []
        try:
            for pending in sorted(self._changes.values(), key=lambda one: one.appended is None):
                self._write(pending)
                written.append(pending)
        finally:
            self._update_journal(written)
        for path, new_path in self._renames.items():
            files.rename(self.workspace.root / path, self.workspace.root / new_path)
        return result

    def _write(self, change: _Pending) -> None:
        before, after, appended = change
        file = self.workspace.file(before.path)
        if appended is not None and after.data.startswith(before.data):
            files.append(file, after.data[len(before.data) :])
        else:
            files.replace(file, after.data, was=before.data)
            self._update_snapshot(before, after)
        self._already_appended[before.path].update(appended or ())

    def _update_snapshot(self, before: Document, after: Document) -> None:
        """Or the next hook would take what was removed on purpose for a loss."""
        with suppress(BookendError, OSError):
            snapshots.follow_edit(own_store(self.workspace.root), before, after)

    def _update_journal(self, written: Sequence[_Pending]) -> None:
        """Drop the records of lines that were removed on purpose, in one pass, and record the new lines."""
        if not self.workspace.is_set_up:
            return
        changes = [change for change in written if change.before.file.is_memory]
        removed: set[tuple[str, str]] = set()
        for before, after, appended in changes:
            if appended is None:
                removed.update((before.path, line) for line in set(before.lines).difference(after.lines))
        # The text is safe in its file by now, so a journal that cannot be written must not fail the command.
        with suppress(BookendError, OSError):
            if removed:
                journal.drop(self.workspace, lambda record: (record.path, record.line) in removed)
        for before, after, appended in changes:
            by_section = _new_items(before, after) if appended is None else {"": list(appended)}
            with suppress(BookendError, OSError):
                for section, lines in by_section.items():
                    journal.record(self.workspace, before.path, lines, section)


def _with_lines_at_end(document: Document, lines: Sequence[str]) -> Document:
    newline = line_end(document.text)
    text = ""
    if document.text and not document.text.endswith(("\n", "\r")):
        text = newline
    for line in (*document.closing_lines(), *lines):
        text += line + newline
    return document.with_text(document.text + text)


def _new_items(before: Document, after: Document) -> dict[str, list[str]]:
    """The first line of each outermost item that is new, by its heading. A note's headings do not matter."""
    old_lines = set(before.lines)
    by_section = defaultdict(list)
    section = ""
    for block in after.blocks:
        line = after.lines[block.start]
        if block.kind == BlockKind.HEADING and after.file.role is not Role.NOTE:
            section = block.text
        is_outermost_item = block.kind == BlockKind.ITEM and not block.depth
        if is_outermost_item and line not in old_lines and not is_placeholder(block.text):
            by_section[section].append(line)
    return by_section
