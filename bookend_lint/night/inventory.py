"""What a run did to the workspace, seen from the disk and not taken on the assistant's word."""

import os
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from pathlib import Path
from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.core.versions import content_version, file_version
from bookend_lint.history.subject import Span, Subject, working_tree
from bookend_lint.lint.engine import Options, report_on
from bookend_lint.markdown.roles import MemoryFile, Role
from bookend_lint.workspace.workspace import LOCAL_FOLDER, Workspace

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
    history = None
    if before and before.head:
        history = Span(since=before.head)
    with working_tree(workspace, history) as subject:
        head = subject.repository.head if subject.repository else None
        versions = _versions(subject)
        errors = _errors(subject)
    since = before.since if before else _last_earlier_day(workspace, versions)
    notes = [note.path for note in _notes(workspace, versions) if note.day and note.day >= since]
    paths = workspace.config.paths
    bookkeeping = frozenset([paths.state, paths.backlog, paths.builds, *notes])
    return Inventory(since, head, versions, errors, bookkeeping)


def _notes(workspace: Workspace, paths: Iterable[str]) -> list[MemoryFile]:
    return [file for file in map(workspace.layout.classify, paths) if file.role is Role.NOTE]


def _last_earlier_day(workspace: Workspace, paths: Iterable[str]) -> date:
    """The last day before today that has a note, which today's first write may close. Else today."""
    today = workspace.clock.today
    days = [note.day for note in _notes(workspace, paths) if note.day and note.day < today]
    return max(days, default=today)


def _versions(subject: Subject) -> dict[str, str]:
    versions = {}
    for path in _paths(subject):
        if path.startswith(f"{LOCAL_FOLDER}/"):
            continue
        version = _version(subject.workspace.root / path)
        if version:
            versions[path] = version
    return versions


def _errors(subject: Subject) -> frozenset[str]:
    try:
        report = report_on(subject, _WITHOUT_CHECKPOINT_RULES)
    except BookendError as error:
        return frozenset([str(error)])
    return frozenset(f"{finding.rule} in {finding.path}" for finding in report.errors)


def _paths(subject: Subject) -> Iterator[str]:
    """The memory, and every other file that git does not ignore, unless it ignores any new file."""
    yield from subject.source.versions
    if subject.repository and not subject.is_ignored("any-new-file"):
        yield from subject.git.index(["."])
        yield from subject.git.untracked(["."])
        return
    root = subject.workspace.root
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = [name for name in subfolders if not name.startswith(".") and name != "node_modules"]
        for name in names:
            yield Path(folder, name).relative_to(root).as_posix()


def _version(file: Path) -> str:
    """A value that changes when the file does, but not if it is only touched. Empty for a missing file."""
    if os.path.islink(file):
        return os.readlink(file)
    return content_version(file) or file_version(file).strip()  # the second, if it is too large to read
