"""The workspace: where it is, how it is configured, and the way to its files on disk."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, TypeVar

from bookend_lint.core import files, local, lock
from bookend_lint.core.clock import Clock
from bookend_lint.core.environment import is_unattended
from bookend_lint.core.errors import UnreadableError
from bookend_lint.core.roots import OWN_FOLDER
from bookend_lint.core.store import Store, home_store, own_store
from bookend_lint.markdown import Document
from bookend_lint.turns import Turns
from bookend_lint.workspace.config import Config
from bookend_lint.workspace.editor import Editor
from bookend_lint.workspace.layout import Layout
from bookend_lint.workspace.versions import Versions

_LOCK_SECONDS = 60
_Result = TypeVar("_Result")


class Workspace(NamedTuple):
    """`home` has the person's own files. It is the `root`, except in a linked worktree of a team.

    `command` is a new name each time that it is opened. `undo` takes back all that one has written.
    """

    root: Path
    home: Path
    config: Config
    layout: Layout
    clock: Clock
    command: str
    home_fault: str = ""  # why the own files cannot be used from here

    def root_of(self, path: str) -> Path:
        """The folder from which this path starts."""
        return self.home if self.home is not self.root and self.layout.is_own(path) else self.root

    def place(self, path: str) -> Path:
        """Where a path is on disk, without following links."""
        return self.root_of(path) / path

    def shown(self, path: str) -> str:
        """How to reach a path from the root: as it is or, in another worktree, in full."""
        return path if self.root_of(path) == self.root else str(self.place(path))

    def file(self, path: str) -> Path:
        """Where a path really is. Refuses one that a link leads out of the workspace."""
        if self.home_fault and self.layout.is_own(path):
            raise UnreadableError(self.home_fault)
        return files.confine(self.root_of(path), path)

    def read(self, path: str) -> Document:
        """A file as it is on disk now. A missing one is empty."""
        return Document(self.layout.classify(path), files.read(self.file(path)) or b"")

    def edit(
        self, change: Callable[[Editor], _Result], *, set_up: bool = True, dry_run: bool = False
    ) -> _Result:
        """Change memory files: lock, call `change`, and write what it asked of the editor.

        `change` is called again if someone saves one of the files meanwhile, so it must have no other
        effect that cannot be repeated. Without `set_up`, no `.bookend/` is made where there is none.
        """
        if dry_run:
            return change(Editor(self))  # an editor writes nothing until it is run
        if not set_up and not self.is_set_up:
            return Editor(self).run(change)
        with self.locked() as workspace:
            return Editor(workspace).run(change)

    @property
    def is_set_up(self) -> bool:
        """Whether there is a `.bookend/`. Where there is none, commands that only read leave no trace."""
        return (self.root / OWN_FOLDER).is_dir()

    def versions(self) -> Versions:
        """The versions of its files that are kept now."""
        at_home = home_store(self.root) if self.home != self.root else None
        return Versions(own_store(self.root), at_home, self.layout.is_own)

    def turns(self) -> Turns:
        """The turns that may be shown: none to an unattended run, and none if they are turned off."""
        may_show = self.config.capture and not is_unattended()
        return Turns(own_store(self.root) if may_show else Store(None, None), self.clock.now.timestamp())

    def local(self, name: str, *, create: bool = False) -> Path:
        """A file in this machine's own folder. `create` makes the folder, which hides itself from git."""
        return Path(local.path(self.root, name, create=create))

    @contextmanager
    def locked(self, name: str = "write.lock", wait: float = _LOCK_SECONDS) -> Iterator["Workspace"]:
        """Keep other Bookend writers out. Gives the workspace with its clock read anew, after the wait."""
        with lock.hold(local.path(self.home, name, create=True), wait):
            yield self._replace(clock=self.clock.refreshed())
