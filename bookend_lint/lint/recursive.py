"""`check` and `audit` on every workspace under a folder, in one report."""

import os
import re
import shlex
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from bookend_lint.core.errors import BookendError
from bookend_lint.core.git import find_top
from bookend_lint.core.roots import CONFIG
from bookend_lint.core.scope import matches
from bookend_lint.history import Progress, View, all_files
from bookend_lint.lint.check import (
    Checked,
    CheckRequest,
    Member,
    audit,
    check,
    open_subject,
    open_with_fallback,
)
from bookend_lint.lint.findings import Finding, Report, Skipped
from bookend_lint.text.wording import count, first_few, series
from bookend_lint.workspace import Workspace, find_root, is_workspace, open_workspace, workspace_at

_MOST_FOLDERS = 200  # to look into when nobody asked: a plain check must stay quick
_MOST_NAMED = 8
_COMMAND = r"`(?:bookend|git) "

# What looks like memory in these is a sample, a copy or someone else's.
_FOREIGN_FOLDERS = frozenset(
    {
        *(".git", ".bookend", ".cache", ".trash", ".stversions", "worktrees"),
        *("node_modules", "vendor", "site-packages", ".venv", "venv"),
        *("skills", "template", "templates", "examples", "fixtures", "testdata"),
    }
)


def check_all(start: Path, request: CheckRequest) -> Checked:
    """Check each workspace in and under `start`. With none there, the one above it is checked."""
    start = _real_folder(start)
    roots = _roots(start, required=not request.options.unattended)
    with open_subject(workspace_at(start, {}), request.target) as subject:
        if subject.view is not View.TREE:
            paths = {*all_files(subject), *subject.changes}
            roots = [root for root in roots if start.is_relative_to(root) or _is_in_git(root, start, paths)]
    return _merged(start, roots, lambda root: _check_one(root, request))


def audit_all(start: Path, *, strict: bool = False, progress: Progress = iter) -> Checked:
    """Audit each workspace in and under `start`."""
    start = _real_folder(start)
    roots = _roots(start)
    return _merged(start, roots, lambda root: audit(open_workspace(root), strict=strict, progress=progress))


def workspaces_left_out(start: Path) -> list[str]:
    """Return a line that names the workspaces under `start`, which a plain run leaves out, if any."""
    start = Path(os.path.realpath(start))
    below = _find_workspaces(start, most_folders=_MOST_FOLDERS)
    names = [f"{_folder(workspace.root, start)}/" for workspace in below if workspace.root != start]
    if not names:
        return []
    total = count(len(names), "workspace")
    listed = series(first_few(names, _MOST_NAMED))
    return [f"Left out {total} below this folder: {listed}. Add --recursive to include them."]


def _real_folder(start: Path) -> Path:
    if not start.is_dir():
        raise BookendError(f"{start} is not a folder. Give the folder that holds the workspaces.")
    return Path(os.path.realpath(start))


def _roots(start: Path, *, required: bool = True) -> list[Path]:
    """Return the roots of the workspaces. If one is `required`, finding none is an error."""
    try:
        return [workspace.root for workspace in _find_workspaces(start)] or [find_root(start)]
    except BookendError:
        if required:
            raise
        return []


def _is_in_git(root: Path, start: Path, paths: set[str]) -> bool:
    """Tell whether the commit or index that is being checked has anything of this workspace."""
    prefix = f"{_folder(root, start)}/"
    return find_top(root) == find_top(start) and any(path.startswith(prefix) for path in paths)


def _check_one(root: Path, request: CheckRequest) -> Checked:
    if not request.options.unattended:
        return check(open_workspace(root), request)
    workspace, warning = open_with_fallback(root)
    checked = check(workspace or workspace_at(root, {}), request)
    return checked._replace(remarks=[warning, *checked.remarks]) if warning else checked


