"""What each side of the merge in progress has erased."""

import os
import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from bookend_lint.core import files, git
from bookend_lint.merge.baseline import read_hashes
from bookend_lint.text.encoding import decode_lines
from bookend_lint.workspace.baseline import BASELINE, read_baseline
from bookend_lint.workspace.workspace import Workspace

_PICKED = re.compile(r"\w+ (?:-[Cc] )?(?P<commit>[0-9a-f]{7,})\b")


class Erasures(NamedTuple):
    """The marks of erased text: `all` that are known, and those that only one side has."""

    all: Collection[str] = ()
    only_ours: Collection[str] = ()
    only_theirs: Collection[str] = ()


def find_erasures(workspace: Workspace) -> Erasures:
    """What each side has erased. Git has not merged the baseline yet, so theirs comes from their commit."""
    ours = read_baseline(workspace).dismissed
    commit = _their_commit(workspace.root)
    if commit is None:
        return Erasures(ours)
    stored = git.run(workspace.root, "cat-file", "blob", f"{commit}:./{BASELINE}", accept=(0, 128))
    theirs = set(read_hashes(stored).dismissed)
    # What both sides know as erased, and one has all the same, was written again on purpose.
    return Erasures(ours | theirs, only_ours=ours - theirs, only_theirs=theirs - ours)


def _their_commit(folder: Path) -> str | None:
    """The commit that a merge or a rebase is bringing in. Git does not say it for a stash or cherry-pick."""
    for name in os.environ:
        if name.startswith("GITHEAD_"):
            return name.removeprefix("GITHEAD_")
    path = os.fsdecode(git.run(folder, "rev-parse", "--git-path", "rebase-merge/done")).strip()
    steps = decode_lines(files.read(folder / path) or b"")
    picked = _PICKED.match(steps[-1]) if steps else None
    return picked["commit"] if picked else None
