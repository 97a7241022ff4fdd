"""Which commits change a workspace's files.

To find them git must read every commit, and in a large project nearly all are other people's. So the list
is saved, and next time git reads only the commits that have come or gone since.
"""

from collections.abc import Sequence

from bookend_lint.core import local
from bookend_lint.core.git import GitError
from bookend_lint.core.roots import CONFIG
from bookend_lint.history.repository import Repository, Start, one_a_line
from bookend_lint.workspace import Workspace

_OF_HEAD = "commits-of-head.cache"
_OF_ALL = "commits-of-all.cache"


def commits_of_head(workspace: Workspace, repository: Repository) -> Start:
    """Those in the history of HEAD, children first."""
    if not _may_list(workspace, repository):
        return repository.head or ""
    return _listed(workspace, repository, _OF_HEAD, [repository.head] if repository.head else [])


def commits_of_all(workspace: Workspace, repository: Repository) -> Start:
    """Those in the history of HEAD or of any branch, tag or stash."""
    if not _may_list(workspace, repository):
        return "--all"
    tips = {*repository.run("rev-parse", "--all").decode().split(), repository.head}
    return _listed(workspace, repository, _OF_ALL, sorted(filter(None, tips)))


def _may_list(workspace: Workspace, repository: Repository) -> bool:
    """A list pays only if it can be saved, and holds only if no more history can be fetched."""
    return workspace.is_set_up and not repository.shallow


def _listed(workspace: Workspace, repository: Repository, name: str, tips: Sequence[str]) -> Sequence[str]:
    """Bring the list that is saved under this name up to date, so that it has those that lead to `tips`."""
    paths = [*workspace.layout.roots, CONFIG]
    made_from = "\n".join(paths)

    def between(old_tips: Sequence[str], new_tips: Sequence[str]) -> list[str]:
        revisions = one_a_line([*new_tips, *(f"^{commit}" for commit in old_tips)])
        options = ("--full-history", "--date-order", "--stdin", *repository.pathspecs(paths))
        return repository.run("rev-list", *options, stdin=revisions).decode().split() if new_tips else []

    saved = local.read_record(workspace.root, name, made_from)
    if not saved.texts("tips"):
        saved = local.read_record(workspace.root, _OF_HEAD, made_from)  # it has most of any list
    known_tips, known = saved.texts("tips"), saved.texts("commits")
    if known_tips == tips:
        return known
    try:
        gone = set(between(tips, known_tips))
        commits = between(known_tips, tips) + [commit for commit in known if commit not in gone]
    except GitError:  # git has pruned one of the earlier tips
        commits = between((), tips)
    local.write_record(workspace.root, name, {"tips": tips, "commits": commits}, made_from)
    return commits
