"""The one way to change memory files. Start it with `Workspace.edit()`."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from bookend_lint.core import files, lock
from bookend_lint.core.errors import BookendError
from bookend_lint.core.versions import checksum
from bookend_lint.markdown import Document, refuse_conflict, refuse_open_conflict
from bookend_lint.text.credentials import mask
from bookend_lint.text.encoding import line_end, split_lines
from bookend_lint.workspace.sparse import refuse_if_not_checked_out
from bookend_lint.workspace.versions import Author, KeptVersion, Versions

if TYPE_CHECKING:
    from bookend_lint.workspace.workspace import Workspace

_ATTEMPTS = 5
_HOSTS_LOCK_SECONDS = 10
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
    Each file is kept as a version before and after, under the `author` and the `command`.
    """

    def __init__(self, workspace: "Workspace") -> None:
        self.workspace = workspace
        self.author, self.command = Author.COMMAND, workspace.command
        self._changes: dict[str, _Pending] = {}
        self._renames: dict[str, str] = {}
        self._removed: set[str] = set()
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
        appended = None if earlier.appended is None else [*earlier.appended, *lines]
        self._changes[path] = _Pending(earlier.before, _with_lines_at_end(document, lines), appended)

    def add_entry_file(self, whole: str, lines: Sequence[str]) -> str:
        """Write a new part of a file, and return its path. Two people pick one name only for one text."""
        layout, today = self.workspace.layout, self.workspace.clock.today
        mark = checksum("\n".join(lines))
        path = layout.entry_path(whole, today, mark)
        while self.read(path).text and self.read(path).lines != list(lines):
            mark = checksum(mark)
            path = layout.entry_path(whole, today, mark)
        if not self.read(path).text:
            self.append(path, lines)
        return path

    def rename(self, path: str, new_path: str) -> None:
        """Give a file a name that nothing has yet, after its text has been changed."""
        self._renames[path] = new_path

    def remove(self, before: Document) -> None:
        """Delete a file, if it still is as `before`."""
        self.replace(before, before.with_text(""))
        self._removed.add(before.path)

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
        self._removed.clear()
        result = change(self)
        for path in self._changes:
            refuse_if_not_checked_out(self.workspace.root, path)
        versions = self.workspace.versions()
        for pending in sorted(self._changes.values(), key=lambda one: one.appended is None):
            with self._keeping(versions, pending.before, pending.after), self._hosts_lock(pending.before):
                self._write(pending)
        for path, new_path in self._renames.items():
            self._rename(versions, self.workspace.read(path), self.workspace.read(new_path))
        return result

    def _hosts_lock(self, document: Document) -> AbstractContextManager[None]:
        """Hermes reads and rewrites a file under a lock beside it, which it makes at its first write."""
        beside = f"{self.workspace.place(document.path)}.lock"
        return lock.hold(beside, _HOSTS_LOCK_SECONDS) if os.path.isfile(beside) else nullcontext()

    def _write(self, change: _Pending) -> None:
        before, after, appended = change
        file = self.workspace.file(before.path)
        if appended is not None and after.data.startswith(before.data):
            files.append(file, after.data[len(before.data) :])
        else:
            files.replace(file, after.data, was=before.data)
        if before.path in self._removed and not after.data:
            files.remove(file)
        self._already_appended[before.path].update(appended or ())

    def _rename(self, versions: Versions, old: Document, new: Document) -> None:
        with (
            self._keeping(versions, old, Document(old.file, b"")),
            self._keeping(versions, new, Document(new.file, old.data)),
        ):
            files.rename(self.workspace.place(old.path), self.workspace.place(new.path))

    @contextmanager
    def _keeping(self, versions: Versions, before: Document, after: Document) -> Iterator[None]:
        """Keep a file's versions around its write. One that cannot be kept does not fail the command."""
        now, is_set_up = self.workspace.clock.now, self.workspace.is_set_up
        is_new = not os.path.lexists(self.workspace.place(before.path))
        if is_set_up:
            with suppress(BookendError, OSError):
                versions.keep(before, now)
        yield
        if is_set_up:
            text = mask(after.text)
            written = dict.fromkeys(set(split_lines(text)).difference(before.lines), now)
            with suppress(BookendError, OSError):
                versions.add(KeptVersion(after.path, text, now, self.author, written, self.command, is_new))


def _with_lines_at_end(document: Document, lines: Sequence[str]) -> Document:
    newline = line_end(document.text)
    gap = newline if document.text and not document.text.endswith(("\n", "\r")) else ""
    added = "".join(line + newline for line in (*document.closing_lines(), *lines))
    return document.with_text(document.text + gap + added)
