"""`check` and `audit` on every workspace under a folder, in one report."""

import os
import re
import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from bookend_lint.core.errors import BookendError
from bookend_lint.core.git import find_top
from bookend_lint.engine.audit import whole_history
from bookend_lint.engine.results import Finding, Report, Skipped
from bookend_lint.history.listing import paths_in_play
from bookend_lint.history.subject import Progress, Subject, View
from bookend_lint.routines.audit import audit
from bookend_lint.routines.check import Checked, CheckRequest, Member, check, open_subject, open_with_fallback
from bookend_lint.rules import lost_text_rules
from bookend_lint.text.wording import count, first_few, series
from bookend_lint.workspace.below import find_workspaces, former_workspaces
from bookend_lint.workspace.locate import find_root, open_workspace, workspace_at
from bookend_lint.workspace.workspace import Workspace

_MOST_FOLDERS = 200  # to look into when nobody asked: a plain check must stay quick
_MOST_NAMED = 8
_COMMAND = r"`(?:bookend|git) "


def check_all(start: Path, request: CheckRequest) -> Checked:
    """Check each workspace in and under `start`. With none there, the one above it is checked."""
    start = _real_folder(start)
    with open_subject(workspace_at(start, {}), request.target) as subject:
        present, former = _workspaces(subject, required=not request.options.unattended)

    results = []
    for root in present:
        with _naming(root, start):
            results.append(_check_one(root, request))
    only_reading = request._replace(fix=False, write_baseline=False)
    for workspace in former:
        with _naming(workspace.root, start):
            results.append(check(workspace, only_reading))
    return _merged(start, results, present)


def audit_all(start: Path, *, strict: bool = False, progress: Progress = iter) -> Checked:
    """Audit each workspace in and under `start`, and each one that the history had there."""
    start = _real_folder(start)
    with whole_history(workspace_at(start, {})) as subject:
        present, former = _workspaces(subject)

    results = []
    for root in present:
        with _naming(root, start):
            results.append(audit(open_workspace(root), strict=strict, progress=progress))
    for workspace in former:
        with _naming(workspace.root, start):
            results.append(audit(workspace, strict=strict, progress=progress))
    return _merged(start, results, present)


def workspaces_left_out(start: Path) -> list[str]:
    """Return a line that names the workspaces under `start`, which a plain run leaves out, if any."""
    start = Path(os.path.realpath(start))
    below = find_workspaces(start, most_folders=_MOST_FOLDERS)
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


def _workspaces(subject: Subject, *, required: bool = True) -> tuple[list[Path], list[Workspace]]:
    """Return the roots of the workspaces on disk, and the workspaces that only git has.

    If one is `required`, finding none is an error.
    """
    start = subject.workspace.root
    on_disk = find_workspaces(start)
    paths = paths_in_play(subject)
    former = former_workspaces(start, paths, on_disk)
    present = [workspace.root for workspace in on_disk]
    if subject.view is not View.TREE:
        present = [root for root in present if root == start or _is_in_git(root, start, paths)]
    if not on_disk:
        try:
            return [find_root(start)], []
        except BookendError:
            if required and not former:
                raise
    return present, former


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


@contextmanager
def _naming(root: Path, start: Path) -> Iterator[None]:
    """Say which workspace an error is about."""
    try:
        yield
    except BookendError as error:
        raise BookendError(_about(_folder(root, start), str(error))) from None


def _merged(start: Path, results: Sequence[Checked], present: Sequence[Path]) -> Checked:
    members, findings, skipped, remarks = [], [], [], []
    for result in sorted(results, key=lambda result: result.root):
        member = Member(_folder(result.root, start), result.report.preset, result.root in present)
        members.append(member)
        findings += [_from_start(finding, member) for finding in result.report.findings]
        skipped += [Skipped(rule, _about(member.path, reason)) for rule, reason in result.report.skipped]
        remarks += [_about(member.path, remark) for remark in result.remarks]

    presets = ", ".join(sorted({member.preset for member in members})) or "none"
    accepted = sum(result.report.accepted for result in results)
    report = Report(presets, tuple(findings), tuple(skipped), accepted)
    return Checked(start, report, any(result.failed for result in results), remarks, members)


def _from_start(finding: Finding, member: Member) -> Finding:
    """Make a finding's path, and the commands in its hint, work from the starting folder."""
    path, hint = finding.path, finding.hint
    if member.path != ".":
        path = f"{member.path}/{path}"
        hint = re.sub(_COMMAND, lambda command: f"{command[0]}-C {shlex.quote(member.path)} ", hint)
    if member.on_disk:
        return finding._replace(path=path, hint=hint)
    if finding.rule in lost_text_rules():
        hint = f"Its folder is no longer a workspace. The text is in `git log -p -- {shlex.quote(path)}`."
    return finding._replace(path=path, hint=hint, fixable=False)


def _folder(root: Path, start: Path) -> str:
    return Path(os.path.relpath(root, start)).as_posix()


def _about(folder: str, text: str) -> str:
    return text if folder == "." else f"{folder}/: {text}"
