"""The memory files of the working tree, the index or a commit, behind one type."""

import glob
import os
import stat
from collections.abc import Collection, Iterator, Mapping, Set
from datetime import date
from functools import cached_property
from heapq import merge
from pathlib import Path

from bookend_lint.core import files
from bookend_lint.core.errors import LimitError, UnreadableError
from bookend_lint.core.git import GitError
from bookend_lint.core.versions import file_version
from bookend_lint.history.records import ON_DISK
from bookend_lint.history.repository import Repository
from bookend_lint.markdown import Document, MemoryFile, Role
from bookend_lint.workspace import Workspace, not_checked_out

MAX_FILES = 100_000
_LISTED = f"{ON_DISK}:listed"  # an ordinary file, which is known to be inside the workspace


class Source:
    """Files and their `versions`: a blob's id, or a word for the file as it is on disk.

    `unreadable` says, by path, why something in a memory file's place was left out. `strays` are in a linked
    worktree, while own files are read at home.
    """

    def __init__(
        self, workspace: Workspace, versions: Mapping[str, str], repository: Repository | None = None
    ) -> None:
        self.workspace = workspace
        self.versions = dict(versions)
        self._repository = repository
        self.unreadable: dict[str, str] = {}
        self.strays: list[str] = []
        self._documents: dict[str, Document] = {}
        self._marks: dict[str, str] = {}
        self._oversized: dict[str, str] = {}
        for path, version in versions.items():
            if version == ON_DISK:
                self.add_from_disk(path)

    @classmethod
    def on_disk(cls, workspace: Workspace, repository: Repository | None = None) -> "Source":
        """The working tree.

        With a repository, it can `read` earlier versions, and has the files outside a sparse checkout too.
        """
        source = cls(workspace, {}, repository)
        for path in workspace.layout.named:
            source.add_from_disk(path)
        for root in {workspace.root} if workspace.home_fault else {workspace.root, workspace.home}:
            folders = list(workspace.layout.folders)
            while folders:
                folders += source._add_folder(root, folders.pop())
        for pattern in workspace.layout.include:
            for path in glob.iglob(pattern, root_dir=workspace.root, recursive=True):
                source.add_from_disk(path.replace(os.sep, "/"))
        if repository:
            for path, blob in not_checked_out(workspace.root, workspace.layout.roots).items():
                source._add_from_git(path, blob)
        return source

    def last_note_day(self) -> date | None:
        """The newest day, up to today, that has a note."""
        return next((day for day, _ in self.notes(self.workspace.clock.today)), None)

    @cached_property
    def files(self) -> dict[str, MemoryFile]:
        """Everything that Bookend reads here, in the order of the paths."""
        classified = map(self.workspace.layout.classify, sorted(self.paths))
        return {file.path: file for file in classified if file.role is not Role.OTHER}

    def other_than_notes(self) -> list[MemoryFile]:
        """The `files` that are not daily notes. Listing them costs little, however many notes there are."""
        _, others = self._by_name
        wanted = [file for file in others if file.role not in (Role.NOTE, Role.OTHER)]
        return sorted(wanted, key=lambda file: file.path)

    def with_parts(self, path: str) -> list[str]:
        """A path, and those of the entry files that are parts of it, oldest first."""
        return [path, *(file.path for file in self.other_than_notes() if file.part_of == path)]

    def has(self, path: str) -> bool:
        """Whether it is one of the `files`, without listing them."""
        return path in self.versions and self.workspace.layout.classify(path).role is not Role.OTHER

    def notes(self, until: date = date.max) -> Iterator[tuple[date, MemoryFile]]:
        """The daily notes with their days, newest first. Lazy, so taking a few is cheap."""
        usual, others = self._by_name
        for file in merge(map(self.workspace.layout.classify, usual), others, key=_age, reverse=True):
            if file.role is Role.NOTE and file.day and file.day <= until:
                yield file.day, file

    @cached_property
    def paths(self) -> Set[str]:
        """All that have a version, whether or not Bookend reads them."""
        if len(self.versions) > MAX_FILES:
            raise LimitError(
                f"{self.workspace.layout.notes}/ holds more than the limit of {MAX_FILES:,} files. "
                "Move old years out of it, or list their folders under `exclude` in .bookend/config.yml."
            )
        return self.versions.keys()

    @cached_property
    def _by_name(self) -> tuple[list[str], list[MemoryFile]]:
        """Newest first: the paths whose names sort as their days do, and the other files."""
        layout = self.workspace.layout
        usual = sorted(filter(layout.usual_note.fullmatch, self.paths), reverse=True)
        others = map(layout.classify, sorted(self.paths - set(usual), reverse=True))
        return usual, sorted(others, key=_age, reverse=True)

    def mark(self, path: str) -> str:
        """A value that changes whenever the file does. It is never newer than what was read of the file."""
        if self.versions.get(path) != _LISTED:
            return self.versions.get(path, "")
        if path not in self._marks:
            file = f"{self.workspace.root_of(path)}/{path}"
            try:
                status = os.stat(file)
            except OSError:
                return ""  # an editor is saving it by renaming
            if status.st_size > files.MAX_FILE_BYTES and self.has(path):
                self._oversized[path] = files.too_large(path, status.st_size)
            self._marks[path] = file_version(file, status)
        return self._marks[path]

    def oversized(self, paths: Collection[str]) -> list[str]:
        """The reason for each of these files that is too large to be read."""
        for path in paths:
            self.mark(path)
        return [reason for path, reason in sorted(self._oversized.items()) if path in paths]

    def document(self, path: str) -> Document | None:
        """A file of this source, cached for the next caller."""
        if path not in self._documents and self.has(path):
            self._documents[path] = self.read(path, self.versions[path])
        return self._documents.get(path)

    def read_uncached(self, path: str) -> Document:
        """A file of this source, not cached: ten years of notes would not fit in memory."""
        return self._documents.get(path) or self.read(path, self.versions.get(path))

    def read(self, path: str, version: str | None) -> Document:
        """Any version of any path. None, the version of an absent file, is empty."""
        if version == ON_DISK:
            return self.workspace.read(path)
        if version is None:
            data = None
        elif version == _LISTED:
            self.mark(path)
            if path in self._oversized:
                raise LimitError(self._oversized[path])
            data = files.read(f"{self.workspace.root_of(path)}/{path}")
        else:
            assert self._repository
            data = self._repository.blob(version, path)
        return Document(self.workspace.layout.classify(path), data or b"")

    def overlay(self, document: Document) -> None:
        """Use a document in place of its file, as a fix does before anything is written."""
        self.versions.setdefault(document.path, ON_DISK)
        self.files[document.path] = document.file
        self._documents[document.path] = document

    def add_from_disk(self, path: str) -> None:
        """Take this file from the working tree, or leave it out if it is not there."""
        self.versions.pop(path, None)
        self._marks.pop(path, None)
        self._oversized.pop(path, None)
        try:
            status = os.stat(self.workspace.file(path))
        except UnreadableError as error:
            self.unreadable[path] = str(error)
            return
        except OSError:
            return
        if stat.S_ISREG(status.st_mode):
            self.versions[path] = _LISTED
        elif self.workspace.layout.classify(path).role is not Role.OTHER:
            self.unreadable[path] = (
                f"{path} is a folder, pipe or device. Move it away so that a file can be there."
            )

    def _add_from_git(self, path: str, blob: str) -> None:
        if self.workspace.layout.classify(path).role is Role.OTHER:
            return
        # Read it now: the processes that check a working tree cannot share git's pipe.
        try:
            self._documents[path] = self.read(path, blob)
            self.versions[path] = blob
        except (GitError, LimitError) as error:
            self.unreadable[path] = str(error)

    def _add_folder(self, root: Path, folder: str) -> Iterator[str]:
        """Add a folder's files, and yield the folders in it."""
        try:
            with os.scandir(files.confine(root, folder)) as listing:
                entries = list(listing)
        except UnreadableError as error:
            self.unreadable[folder] = str(error)
            return
        except PermissionError:
            self.unreadable[folder] = f"{folder}/ may not be read. Change its permissions."
            return
        except (FileNotFoundError, NotADirectoryError):
            return
        has_two_roots = self.workspace.home != self.workspace.root
        for entry in entries:
            path = f"{folder}/{entry.name}"
            if entry.name[-3:].lower() != ".md":
                if entry.is_dir(follow_symlinks=False) and not self._is_foreign(path):
                    yield path
            elif has_two_roots and self.workspace.root_of(path) != root:
                if root == self.workspace.root:
                    self.strays.append(path)
            elif entry.is_file(follow_symlinks=False):
                self.versions[path] = _LISTED
            else:
                self.add_from_disk(path)

    def _is_foreign(self, folder: str) -> bool:
        name = folder.rpartition("/")[2]
        return (
            name in (".git", "node_modules")
            or self.workspace.layout.classify(f"{folder}/-.md").role is Role.OTHER
        )


def _age(file: MemoryFile) -> tuple[date, bool]:
    """Within a day, the note that is named by its date alone comes first."""
    return file.day or date.min, not file.date_only
