"""The workspace: where it is, how it is configured, and the way to its files on disk."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import NamedTuple

from bookend_lint.core import files
from bookend_lint.core.clock import Clock
from bookend_lint.core.errors import BookendError, UnreadableError
from bookend_lint.workspace.config import Config
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.layout import Layout

OWN_FOLDER = ".bookend"
LOCAL_FOLDER = f"{OWN_FOLDER}/local"
_LOCK_SECONDS = 60


class Workspace(NamedTuple):
    root: Path
    config: Config
    layout: Layout
    clock: Clock

    def file(self, path: str) -> Path:
        """Where a path really is. Refuses one that a link leads out of the workspace."""
        return files.confine(self.root, path)

    def read(self, path: str) -> Document:
        """A file as it is on disk now. A missing one is empty."""
        return Document(self.layout.classify(path), files.read(self.file(path)) or b"")

    def save(self, before: Document, after: Document) -> None:
        """Replace a file, unless someone has changed it since it was read."""
        if after.data != before.data:
            files.replace(self.file(before.path), after.data, was=before.data)

    @property
    def keeps_local_files(self) -> bool:
        """Whether Bookend has been let in. Where it has not, commands that only read leave no trace."""
        return (self.root / OWN_FOLDER).is_dir()

    def local(self, name: str, *, create: bool = False) -> Path:
        """A file in this machine's own folder. `create` makes the folder, which hides itself from git."""
        if create and not (ignore := self.local(".gitignore")).exists():
            files.replace(ignore, b"*\n")
        path = f"{LOCAL_FOLDER}/{name}"
        # These are overwritten without a thought, so a link to one of the user's files would destroy it.
        if (file := self.file(path)) != self.file(OWN_FOLDER) / "local" / name:
            raise UnreadableError(f"{path} is a link, or behind one. Delete the link.")
        return file

    def read_local(self, name: str, limit: int = files.MAX_FILE_BYTES) -> bytes:
        """Empty if it cannot be read: no command depends on a local file."""
        with suppress(BookendError, OSError):
            return files.read(self.local(name), limit) or b""
        return b""

    def locked_if_let_in(self) -> AbstractContextManager["Workspace"]:
        """For mending a workspace that has no Bookend set up, and so no other Bookend writer."""
        return self.locked() if self.keeps_local_files else nullcontext(self)

    @contextmanager
    def locked(self, name: str = "write.lock", wait: float = _LOCK_SECONDS) -> Iterator["Workspace"]:
        """Keep other Bookend writers out. Gives the workspace with its clock read anew, after the wait."""
        from bookend_lint.core.lock import hold

        with hold(self.local(name, create=True), wait):
            yield self._replace(clock=Clock.read(self.config.timezone))