def _merged(start: Path, roots: Sequence[Path], judge: Callable[[Path], Checked]) -> Checked:
    """Judge each workspace, and make one report of all."""
    results, members, findings, skipped, remarks = [], [], [], [], []
    for root in roots:
        folder = _folder(root, start)
        try:
            result = judge(root)
        except BookendError as error:
            raise BookendError(_about(folder, str(error))) from None
        results.append(result)
        members.append(Member(folder, result.report.preset))
        findings += [_from_start(finding, folder) for finding in result.report.findings]
        skipped += [Skipped(rule, _about(folder, reason)) for rule, reason in result.report.skipped]
        remarks += [_about(folder, remark) for remark in result.remarks]
    presets = ", ".join(sorted({member.preset for member in members})) or "none"
    accepted = sum(result.report.accepted for result in results)
    report = Report(presets, tuple(findings), tuple(skipped), accepted)
    lists_each = any(result.lists_each for result in results)
    return Checked(start, report, any(result.failed for result in results), remarks, members, lists_each)


def _from_start(finding: Finding, folder: str) -> Finding:
    """Make a finding's path, and the commands in its hint, work from the starting folder."""
    if folder == ".":
        return finding
    hint = re.sub(_COMMAND, lambda command: f"{command[0]}-C {shlex.quote(folder)} ", finding.hint)
    return finding._replace(path=f"{folder}/{finding.path}", hint=hint)


def _folder(root: Path, start: Path) -> str:
    return Path(os.path.relpath(root, start)).as_posix()


def _about(folder: str, text: str) -> str:
    return text if folder == "." else f"{folder}/: {text}"


def _find_workspaces(start: Path, *, most_folders: int | None = None) -> list[Workspace]:
    """Return the workspaces in and under this real path. Nearer folders are searched first.

    One whose config is broken comes with the default settings, so open it again before you use it.
    """
    found: list[Workspace] = []
    waiting = deque([start])
    searched = 0
    while waiting and searched != most_folders:
        folder = waiting.popleft()
        searched += 1
        is_memory_folder = _is_read(folder / "MEMORY.md", found) and not (folder / CONFIG).exists()
        workspace = None if is_memory_folder else _workspace_in(folder)
        if workspace and _stands_alone(workspace, found):
            found.append(workspace)
        waiting += [inner for inner in _folders_in(folder) if not _is_excluded(inner, found)]
    return sorted(found, key=lambda workspace: workspace.root)


def _workspace_in(folder: Path) -> Workspace | None:
    try:
        if not is_workspace(folder) or find_root(folder) != folder:
            return None
    except (BookendError, OSError):
        return None
    try:
        return open_workspace(folder)
    except (BookendError, OSError):
        return workspace_at(folder, {})


def _folders_in(folder: Path) -> list[Path]:
    try:
        with os.scandir(folder) as entries:
            names = [entry.name for entry in entries if entry.is_dir(follow_symlinks=False)]
    except OSError:
        return []
    return [folder / name for name in sorted(names) if name not in _FOREIGN_FOLDERS]


def _stands_alone(workspace: Workspace, outer: list[Workspace]) -> bool:
    """Tell whether it is more than a folder of another workspace's memory."""
    if (workspace.root / CONFIG).exists():
        return True
    memory = workspace.root / workspace.config.paths.memory
    if _is_read(memory, outer):
        return False
    # A folder of dated reports looks like a vault, too.
    is_nested = any(_seen_from(outer, workspace.root))
    return not (is_nested and workspace.config.preset.adopted) or memory.exists()


def _is_read(file: Path, workspaces: list[Workspace]) -> bool:
    return any(path in workspace.layout.checked for workspace, path in _seen_from(workspaces, file))


def _is_excluded(file: Path, workspaces: list[Workspace]) -> bool:
    return any(matches(path, workspace.config.exclude) for workspace, path in _seen_from(workspaces, file))


def _seen_from(workspaces: list[Workspace], file: Path) -> Iterator[tuple[Workspace, str]]:
    """Yield each workspace that is above the file, with the file's path in it."""
    for workspace in workspaces:
        if file.is_relative_to(workspace.root):
            yield workspace, file.relative_to(workspace.root).as_posix()
