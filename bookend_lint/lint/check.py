"""Checking the memory and its history, and fixing or accepting what is found."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple

from bookend_lint.core import files, local
from bookend_lint.core.errors import BookendError
from bookend_lint.core.reply import Data, Line
from bookend_lint.history import Progress, Span, Subject, at_commit, staged_files, working_tree
from bookend_lint.lint.engine import Options, accept_findings, report_on
from bookend_lint.lint.findings import Finding, Report, finding_lines, folded, report_data, summary
from bookend_lint.lint.fix import apply_fixes
from bookend_lint.lint.rules import lost_text_rules
from bookend_lint.lint.selection import validate_rule_names
from bookend_lint.losses import look_at
from bookend_lint.text.wording import count, series
from bookend_lint.workspace import BASELINE, Workspace, find_root, open_workspace, workspace_at

# Commits that the hook refused, for the next briefing: a cron job's refusal has no other reader.
REFUSALS = "refusals.log"
_REFUSALS_KEPT = 200


class Target(NamedTuple):
    """What to check. By default it is the working tree."""

    staged: bool = False
    revision: str | None = None
    range: str | None = None  # "A..B"
    forced: bool = False  # B was pushed over A, so what only A holds is lost too
    committing: bool = False  # a commit hook is asking, so a failure refuses the commit
    unstaged_hidden: bool = False  # pre-commit stashes unstaged lines, which must not be taken for lost

    def require_working_tree(self) -> None:
        if self.staged or self.revision is not None or self.range is not None:
            raise BookendError(
                "--fix, --diff and --write-baseline act on the working tree. Run them on their own."
            )


class CheckRequest(NamedTuple):
    target: Target = Target()
    options: Options = Options()
    strict: bool = False  # fail on warnings too
    fix: bool = False
    write_baseline: bool = False


class Member(NamedTuple):
    """One of the workspaces of a recursive run. Its `path` is from the starting folder."""

    path: str
    preset: str
    on_disk: bool = True


class Checked(NamedTuple):
    """The reply of `check` and `audit`. `remarks` say what was changed before the report was made."""

    root: Path
    report: Report
    failed: bool
    remarks: Sequence[str] = ()
    workspaces: Sequence[Member] | None = None  # only for a recursive run
    lists_each: bool = False

    @property
    def shown(self) -> Sequence[Finding]:
        """The findings for a person to read. Programs get all of them."""
        return self.report.findings if self.lists_each else folded(self.report.findings)

    @property
    def summary(self) -> str:
        command = "bookend check" if self.workspaces is None else "bookend check --recursive"
        return summary(self.report, command)

    def lines(self) -> list[Line]:
        lines: list[Line] = []
        if self.workspaces is not None:
            folders = ", ".join(member.path for member in self.workspaces) or "none"
            lines.append(f"Looked at {count(len(self.workspaces), 'workspace')}: {folders}")
        lines += self.remarks
        for finding in self.shown:
            lines += finding_lines(finding)
        rules_by_reason = defaultdict(list)
        for rule, reason in self.report.skipped:
            rules_by_reason[reason].append(rule)
        lines += [f"Skipped {series(rules)}: {reason}" for reason, rules in rules_by_reason.items()]
        return [*lines, self.summary]

    def data(self) -> Data:
        if self.workspaces is None:
            return report_data(self.report)
        return {**report_data(self.report), "workspaces": self.workspaces}


def check(workspace: Workspace, request: CheckRequest) -> Checked:
    """Check the target, after fixing or accepting findings if asked to. A refused commit is logged."""
    target = request.target
    if target.forced and target.range is None:
        raise BookendError("--forced needs --range A..B, where A is the commit that the push replaced.")

    if not (target.revision or target.range or target.unstaged_hidden):
        look_at(workspace)
    if request.write_baseline or request.fix:
        target.require_working_tree()
    remarks = []
    if request.write_baseline:
        with workspace.locked(), working_tree(workspace) as subject:
            accepted = accept_findings(subject)
        remarks.append(f"Accepted {count(accepted, 'finding')} in {BASELINE}.")
    if request.fix:
        remarks += [f"Fixed {path}" for path in apply_fixes(workspace, request.options)]

    with open_subject(workspace, target) as subject:
        report = report_on(subject, request.options)
    failing = report.findings if request.strict and not request.options.unattended else report.errors
    if failing and target.committing and workspace.is_set_up:
        _record_refusal(workspace, failing)
    return Checked(workspace.root, report, bool(failing), remarks, lists_each=bool(request.options.select))


def open_with_fallback(start: Path) -> tuple[Workspace | None, str | None]:
    """Open a workspace for an unattended check, which nothing but a credential may stop.

    If that fails, a warning comes with it, and the workspace has the default settings or is None.
    """
    root = None
    try:
        root = find_root(start)
        workspace = open_workspace(root)
        validate_rule_names(workspace.config)
    except (BookendError, OSError) as error:
        return workspace_at(root, {}) if root else None, f"{error} Going on, since nobody is there to ask."
    return workspace, None


def open_subject(workspace: Workspace, target: Target) -> AbstractContextManager[Subject]:
    """Open the working tree, the index or the commit that the target names."""
    if target.range is not None:
        since, dots, until = target.range.partition("..")
        if not dots or until.startswith("."):
            raise BookendError(f"--range takes two commits, as in main..HEAD, not `{target.range}`.")
        return at_commit(workspace, until or "HEAD", since, forced=target.forced)
    if target.revision is not None:
        return at_commit(workspace, target.revision)
    if target.staged:
        return staged_files(workspace, with_disk=not target.unstaged_hidden)
    return working_tree(workspace, with_disk=not target.unstaged_hidden)


def audit(workspace: Workspace, *, strict: bool = False, progress: Progress = iter) -> Checked:
    """Report the losses. It writes nothing. With `strict`, a warning fails it too."""
    with working_tree(workspace) as subject:
        report = report_losses(subject.with_history(Span(), progress))
    failing = report.findings if strict else report.errors
    return Checked(workspace.root, report, bool(failing))


def report_losses(subject: Subject) -> Report:
    """Report lost text. The baseline hides none of it: only `restore --dismiss` does."""
    return report_on(subject, Options(select=lost_text_rules(), use_baseline=False))


def _record_refusal(workspace: Workspace, findings: Sequence[Finding]) -> None:
    rules = ", ".join(sorted({finding.rule for finding in findings}))
    lines = [*refusals(workspace)[-_REFUSALS_KEPT:], f"{workspace.clock.now:%Y-%m-%d %H:%M} ({rules})"]
    local.write(workspace.root, REFUSALS, "\n".join(lines).encode())


def refusals(workspace: Workspace) -> list[str]:
    """When and why, oldest first."""
    return local.read(workspace.root, REFUSALS).decode(errors="replace").splitlines()


def clear_refusals(workspace: Workspace) -> None:
    files.remove(workspace.local(REFUSALS))
