"""What is judged: the working tree, the index or a commit, with the change that it makes."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from enum import Enum
from functools import cached_property
from typing import Any, TypeVar

from bookend_lint.core.errors import BookendError, CannotJudgeError
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.git import GitError
from bookend_lint.workspace.repository import ON_DISK, Change, Commit, Repository, Uncommitted
from bookend_lint.workspace.source import Source
from bookend_lint.workspace.workspace import Workspace

SHALLOW = "shallow clone: fetch the full history"
_PATHS_TO_NAME = 100  # git tries each name on each file, so for more it is quicker to list them all
_Answer = TypeVar("_Answer")


class View(Enum):
    TREE = "tree"
    INDEX = "index"
    COMMIT = "commit"


class Subject:
    """`history` holds the `git log` arguments for past commits whose losses count too.

    `disk` is the working tree that the journal is held against, where that can be done.
    """

    def __init__(
        self,
        workspace: Workspace,
        view: View,
        repository: Repository | GitError,
        commit: Commit | None = None,
        history: Sequence[str] = (),
    ) -> None:
        self.workspace, self.view, self.commit, self.history = workspace, view, commit, history
        self.config, self.clock = workspace.config, workspace.clock
        self.repository = repository if isinstance(repository, Repository) else None
        self._no_repository = str(repository)
        self.track: Callable[[Sequence[Commit]], Iterable[Commit]] = iter  # a progress bar may take its place
        self.disk: Subject | None = self if view is View.TREE else None
        self._answers: dict[object, Any] = {}

    @property
    def git(self) -> Repository:
        """The repository, for what cannot be answered without one."""
        if self.repository is None:
            raise CannotJudgeError(self._no_repository)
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
        unstaged = [
            path for path in layout.named if path not in versions and (self.workspace.root / path).exists()
        ]
        return Source(self.workspace, versions | dict.fromkeys(self.git.ignored(unstaged), ON_DISK), self.git)

    @cached_property
    def changes(self) -> dict[str, Change]:
        """How it differs from its first parent. An untracked file counts only if it is memory."""
        if self.commit:
            changes = self.git.differences(
                "diff-tree", "-r", "--root", "--no-commit-id", *self.parents[:1], self.commit.id
            )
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

    def lacks(self, paths: Collection[str]) -> set[str]:
        """Those of the paths that are no file or folder here. What git ignores may be on another machine."""
        missing = {path for path in paths if path not in self.source.versions}
        if self.view is View.TREE:
            missing = {path for path in missing if not os.path.lexists(self.workspace.root / path)}
        if not missing or not self.repository:
            return missing
        # A sparse checkout leaves tracked files off the disk.
        asked = missing if len(missing) <= _PATHS_TO_NAME else [""]
        held = set(self.git.tree(self.commit.id, asked) if self.commit else self.git.index(asked))
        if self.view is View.TREE:
            held -= self.changes.keys()
        held |= {path[:cut] for path in held for cut, mark in enumerate(path) if mark == "/"}
        return missing - held - set(self.git.ignored(missing))

    def once(self, question: Callable[["Subject"], _Answer]) -> _Answer:
        """The answer to a costly question that several rules ask."""
        if question not in self._answers:
            self._answers[question] = question(self)
        answer: _Answer = self._answers[question]
        return answer

    @cached_property
    def _uncommitted(self) -> Callable[[], Uncommitted]:
        return self.git.uncommitted(self.workspace.layout.memory_roots)

    def _version_on_disk(self, path: str) -> str | None:
        exists = not path.startswith("../") and os.path.lexists(self.workspace.root / path)
        return self.source.versions.get(path, ON_DISK if exists else None)


@contextmanager
def working_tree(workspace: Workspace, history: Sequence[str] = ()) -> Iterator[Subject]:
    with ExitStack() as stack:
        repository: Repository | GitError
        try:
            repository = stack.enter_context(closing(Repository(workspace.root)))
        except GitError as error:
            repository = error
        yield Subject(workspace, View.TREE, repository, history=history)


@contextmanager
def index(workspace: Workspace) -> Iterator[Subject]:
    with closing(_repository(workspace)) as repository:
        subject = Subject(workspace, View.INDEX, repository)
        subject.disk = Subject(workspace, View.TREE, repository)
        yield subject


@contextmanager
def commit(workspace: Workspace, revision: str, since: str | None = None) -> Iterator[Subject]:
    """A commit at its own time; with `since`, also the commits that lead from there to it."""
    with closing(_repository(workspace)) as repository:
        name = repository.resolve(revision)
        if name is None:
            raise BookendError(f"`{revision}` is no commit of this repository. Check the name, or fetch it.")
        found = next(repository.log("-1", name, changes=False))
        history = [] if since is None else [name, *_excluding(repository, since)]
        then = workspace._replace(clock=workspace.clock.at(found.committed))
        yield Subject(then, View.COMMIT, repository, found, history)


def _excluding(repository: Repository, start: str) -> list[str]:
    if name := repository.resolve(start):
        return [f"^{name}"]
    # A forge gives zeros for a branch's first push, and a vanished commit for a forced one.
    if (
        repository.shallow
        or not start.strip("0")
        or (len(start) >= 40 and not start.strip("0123456789abcdef"))
    ):
        return []
    raise BookendError(f"`{start}` is no commit of this repository. Check the name, or fetch it.")


def _repository(workspace: Workspace) -> Repository:
    try:
        return Repository(workspace.root)
    except GitError as error:
        raise BookendError(f"{workspace.root}: {error}. Plain `bookend check` works without git.") from None
