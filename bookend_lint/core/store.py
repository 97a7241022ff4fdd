"""Where the versions and the turns are kept, since they may hold the only copy of some text.

Their safe place is in git's common directory, which outlives `git clean -fdx` and the removal of a worktree:

    .git/bookend/workspace/main/            the main worktree
    .git/bookend/workspace/worktree-NAME/   a linked one

A person's own files are ignored by git, so a linked worktree has none. They are at their home, which is the
same folder of the main worktree, and their versions are in its store.

A workspace in a subfolder has `workspace-CHECKSUM` there. Where there is no git, or a sandbox keeps it
read-only, the files are in `.bookend/local`. Only their owner may read them.
"""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bookend_lint.core import files, git, local
from bookend_lint.core.errors import BookendError, UnreadableError
from bookend_lint.core.roots import CONFIG, LOCAL_FOLDER, OWN_FOLDER, repository_top
from bookend_lint.core.versions import checksum

VERSIONS, TURNS = "versions", "turns"
EXCLUDE = "info/exclude"  # git's ignore file for one clone, on all its branches and worktrees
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

    def is_writable(self) -> bool:
        """Whether all of its files can be replaced and deleted. Only trying tells, in a sandbox."""
        if not self.safe_folder:
            return True
        try:
            files.replace(self._safe_file("probe"), b"", durable=False)
            files.remove(self._safe_file("probe"))
        except (BookendError, OSError):
            return False
        return True

    def names_in(self, folder: str) -> list[str]:
        """The names of a folder's files, in either place."""
        names = {name for place in self._places(folder) for name in files.names_in(place)}
        return sorted(f"{folder}/{name}" for name in names)

    def copies(self, name: str) -> list[bytes]:
        """A file's content in each place where it can be read. A local copy is the newer, and comes first."""
        found = []
        for folder in (self.root and f"{self.root}/{LOCAL_FOLDER}", self.safe_folder):
            if folder and not os.path.islink(f"{folder}/{name}"):
                with suppress(BookendError, OSError):
                    found.append(files.read(f"{folder}/{name}", _MAX_BYTES))
        return list(filter(None, found))

    def read(self, name: str) -> bytes:
        return next(iter(self.copies(name)), b"")

    def write(self, name: str, data: bytes) -> None:
        """Replace the file in the safe place or, failing that, the local one."""
        try:
            files.replace(self._safe_file(name), data, private=True)
        except (BookendError, OSError):
            files.replace(self._local_file(name, create=True), data, private=True)
        else:
            with suppress(BookendError, OSError):
                files.remove(self._local_file(name))

    def remove(self, name: str) -> None:
        """Delete a file from both places, as far as that is possible."""
        for file in self._places(name):
            with suppress(OSError):
                files.remove(file)

    def delete(self) -> None:
        """Delete the safe place with all that is in it."""
        import shutil

        if self.safe_folder:
            shutil.rmtree(self.safe_folder, ignore_errors=True)

    def _places(self, name: str) -> Iterator[str]:
        for locate in (self._local_file, self._safe_file):
            with suppress(BookendError):
                yield locate(name)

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
    def safe_folder(self) -> Path:
        return self.stores_folder / self.worktree

    @property
    def main_top(self) -> Path | None:
        """None for a bare repository, and for one that is kept apart from its files."""
        return self.common_folder.parent if self.common_folder.name == ".git" else None

    @property
    def home(self) -> Path:
        """Without a main worktree it is in git's own folder, since any linked one may be removed."""
        return self.main_top / self.subfolder if self.main_top else self.stores_folder / _MAIN / "files"


def own_store(root: Path) -> Store:
    """The store of the workspace at this real path."""
    checkout = _find_checkout(root)
    return _store_of(root, checkout) if checkout else Store(root, None)


def home_store(root: Path) -> Store:
    """The store that all worktrees share. Its `root` is the home of the person's own files."""
    checkout = _find_checkout(root)
    if checkout and checkout.worktree != _MAIN:
        return Store(checkout.home, checkout.stores_folder / _MAIN)
    return own_store(root)


def private_heading(subfolder: str) -> str:
    """The line of git's local ignore file by which a private workspace is known."""
    return f"# Bookend's private workspace in ./{subfolder}"


def private_root(folder: Path) -> Path | None:
    """The private workspace that another worktree has in this folder's place, if there is one."""
    checkout = _find_checkout(folder)
    ignored = files.read(checkout.common_folder / EXCLUDE) if checkout else None
    if not checkout or private_heading(checkout.subfolder) not in os.fsdecode(ignored or b"").splitlines():
        return None
    roots = [store.root for store in other_stores(folder) if store.root]
    return next((root for root in roots if (root / CONFIG).exists()), None)


def _store_of(root: Path, checkout: _Checkout) -> Store:
    """After a rename it is the old one, until that is moved. A copy of a workspace starts anew."""
    store = Store(root, checkout.safe_folder)
    former = "" if store.exists() else os.fsdecode(local.read(root, local.SUBFOLDER))
    if not former or os.path.exists(os.path.join(repository_top(root) or "", former, OWN_FOLDER)):
        return store
    return Store(root, checkout._replace(subfolder=former.removeprefix("./")).safe_folder)


def gather(root: Path) -> None:
    """Bring the files to the safe place that the workspace's present name gives, if that can be written."""
    checkout = _find_checkout(root)
    if not checkout:
        return
    store = _store_of(root, checkout)
    if store.safe_folder and store.safe_folder != checkout.safe_folder and store.exists():
        files.rename(store.safe_folder, checkout.safe_folder)
    subfolder = os.fsencode(f"./{checkout.subfolder}")
    if local.read(root, local.SUBFOLDER) != subfolder:
        local.write(root, local.SUBFOLDER, subfolder)
    store, only_local = Store(root, checkout.safe_folder), Store(root, None)
    waiting = [*only_local.names_in(VERSIONS), *only_local.names_in(TURNS)]
    if waiting and store.is_writable():
        for name in waiting:
            store.write(name, only_local.read(name))


def other_stores(root: Path) -> list[Store]:
    """The stores of the same workspace in the repository's other worktrees, live or gone."""
    checkout = _find_checkout(root)
    if not checkout:
        return []
    roots = {_MAIN: checkout.home}
    with suppress(git.GitError):
        roots |= {worktree: top / checkout.subfolder for worktree, top in _linked_tops(root).items()}
    others = {*roots, *files.names_in(checkout.stores_folder)} - {checkout.worktree}
    return [Store(roots.get(worktree), checkout.stores_folder / worktree) for worktree in sorted(others)]


def inherited_stores(root: Path) -> list[Store]:
    """The stores of worktrees that are gone. The main worktree inherits them or, if there is none, any."""
    checkout = _find_checkout(root)
    if not checkout or (checkout.main_top and checkout.worktree != _MAIN):
        return []
    others = set(files.names_in(checkout.stores_folder)) - {_MAIN, checkout.worktree}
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
        # The usual place needs no asking, so the store stays in reach where git is not on PATH.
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
