"""Which commits change a workspace's files.

To find them git must read every commit, and in a large project nearly all are other people's. So the list
is saved, and next time git reads only the commits that have come or gone since.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bookend_lint.core import local
from bookend_lint.core.git import GitError
from bookend_lint.core.roots import CONFIG
from bookend_lint.history.repository import Repository
from bookend_lint.workspace import Workspace

_OF_HEAD = "commits-of-head.cache"
_OF_ALL = "commits-of-all.cache"


class _Listing(NamedTuple):
    """The `commits` that lead to the `tips` and change a file of the workspace, children first."""

    tips: Sequence[str] = ()
    commits: Sequence[str] = ()


def commits_of_head(workspace: Workspace, repository: Repository) -> Sequence[str]:
    """Return the hashes of those in the history of HEAD, children first."""
    tips = [repository.head] if repository.head else []
    return _update(workspace, repository, _OF_HEAD, _load(workspace, _OF_HEAD), tips)


def commits_of_all(workspace: Workspace, repository: Repository) -> Sequence[str]:
    """Return the hashes of those in the history of any branch, tag or stash."""
    known = _load(workspace, _OF_ALL)
    if not known.tips:
        known = _load(workspace, _OF_HEAD)
    return _update(workspace, repository, _OF_ALL, known, repository.all_tips())


def _update(
    workspace: Workspace, repository: Repository, name: str, known: _Listing, tips: Sequence[str]
) -> Sequence[str]:
    if known.tips == tips:
        return known.commits
    paths = _paths(workspace)
    try:
        added = repository.hashes(tips, without=known.tips, paths=paths)
        gone = set(repository.hashes(known.tips, without=tips, paths=paths))
        commits = added + [commit for commit in known.commits if commit not in gone]
    except GitError:  # git has pruned one of the earlier tips
        commits = repository.hashes(tips, without=(), paths=paths)
    local.write_record(workspace.root, name, {"tips": tips, "commits": commits}, _made_from(workspace))
    return commits


def _load(workspace: Workspace, name: str) -> _Listing:
    saved = local.read_record(workspace.root, name, _made_from(workspace))
    return _Listing(saved.texts("tips"), saved.texts("commits"))


def _paths(workspace: Workspace) -> list[str]:
    return [*workspace.layout.roots, CONFIG]


def _made_from(workspace: Workspace) -> str:
    return "\n".join(_paths(workspace))
