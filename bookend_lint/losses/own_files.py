"""Putting back a person's own files after git has deleted them.

Commits from before a workspace became a team's still hold the state and the notes. Git deletes those files
whenever it leaves such a commit: in a teammate's first pull, after a visit to an old branch, after a bisect.
"""

import os

from bookend_lint.core import files
from bookend_lint.history import working_tree
from bookend_lint.text.encoding import encode
from bookend_lint.workspace import Versions, Workspace


def put_back_own_files(workspace: Workspace, versions: Versions) -> None:
    """Write each missing one as it was last kept or, failing that, as this clone last had it from git.

    The state goes with the others, so there is nothing to do while it is there. The caller holds the lock.
    """
    state = workspace.config.paths.state
    if not workspace.layout.is_own(state) or os.path.lexists(workspace.place(state)):
        return
    with working_tree(workspace) as subject:
        commit = subject.git.last_checked_out_with(state)
        held = subject.git.tree(commit, workspace.layout.roots) if commit else {}
        for path in sorted(filter(workspace.layout.is_own, held), key=lambda path: path == state):
            if os.path.lexists(workspace.place(path)):
                continue
            kept = [version for version in versions.of(path) if version.is_whole and version.is_own]
            data = encode(kept[-1].text) if kept else subject.source.read(path, held[path]).data
            if data:
                files.replace(workspace.file(path), data, was=b"")
