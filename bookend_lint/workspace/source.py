"""The memory files of the working tree, the index or a commit, behind one type."""

import os
import stat
import time
import zlib
from collections.abc import Iterator, Mapping, Set
from contextlib import suppress
from datetime import date
from functools import cached_property
from heapq import merge

from bookend_lint.core import files
from bookend_lint.core.errors import LimitError, UnreadableError
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.layout import MemoryFile, Role
from bookend_lint.workspace.repository import ON_DISK, Repository
from bookend_lint.workspace.workspace import Workspace

MAX_FILES = 100_000
_SETTLED_NS = 2_000_000_000  # the coarsest tick of a file system's clock


class Source:
    """Files and their `versions`: a blob's id, or a mark that changes whenever the file on disk does.

    `unreadable` says, by path, why something in a memory file's place was left out, and `oversized` why
    a file on disk will be refused.
    """

    def __init__(
        self, workspace: Workspace, versions: Mapping[str, str], repository: Repository | None = None
    ) -> None:
        self.workspace, self.versions, self._repository = workspace, dict(versions), repository
        self.unreadable: dict[str, str] = {}
        self.oversized: dict[str, str] = {}
        self._documents: dict[str, Document] = {}
        for path in [path for path, version in versions.items() if version == ON_DISK]:
            self.add_from_disk(path)

    @classmethod
    def on_disk(cls, workspace: Workspace, repository: Repository | None = None) -> "Source":
        """The working tree. With a repository, it can `read` earlier versions too."""
        source = cls(workspace, {}, repository)
        for path in workspace.layout.named:
            source.add_from_disk(path)
        folders = list(workspace.layout.folders)
        while folders:
            folders += source._add_folder(folders.pop())
        return source

    def last_note_day(self) -> date | None:
        """The newest day, up to today, that has a note."""
        return next((day for day, _ in self.notes(self.workspace.clock.today)), None)

    @cached_property
    def files(self) -> dict[str, MemoryFile]:
        """Everything that Bookend reads here, in the order of the paths."""
        classified = map(self.workspace.layout.classify, sorted(self.paths))
        return {file.path: file for file in classified if file.role is not Role.OTHER}

    def has(self, path: str) -> bool:
        """Whether it is one of the `files`, without listing them."""
        return path in self.versions and self.workspace.layout.classify(path).role is not Role.OTHER

    def notes(self, until: date = date.max) -> Iterator[tuple[date, MemoryFile]]:
        """The daily notes with their days, newest first. Whoever needs only a few pays for no more."""
        usual, others = self._by_name
        merged = merge(map(self.workspace.layout.classify, usual), others, key=_age, reverse=True)
        return (
            (file.day, file) for file in merged if file.role is Role.NOTE and file.day and file.day <= until
        )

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

    def document(self, path: str) -> Document | None:
        """A file of this source, kept for whoever asks next."""
        if path not in self._documents and self.has(path):
            self._documents[path] = self.read(path, self.versions[path])
        return self._documents.get(path)

    def glance(self, path: str) -> Document:
        """A file of this source, not kept: ten years of notes would not fit in memory."""
        return self._documents.get(path) or self.read(path, self.versions.get(path))

    def read(self, path: str, version: str | None) -> Document:
        """Any version of any path. None, the version of an absent file, is empty."""
        if version == ON_DISK:
            return self.workspace.read(path)
        if version is None:
            data = None
        elif version.startswith(ON_DISK):
            if path in self.oversized:
                raise LimitError(self.oversized[path])
            data = files.read(f"{self.workspace.root}/{path}")  # confined when it was listed
        else:
            assert self._repository
            data = self._repository.blob(version, path)
        return Document(self.workspace.layout.classify(path), data or b"")

    def pretend(self, document: Document) -> None:
        """Let a document stand in for its file, as a fix does before anything is written."""
        self.versions.setdefault(document.path, ON_DISK)
        self.files[document.path] = document.file
        self._documents[document.path] = document

    def add_from_disk(self, path: str) -> None:
        self.versions.pop(path, None)
        try:
            self._add(path, os.stat(self.workspace.file(path)))
        except UnreadableError as error:
            self.unreadable[path] = str(error)
        except OSError:
            return

    def _add_folder(self, folder: str) -> Iterator[str]:
        """Adds its files, and yields the folders in it."""
        try:
            with os.scandir(self.workspace.file(folder)) as listing:
                entries = list(listing)
        except UnreadableError as error:
            self.unreadable[folder] = str(error)
            return
        except PermissionError:
            self.unreadable[folder] = f"{folder}/ may not be read. Change its permissions."
            return
        except (FileNotFoundError, NotADirectoryError):
            return
        for entry in entries:
            path = f"{folder}/{entry.name}"
            if entry.name[-3:].lower() != ".md":
                if entry.is_dir(follow_symlinks=False) and not self._is_foreign(path):
                    yield path
            elif entry.is_symlink():
                self.add_from_disk(path)
            else:
                try:
                    self._add(path, entry.stat())
                except FileNotFoundError:
                    continue  # an editor is saving it by renaming

    def _is_foreign(self, folder: str) -> bool:
        name = folder.rpartition("/")[2]
        return (
            name in (".git", "node_modules")
            or self.workspace.layout.classify(f"{folder}/-.md").role is Role.OTHER
        )

    def _add(self, path: str, status: os.stat_result) -> None:
        ordinary = stat.S_ISREG(status.st_mode)
        if not ordinary or status.st_size > files.MAX_FILE_BYTES:
            if self.workspace.layout.classify(path).role is Role.OTHER:
                return
            if not ordinary:
                self.unreadable[path] = (
                    f"{path} is a folder, pipe or device. Move it away so that a file can be there."
                )
                return
            self.oversized[path] = files.too_large(path, status.st_size)
        version = f"{ON_DISK}:{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"
        # A file that changed within the last tick could change again and show the same times.
        if time.time_ns() - status.st_ctime_ns < _SETTLED_NS and status.st_size <= files.MAX_FILE_BYTES:
            with suppress(PermissionError):  # whoever reads it will say so
                version += f":{zlib.crc32(files.read(f'{self.workspace.root}/{path}') or b'')}"
        self.versions[path] = version


def _age(file: MemoryFile) -> tuple[date, bool]:
    """Within a day, the note that is named by its date alone comes first."""
    return file.day or date.min, not file.date_only
