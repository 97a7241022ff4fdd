"""What can befall a team member's own files, and no others: git deletes them, or a worktree gets a copy.

Commits from before a workspace became a team's still hold the state and the notes. Git deletes those files
whenever it leaves such a commit: in a teammate's first pull, after a visit to an old branch, after a bisect.
"""

import os
from collections.abc import Iterable

from bookend_lint.core import files
from bookend_lint.core.versions import content_version
from bookend_lint.history import Source, last_checked_out_with, working_tree
from bookend_lint.text.encoding import encode
from bookend_lint.text.wording import first_few, series
from bookend_lint.workspace import Versions, Workspace

_MOST_NAMED = 4


def put_back_own_files(workspace: Workspace, versions: Versions, gone: Iterable[str]) -> None:
    """Write each missing one as it was last kept or, failing that, as this clone last had it from git.

    Git takes the state along with the others, or leaves its own copy in a conflict. While the person's state
    is there, it was they who deleted what is `gone`. The caller holds the lock.
    """
    is_own, state = workspace.layout.is_own, workspace.config.paths.state
    has_state = not is_own(state) or os.path.lexists(workspace.place(state))
    if has_state and not any(map(is_own, gone)):
        return
    with working_tree(workspace) as subject:
        if has_state and not subject.git.has_blob(workspace.read(state).data):
            return
        commit = last_checked_out_with(subject.git, state)
        held = subject.git.tree(commit, workspace.layout.roots) if commit else {}
        for path in sorted(filter(is_own, held), key=lambda path: path == state):
            if os.path.lexists(workspace.place(path)):
                continue
            kept = [version for version in versions.of(path) if version.is_whole and version.is_own]
            data = encode(kept[-1].text) if kept else subject.source.read(path, held[path]).data
            if data:
                files.replace(workspace.file(path), data, was=b"")


def stray_warnings(source: Source) -> list[str]:
    """A sentence on the own files that were written in a linked worktree, if there are any."""
    root, home = source.workspace.root, source.workspace.home
    paths = [path for path in source.strays if content_version(root / path) != content_version(home / path)]
    if not paths:
        return []
    return [
        f"This worktree has its own {series(first_few(sorted(paths), _MOST_NAMED))}, which nothing reads "
        f"and which will go with it. Move the text to the same place in {home}."
    ]
