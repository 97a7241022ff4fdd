"""The ways to open a Subject: on the working tree, on some of its files, on the index or on a commit."""

import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager

from bookend_lint.core.errors import BookendError
from bookend_lint.core.git import GitError
from bookend_lint.history.records import ON_DISK
from bookend_lint.history.repository import Repository
from bookend_lint.history.source import Source
from bookend_lint.history.subject import Span, Subject, View
from bookend_lint.workspace import Workspace


@contextmanager
def working_tree(workspace: Workspace, *, with_disk: bool = True) -> Iterator[Subject]:
    """The files on disk, in a repository or not."""
    with ExitStack() as stack:
        repository: Repository | GitError
        try:
            repository = stack.enter_context(closing(Repository(workspace.root)))
        except GitError as error:
            repository = error
        yield Subject(workspace, View.TREE, repository, with_disk=with_disk)


@contextmanager
def only_files(workspace: Workspace, paths: Iterable[str]) -> Iterator[Subject]:
    """These files on disk, as if there were no others and no repository. It is quick to open."""
    subject = Subject(workspace, View.TREE, GitError("git was not asked"), with_disk=False)
    subject.source = Source(workspace, dict.fromkeys(paths, ON_DISK))
    yield subject


@contextmanager
def staged_files(workspace: Workspace, *, with_disk: bool = True) -> Iterator[Subject]:
    with closing(_repository(workspace)) as repository:
        yield Subject(workspace, View.INDEX, repository, with_disk=with_disk)


@contextmanager
def at_commit(
    workspace: Workspace, revision: str, since: str | None = None, *, forced: bool = False
) -> Iterator[Subject]:
    """A commit at its own time; with `since`, also the commits that lead from there to it.

    `forced` says that the commit took the place of `since`, as in a forced push.
    """
    with closing(_repository(workspace)) as repository:
        name = resolve_commit(repository, revision)
        found = next(repository.commits(name, limit=1, changes=False))
        history = None
        if since is not None:
            start = _start_of_range(repository, since)
            history = Span(since=start)
            if forced and not _is_first_push(since):
                history = history._replace(overwritten=start or since)
        then = workspace._replace(clock=workspace.clock.at(found.committed))
        yield Subject(then, View.COMMIT, repository, found).with_history(history)


def resolve_commit(repository: Repository, revision: str) -> str:
    """The full hash of the commit that the user named. Raises an error if there is none."""
    name = repository.resolve(revision)
    if name is None:
        raise BookendError(f"`{revision}` is not a commit of this repository. Check the name, or fetch it.")
    return name


def _start_of_range(repository: Repository, start: str) -> str | None:
    # After a forced push, a forge names a commit that the clone may not have.
    is_full_hash = re.fullmatch("[0-9a-f]{40,}", start)
    if repository.shallow or is_full_hash or _is_first_push(start):
        return repository.resolve(start)
    return resolve_commit(repository, start)


def _is_first_push(start: str) -> bool:
    """Whether the start of a range is the zeros that a forge gives for a new branch."""
    return not start.strip("0")


def _repository(workspace: Workspace) -> Repository:
    try:
        return Repository(workspace.root)
    except GitError as error:
        raise BookendError(f"{workspace.root}: {error}. Plain `bookend check` works without git.") from None
