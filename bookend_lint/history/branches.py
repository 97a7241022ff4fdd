"""What only this clone knows: its local branches, and from the reflog where they have been."""

import os
import re
from collections.abc import Iterator
from datetime import datetime
from itertools import pairwise

from bookend_lint.core.clock import parse_moment
from bookend_lint.core.git import split_fields
from bookend_lint.history.repository import Repository

_FINISHED_REBASE = r"\(finish\): \S+ onto (?P<onto>[0-9a-f]{40,64})$"


def unmerged_branches(git: Repository, limit: int) -> dict[str, datetime]:
    """The local branches that have commits which HEAD lacks, with the time of the last. Newest first."""
    options = (f"--count={limit}", "--sort=-committerdate", "--format=%(committerdate:iso-strict) %(refname)")
    rows = os.fsdecode(git.run("for-each-ref", *options, "--no-merged=HEAD", "refs/heads")).splitlines()
    return {name: parse_moment(moment) for moment, name in (row.split(" ") for row in rows)}


def newest_on_a_branch(git: Repository, commit: str) -> str | None:
    """The newest commit in this one's history that HEAD or a local branch still leads to."""
    tips = git.run("rev-parse", "HEAD", "--branches").decode().split()
    return git.run("merge-base", commit, *tips, accept=(0, 1)).decode().strip() or None


def rebases(git: Repository) -> Iterator[tuple[str, str, str]]:
    """Those of the current branch, newest first: its tip before, the commit it went onto, its tip after."""
    # "@{0}" means the current branch, whose reflog has one entry for a whole rebase.
    output = git.run("log", "--walk-reflogs", "-z", "--format=%H %gs", "@{0}", "--", accept=(0, 128))
    for entry, earlier in pairwise(split_fields(output)):
        after, _, message = entry.partition(" ")
        before, _, _ = earlier.partition(" ")
        rebase = re.search(_FINISHED_REBASE, message)
        if rebase:
            yield before, rebase["onto"], after


def last_checked_out_with(git: Repository, path: str) -> str | None:
    """The commit that HEAD was last at, of those that hold this file."""
    visited = git.run("log", "--walk-reflogs", "--format=%H", "HEAD", "--", accept=(0, 128)).decode().split()
    names = b"".join(os.fsencode(f"{commit}:{git.prefix}{path}\n") for commit in visited)
    kinds = git.run("cat-file", "--batch-check=%(objecttype)", stdin=names).splitlines()
    return next((commit for commit, kind in zip(visited, kinds, strict=True) if kind == b"blob"), None)
