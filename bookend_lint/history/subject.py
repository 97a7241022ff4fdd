"""What is judged: the working tree, the index or a commit, with the change that it makes."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from copy import copy
from enum import Enum
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any, NamedTuple, TypeVar

from bookend_lint.core.errors import CannotJudgeError
from bookend_lint.core.git import GitError
from bookend_lint.history.memory_commits import commits_of_all, commits_of_head
from bookend_lint.history.records import ON_DISK, Change, Commit
from bookend_lint.history.repository import Merges, Repository, Start, Uncommitted
from bookend_lint.history.source import Source
from bookend_lint.markdown import Document
from bookend_lint.workspace import Workspace

SHALLOW = "shallow clone: fetch the full history"
MOST_COMMITS_READ = 1_000  # of those that change no memory: in a large project, there is no end to them
_PATHS_TO_NAME = 100  # git tries each name on each file, so for more it is quicker to list them all
_Answer = TypeVar("_Answer")


class View(Enum):
    TREE = "tree"
    INDEX = "index"
    COMMIT = "commit"


class Span(NamedTuple):
    """A stretch of history: the commits that lead to the subject's tip, newest first.

    It leaves out those that lead to `since` as well, and ends after `limit` commits. `overwritten` is
    the commit that a forced push replaced with the tip: what it held and the tip lacks is lost too.
    """

    since: str | None = None
    limit: int | None = None
    overwritten: str | None = None


# Wraps the commits that a long search goes through, to show how far it has come.
Progress = Callable[[Sequence[Commit]], Iterable[Commit]]


class Subject:
    """The files in one `view`, and how they differ from the commit before.

    Without `with_disk`, the files on disk cannot be trusted to be whole, and no kept version is consulted.
    """

    def __init__(
        self,
        workspace: Workspace,
        view: View,
        repository: Repository | GitError,
        commit: Commit | None = None,
        *,
        with_disk: bool = True,
    ) -> None:
        self.workspace = workspace
        self.config = workspace.config
        self.clock = workspace.clock
        self.view = view
        self.commit = commit
        self.history: Span | None = None
        self.progress: Progress = iter
        self.repository = repository if isinstance(repository, Repository) else None
        self.why_no_repository = str(repository)
        self._answers: dict[object, Any] = {}
        self._with_disk = with_disk

    @cached_property
    def disk(self) -> "Subject | None":
        """The working tree that the kept versions are compared with, if any."""
        if self.commit or not self._with_disk:
            return None
        if self.view is View.TREE:
            return self
        disk = Subject(self.workspace, View.TREE, self.git)
        disk.source = Source.on_disk(self.workspace, self.git)  # its changes are seldom needed: ask git then
        return disk

    def with_history(self, history: Span | None, progress: Progress = iter) -> "Subject":
        """The same files, with past commits whose losses count too. What has been read is not read again."""
        other = copy(self)
        other.history, other.progress = history, progress
        other._answers = {}
        return other

    def commits_in_history(self) -> Sequence[Commit]:
        """The commits of `history` that touch a file that Bookend reads, children first.

        Each lists all of its changes. A merge comes once for each parent that it differs from.
        """
        return self.memoize(Subject._read_history)

    def _read_history(self) -> list[Commit]:
        if not self.history or not self.tip:
            return []
        since, limit, _ = self.history
        start = self.tip if since else self._history_start
        roots, merges = self.workspace.layout.roots, Merges.EACH_PARENT
        commits = self.git.commits(
            start, since=since, limit=limit, paths=roots, merges=merges, full_history=True, whole=True
        )
        return list(commits)

    def commits_changing(
        self,
        paths: Iterable[str],
        *,
        merges: Merges = Merges.WITHOUT_CHANGES,
        full_history: bool = False,
        changes: bool = True,
    ) -> Iterator[Commit]:
        """The commits up to the `tip` that change one of these files of the workspace, newest first."""
        return self.git.commits(
            self._history_start, paths=paths, merges=merges, full_history=full_history, changes=changes
        )

    def last_commit_changing(self, paths: Iterable[str]) -> Commit | None:
        return next(self.commits_changing(paths, changes=False), None)

    def commits_anywhere(self, paths: Iterable[str]) -> Iterator[Commit]:
        """Every commit of any branch, tag or stash that changes one of these files of the workspace."""
        start = commits_of_all(self.workspace, self.git)
        return self.git.commits(start, paths=paths, merges=Merges.EACH_PARENT, full_history=True)

    @cached_property
    def _history_start(self) -> Start:
        return self.commit.id if self.commit else commits_of_head(self.workspace, self.git)

    @property
    def git(self) -> Repository:
        """The repository, for what cannot be answered without one."""
        if self.repository is None:
            raise CannotJudgeError(self.why_no_repository)
        return self.repository

    @property
    def tip(self) -> str | None:
        """The newest commit of its history."""
        return self.commit.id if self.commit else self.git.head

    @property
    def parents(self) -> Sequence[str]:
        """The commits that it is, or would be, made on."""
        if not self.commit:
            return [self.git.head, *self.git.merging] if self.git.head else []
        if self.git.shallow and not self.commit.parents:
            raise CannotJudgeError(SHALLOW)
        return self.commit.parents

    @cached_property
    def source(self) -> Source:
        layout = self.workspace.layout
        if self.view is View.TREE:
            if self.repository:
                _ = self._uncommitted  # git looks at the files while we list them
            return Source.on_disk(self.workspace, self.repository)
        if self.commit:
            return Source(self.workspace, self.git.tree(self.commit.id, layout.roots), self.git)
        versions = self.git.index(layout.roots)
        # A file that git is told to ignore is never staged, so the one on disk counts. In a team it does
        # not: a commit is judged by what it holds, as CI will judge it.
        unstaged = [path for path in layout.named if path not in versions and not layout.is_own(path)]
        for path in self.git.ignored(path for path in unstaged if (self.workspace.root / path).exists()):
            versions[path] = ON_DISK
        return Source(self.workspace, versions, self.git)

    @cached_property
    def changes(self) -> dict[str, Change]:
        """How it differs from its first parent. An untracked file counts only if it is memory."""
        if self.commit:
            first_parent = self.parents[0] if self.parents else None
            changes = self.git.changes_between(first_parent, self.commit.id)
        elif self.view is View.INDEX:
            changes = self.git.staged()
        else:
            modified, untracked = self._uncommitted()
            new = (path for path in untracked if self.workspace.layout.classify(path).is_memory)
            before = dict.fromkeys(new) | modified
            changes = [Change(path, blob, self._version_on_disk(path)) for path, blob in before.items()]
        return {change.path: change for change in changes}

    def before(self, path: str) -> Document | None:
        """A changed file as its first parent had it; None if it is unchanged or new."""
        change = self.changes.get(path)
        return self.source.read(path, change.before) if change and change.before else None

    def adds(self, path: str) -> bool:
        return path in self.changes and self.changes[path].before is None

    def is_ignored(self, path: str) -> bool:
        return bool(self.repository and self.repository.ignored([path]))

    def tracked(self, paths: Iterable[str]) -> Collection[str]:
        """The files at or under these paths that the commit holds, or else the index."""
        return self.git.tree(self.commit.id, paths) if self.commit else self.git.index(paths)

    def lacks(self, paths: Collection[str]) -> set[str]:
        """The paths that are neither a file nor a folder here. What git ignores may be on another machine."""
        missing = {path for path in paths if path not in self.source.versions}
        if self.view is View.TREE:
            missing = {path for path in missing if not os.path.lexists(self.workspace.place(path))}
        if not missing or not self.repository:
            return missing
        # A sparse checkout leaves tracked files off the disk.
        asked = missing if len(missing) <= _PATHS_TO_NAME else [""]
        held = set(self.tracked(asked))
        if self.view is View.TREE:
            held -= self.changes.keys()
        for path in list(held):
            held.update(str(folder) for folder in PurePosixPath(path).parents)
        return missing - held - set(self.git.ignored(missing))

    def memoize(self, question: Callable[["Subject"], _Answer]) -> _Answer:
        """The answer to a costly question that several rules ask."""
        if question not in self._answers:
            self._answers[question] = question(self)
        answer: _Answer = self._answers[question]
        return answer

    @cached_property
    def _uncommitted(self) -> Callable[[], Uncommitted]:
        return self.git.uncommitted(self.workspace.layout.memory_roots)

    def _version_on_disk(self, path: str) -> str | None:
        exists = not path.startswith("../") and os.path.lexists(self.workspace.place(path))
        return self.source.versions.get(path, ON_DISK if exists else None)
