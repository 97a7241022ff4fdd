"""Committing the memory files at the end of the day, where the config asks for that. It never pushes."""

from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.history.committing import commit_only, is_in_the_middle_of_something
from bookend_lint.history.subject import Subject, working_tree
from bookend_lint.losses.policy import policy_for
from bookend_lint.text.wording import count
from bookend_lint.workspace.baseline import BASELINE
from bookend_lint.workspace.workspace import Workspace


class Committed(NamedTuple):
    """The new `commit`, if one was made, and a sentence about it."""

    commit: str | None
    remark: str


def commit_memory(workspace: Workspace) -> Committed:
    """Commit the changed memory files and the baseline. Whatever else is staged stays staged."""
    try:
        with working_tree(workspace) as subject:
            return _commit(subject)
    except BookendError as error:
        reason = str(error).removesuffix(".")
        return Committed(None, f"The memory is saved, but not committed: {reason}. See `bookend check`.")


def _commit(subject: Subject) -> Committed:
    git, workspace = subject.git, subject.workspace
    if is_in_the_middle_of_something(git):
        raise BookendError("git is in the middle of a merge or rebase")
    paths = []
    for path in {*subject.changes, *git.untracked([BASELINE, *workspace.layout.named])}:
        file = workspace.layout.classify(path)
        if path == BASELINE or file.is_memory or policy_for(file):
            paths.append(path)
    if not paths:
        return Committed(None, "Git has no change to the memory to commit.")
    files = [workspace.root / path for path in sorted(paths)]
    commit = commit_only(git, files, f"Save the memory of {workspace.clock.today}")
    return Committed(commit, f"Committed {count(len(paths), 'memory file')} as {commit[:7]}.")
