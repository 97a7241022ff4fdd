"""The wrap's commit: the changed memory files and the baseline. Whatever else is staged stays staged."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from bookend_lint.core import local
from bookend_lint.core.errors import BookendError
from bookend_lint.core.git import join_fields
from bookend_lint.history import Repository, Subject, working_tree
from bookend_lint.lint import Options, report_on
from bookend_lint.losses import policy_for
from bookend_lint.text.credentials import mask
from bookend_lint.text.wording import count
from bookend_lint.workspace import BASELINE, DISMISSED, Workspace, text_of

_UNFINISHED = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply")
_FROM_INPUT = ("--pathspec-from-file=-", "--pathspec-file-nul")
# For someone who has never told git their name.
STAND_IN_ADDRESS = "bookend@localhost"
_STAND_IN = ("-c", "user.name=Bookend", "-c", f"user.email={STAND_IN_ADDRESS}")


def add_to_first_commit(root: Path, paths: Iterable[str]) -> None:
    """Have the wrap commit these files with the memory, if it is the one to make the first commit."""
    earlier = local.read_record(root, local.FIRST_COMMIT).texts("paths")
    local.write_record(root, local.FIRST_COMMIT, {"paths": sorted({*earlier, *paths})})


def commit_memory(workspace: Workspace) -> tuple[str | None, str]:
    """Returns the new commit, if one was made, and a sentence about it."""
    try:
        with working_tree(workspace) as subject:
            return _commit(subject)
    except BookendError as error:
        reason = str(error).removesuffix(".")
        return None, f"The memory is saved, but not committed: {reason}. See `bookend check`."


def _commit(subject: Subject) -> tuple[str | None, str]:
    git, workspace = subject.git, subject.workspace
    if any((git.git_dir / name).exists() for name in _UNFINISHED):
        raise BookendError("git is in the middle of a merge or rebase")
    paths: set[str] = set()
    set_up = local.read_record(workspace.root, local.FIRST_COMMIT).texts("paths")
    if set_up and not subject.tip:
        # The linter reads only the memory, and a host's settings may have been given a key since.
        created = {*git.untracked(set_up), *git.index(set_up)}
        paths.update(path for path in created if not _holds_credential(workspace.root, path))
    for path in {*subject.changes, *git.untracked([BASELINE, DISMISSED, *workspace.layout.named])}:
        file = workspace.layout.classify(path)
        is_wanted = path == BASELINE or path.startswith(f"{DISMISSED}/") or file.is_memory or policy_for(file)
        if is_wanted and not workspace.layout.is_own(path):
            paths.add(path)
    if not paths:
        return None, "Git has no change to the memory to commit."
    # There may be no commit hook, as when core.hooksPath leads to another folder.
    for finding in report_on(subject, Options(["secret"], only=paths)).errors:
        raise BookendError(f"{finding.path}:{finding.line} {finding.message}")
    files = [workspace.root / path for path in sorted(paths)]
    commit = _commit_only(git, files, f"Save the memory of {workspace.clock.today}")
    return commit, f"Committed {count(len(paths), 'file')} as {commit[:7]}."


def _holds_credential(root: Path, path: str) -> bool:
    text = text_of(root, path)
    return mask(text) != text


def _commit_only(repository: Repository, files: Sequence[Path], message: str) -> str:
    """Commit these files as they are on disk, and return the commit."""

    def names(listed: Sequence[Path]) -> bytes:
        return join_fields(f":(literal){file}" for file in listed)

    present = [file for file in files if os.path.lexists(file)]
    if present:
        repository.run("add", "--intent-to-add", *_FROM_INPUT, stdin=names(present))
    identity = () if repository.author else _STAND_IN
    commit = ("commit", "--quiet", "--only", "--message", message)
    repository.run(*identity, *commit, *_FROM_INPUT, stdin=names(files))
    return repository.resolve("HEAD") or ""
