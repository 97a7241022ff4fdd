"""What a run did to the workspace, seen from the disk and not taken on the assistant's word."""

import os
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.core.roots import LOCAL_FOLDER
from bookend_lint.core.versions import content_version, file_version
from bookend_lint.history import Span, Subject, all_files, files_under, working_tree
from bookend_lint.lint import Options, report_on
from bookend_lint.workspace import Workspace

# The state goes stale by the clock, which is not the run's doing.
_WITHOUT_CHECKPOINT_RULES = Options(ignore=["checkpoint"])


class Inventory(NamedTuple):
    """The workspace at one moment."""

    since: date  # the day of the oldest note that counts as bookkeeping
    head: str | None
    versions: Mapping[str, str]  # of each file's content, by its path
    errors: frozenset[str]  # each as "rule in path"
    bookkeeping: frozenset[str]  # the files that any run may change: the state, the last notes and the like

    def changed_since(self, before: "Inventory") -> list[str]:
        paths = {*self.versions, *before.versions}
        return sorted(path for path in paths if self.versions.get(path) != before.versions.get(path))


def take_inventory(workspace: Workspace, before: Inventory | None = None) -> Inventory:
    """Look at every file. Text that was lost in a commit made since `before` counts as an error too."""
    today, paths = workspace.clock.today, workspace.config.paths
    with working_tree(workspace) as tree:
        subject = tree.with_history(Span(since=before.head) if before and before.head else None)
        head = subject.repository.head if subject.repository else None
        # Today's first write may close the last day before it.
        earlier = next((day for day, _ in subject.source.notes() if day < today), today)
        since = before.since if before else earlier
        notes = [note.path for day, note in subject.source.notes() if day >= since]
        bookkeeping = frozenset([paths.state, paths.backlog, paths.builds, *notes])
        return Inventory(since, head, _versions(subject), _errors(subject), bookkeeping)


def _versions(subject: Subject) -> dict[str, str]:
    """Of the memory, and of every other file that git does not ignore, unless it ignores any new file."""
    root = subject.workspace.root
    others = files_under(root) if subject.is_ignored("any-new-file") else all_files(subject)
    paths = [path for path in (*subject.source.versions, *others) if not path.startswith(f"{LOCAL_FOLDER}/")]
    versions = {path: _version(subject.workspace.place(path)) for path in paths}
    return {path: version for path, version in versions.items() if version}


def _errors(subject: Subject) -> frozenset[str]:
    try:
        report = report_on(subject, _WITHOUT_CHECKPOINT_RULES)
    except BookendError as error:
        return frozenset([str(error)])
    return frozenset(f"{finding.rule} in {finding.path}" for finding in report.errors)


def _version(file: Path) -> str:
    """A value that changes when the file does, but not if it is only touched. Empty for a missing file."""
    if os.path.islink(file):
        return os.readlink(file)
    return content_version(file) or file_version(file).strip()  # the second, if it is too large to read
