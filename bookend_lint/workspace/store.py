"""Where the journal and the snapshots are kept, since they may hold the only copy of some text.

Their safe place is in git's common directory, which outlives `git clean -fdx` and the removal of a worktree:

    .git/bookend/workspace/main/            the main worktree
    .git/bookend/workspace/worktree-NAME/   a linked one

A workspace in a subfolder has `workspace-CHECKSUM` there. Where there is no git, or a sandbox keeps it
read-only, the files are in `.bookend/local`. So a reader must look in both places.
"""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bookend_lint.core import files, git, local
from bookend_lint.core.errors import BookendError, UnreadableError
from bookend_lint.core.roots import repository_top
from bookend_lint.core.versions import checksum
from bookend_lint.workspace import probing

_MAIN = "main"
_LINKED = "worktree-"
_MAX_BYTES = 10 * files.MAX_FILE_BYTES


class Store(NamedTuple):
    """The two places of one worktree's workspace. `root` is None once the worktree is gone."""

    root: Path | None
    safe_folder: Path | None

    def exists(self) -> bool:
        """Whether anything was ever kept in the safe place."""
        return self.safe_folder is not None and os.path.isdir(self.safe_folder)

    def read_safe(self, name: str) -> bytes:
        """Empty if the file cannot be read."""
        try:
            return files.read(self._safe_file(name), _MAX_BYTES) or b""
        except (BookendError, OSError):
            return b""

    def read_local(self, name: str) -> bytes:
        return local.read(self.root, name, _MAX_BYTES) if self.root else b""

    def size(self, name: str) -> int:
        """The bytes that a file takes in both places together."""
        total = 0
        for locate in (self._safe_file, self._local_file):
            with suppress(BookendError, OSError):
                total += os.path.getsize(locate(name))
        return total

    def names_in(self, folder: str) -> set[str]:
        """The names of a folder's files, in either place."""
        return _names_in(self._safe_file, folder) | self.local_names_in(folder)

    def local_names_in(self, folder: str) -> set[str]:
        return _names_in(self._local_file, folder)

    def append(self, name: str, data: bytes) -> None:
        """Add to the file in the safe place or, failing that, to the local one."""
        try:
            files.append(self._safe_file(name), data)
        except (BookendError, OSError):
            files.append(self._local_file(name, create=True), data)

    def write_safe(self, name: str, data: bytes, *, durable: bool = True) -> bool:
        """Replace the file in the safe place, and delete the local one. Returns whether that was possible."""
        try:
            files.replace(self._safe_file(name), data, durable=durable)
        except (BookendError, OSError):
            return False
        with suppress(BookendError, OSError):
            files.remove(self._local_file(name))
        return True

    def write(self, name: str, data: bytes, *, durable: bool = True) -> None:
        """Replace the file in the safe place or, failing that, the local one."""
        if not self.write_safe(name, data, durable=durable):
            self.write_local(name, data, durable=durable)

    def write_local(self, name: str, data: bytes, *, durable: bool = True) -> None:
        files.replace(self._local_file(name, create=True), data, durable=durable)

    def remove(self, name: str) -> None:
        """Delete a file from both places, as far as that is possible."""
        for locate in (self._safe_file, self._local_file):
            with suppress(BookendError, OSError):
                files.remove(locate(name))

    def delete(self) -> None:
        """Delete the safe place with all that is in it."""
        import shutil

        if self.safe_folder:
            shutil.rmtree(self.safe_folder, ignore_errors=True)

    def _safe_file(self, name: str) -> str:
        if not self.safe_folder:
            raise UnreadableError(f"{self.root} is not in a git repository.")
        file = str(self.safe_folder / name)
        if os.path.realpath(file) != file:
            raise UnreadableError(f"{file} is a link, or behind one. Delete the link.")
        return file

    def _local_file(self, name: str, *, create: bool = False) -> str:
        if not self.root:
            raise BookendError(f"cannot write in {self.safe_folder}. Allow writing, and try again.")
        return local.path(self.root, name, create=create)


class _Checkout(NamedTuple):
    """Where a workspace is in git. `worktree` names its store, and `subfolder` is empty at the top."""

    common_folder: Path
    worktree: str
    subfolder: str

    @property
    def stores_folder(self) -> Path:
        name = f"workspace-{checksum(self.subfolder)}" if self.subfolder else "workspace"
        return self.common_folder / "bookend" / name

    @property
    def main_top(self) -> Path | None:
        """None for a bare repository, and for one that is kept apart from its files."""
        return self.common_folder.parent if self.common_folder.name == ".git" else None


def own_store(root: Path) -> Store:
    """The store of the workspace at this real path."""
    checkout = _find_checkout(root)
    if not checkout:
        return Store(root, None)
    return Store(root, checkout.stores_folder / checkout.worktree)


def other_stores(root: Path) -> list[Store]:
    """The stores of the same workspace in the repository's other worktrees, live or gone."""
    checkout = _find_checkout(root)
    if not checkout:
        return []
    tops = {}
    with suppress(git.GitError):
        tops = _linked_tops(root)
    if checkout.main_top:
        tops[_MAIN] = checkout.main_top
    stores = []
    for worktree in sorted({*tops, *probing.names_in(checkout.stores_folder)} - {checkout.worktree}):
        other_root = tops[worktree] / checkout.subfolder if worktree in tops else None
        stores.append(Store(other_root, checkout.stores_folder / worktree))
    return stores


def inherited_stores(root: Path) -> list[Store]:
    """The stores of worktrees that are gone. The main worktree inherits them or, if there is none, any."""
    checkout = _find_checkout(root)
    if not checkout or (checkout.main_top and checkout.worktree != _MAIN):
        return []
    others = set(probing.names_in(checkout.stores_folder)) - {_MAIN, checkout.worktree}
    try:
        gone = others - _linked_tops(root).keys() if others else ()
    except git.GitError:
        return []
    stores = []
    for worktree in sorted(gone):
        lock = checkout.common_folder / "worktrees" / worktree.removeprefix(_LINKED) / "locked"
        if worktree.startswith(_LINKED) and not lock.exists():
            stores.append(Store(None, checkout.stores_folder / worktree))
    return stores


def _find_checkout(root: Path) -> _Checkout | None:
    top = repository_top(root)
    if top is None:
        return None
    subfolder = files.relative_path(top, str(root)) or ""
    if os.path.exists(os.path.join(top, ".git", "HEAD")):
        # The usual place needs no asking, so the journal stays in reach where git is not on PATH.
        return _Checkout(Path(top, ".git").resolve(), _MAIN, subfolder)
    try:
        return _ask_git(Path(top), subfolder) if Path(top, ".git").is_file() else None
    except git.GitError:
        return None


def _ask_git(top: Path, subfolder: str) -> _Checkout:
    answer = git.run(top, "rev-parse", "--git-dir", "--git-common-dir")
    own, common = ((top / line).resolve() for line in os.fsdecode(answer).splitlines())
    return _Checkout(common, _MAIN if own == common else _LINKED + own.name, subfolder)


def _linked_tops(root: Path) -> dict[str, Path]:
    """The folder of each linked worktree that is still there, by the name of its store."""
    listing = os.fsdecode(git.run(root, "worktree", "list", "--porcelain"))
    _main, *linked = map(Path, re.findall(r"(?m)^worktree (.+)", listing))
    return {_ask_git(top, "").worktree: top for top in linked if (top / ".git").exists()}


def _names_in(locate: Callable[[str], str], folder: str) -> set[str]:
    try:
        return {f"{folder}/{name}" for name in os.listdir(locate(folder))}
    except (BookendError, OSError):
        return set()
