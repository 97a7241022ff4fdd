"""Set Bookend up in a folder: plan the steps, take them, and run a first check."""

import os
import textwrap
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from bookend_lint import hosts
from bookend_lint.core import git
from bookend_lint.core.errors import BookendError
from bookend_lint.core.reply import Data
from bookend_lint.core.roots import find_private_root
from bookend_lint.day import add_to_first_commit
from bookend_lint.history import working_tree
from bookend_lint.lint import (
    Finding,
    Options,
    Report,
    accept_findings,
    describe,
    report_data,
    report_on,
    summary,
)
from bookend_lint.losses import look_at
from bookend_lint.setup import advice, commit_hook, mcp_settings, private
from bookend_lint.setup.answers import with_assistants
from bookend_lint.setup.changes import our_files, planned_steps
from bookend_lint.setup.origin import find_origin
from bookend_lint.setup.plan import Plan, make_plan
from bookend_lint.setup.project import Project
from bookend_lint.setup.steps import Action, attempt
from bookend_lint.setup.template import parse_answers
from bookend_lint.text.wording import count
from bookend_lint.workspace import (
    BASELINE,
    Severity,
    open_workspace,
    refuse_foreign,
)

HOOK_KINDS = commit_hook.KINDS
_TOO_LONG = "instructions-size"  # never accepted as an old fault, since adding the protocol may cause it
_FINDINGS_SHOWN = 10
_WIDTH = 100

# Puts a yes-or-no question to the person at the terminal.
Confirm = Callable[[str], bool]


class Choices(NamedTuple):
    """What to set up. `answers` are KEY=VALUE pairs for the template's questions."""

    answers: Sequence[str] = ()
    hosts: Sequence[str] = ()
    hook: str = commit_hook.AUTO
    private: bool = False
    dry_run: bool = False
    team: bool = False


class Done(NamedTuple):
    """A step that was taken, or in a dry run would be. `path` starts at the workspace."""

    action: Action
    path: str
    detail: str


class FirstCheck(NamedTuple):
    """What the first check found, and how many of its findings went into a new baseline."""

    report: Report
    accepted: int


class SetUp(NamedTuple):
    root: str
    preset: str
    dry_run: bool
    steps: list[Done]
    first_check: FirstCheck | None
    notices: list[str]
    next_steps: list[str]

    def lines(self) -> list[str]:
        heading = "Would set up" if self.dry_run else "Setting up"
        lines = [f"{heading} {self.root}, with the {self.preset} preset:"]
        for step in self.steps:
            detail = f": {step.detail}" if step.detail else ""
            lines.append(f"  {step.action:<7}{step.path}{detail}")
        if not _has_changes(self.steps):
            lines.append("  Nothing to add.")
        if self.first_check:
            lines += ["", *_first_check_lines(self.first_check)]
        for notice in self.notices:
            lines += ["", *_wrap(notice)]
        if self.next_steps:
            lines += ["", "Next:"]
            lines += [f"  {step}" for step in self.next_steps]
        return lines

    def data(self) -> Data:
        data = self._asdict()
        if self.first_check:
            report, accepted = self.first_check
            data["first_check"] = {**report_data(report), "accepted": accepted}
        return data


def init(start: Path, folder: str | None, choices: Choices, confirm: Confirm | None = None) -> SetUp:
    """Set up `folder`, or else the workspace around `start`, adding only what is missing.

    With `confirm` there is a person at the terminal, and Copier asks them its questions too.
    Bad input raises BookendError before anything is written.
    """
    git.require_recent()
    project = Project.at(start / os.path.expanduser(folder)) if folder else Project.around(start)
    asked_in = project.root
    private_root = None if project.has_config else find_private_root(asked_in)
    if private_root:
        project = Project.at(Path(private_root))
    plan = _plan(project, choices, confirm)
    if plan.workspace.config.team and not choices.dry_run:
        look_at(plan.workspace)  # own files that git took come back before empty ones are made

    chosen = [hosts.load(name) for name in choices.hosts]
    every_step = chain(planned_steps(plan), mcp_settings.user_steps(project.root, chosen))
    if private_root:
        every_step = chain(every_step, private.wire_worktree(asked_in, plan.workspace, our_files(plan)))
    steps = []
    for planned in every_step:
        step = planned if choices.dry_run else attempt(planned)
        steps.append(Done(step.action, os.path.relpath(step.file, project.root), step.detail))
    has_changed = _has_changes(steps) and not choices.dry_run

    if has_changed and plan.rendering.answers["commit"]:
        add_to_first_commit(project.root, [step.path for step in steps if step.action == Action.CREATE])

    first_check = None
    notices = []
    if not choices.dry_run:
        try:
            first_check = _first_check(project, accept=has_changed and plan.is_new)
        except (BookendError, OSError) as error:
            notices.append(f"The first check could not finish: {error}")

    left_alone = [Path(step.path).name for step in steps if step.action == Action.LEAVE]
    notices += advice.notices(plan, has_hook=commit_hook.NAME not in left_alone)
    next_steps = []
    if has_changed:
        notices += advice.left_to_do(plan)
        notices += mcp_settings.notices(chosen)
        next_steps = advice.next_steps(plan)
    root = str(project.root)
    return SetUp(root, plan.preset.name, choices.dry_run, steps, first_check, notices, next_steps)


def _plan(project: Project, choices: Choices, confirm: Confirm | None) -> Plan:
    if choices.hook not in HOOK_KINDS:
        raise BookendError(f"`{choices.hook}` is not a kind of commit hook. Use {', '.join(HOOK_KINDS)}.")
    if not project.has_config:
        refuse_foreign(project.root)
    in_template = []
    host_files: dict[str, str] = {}
    for name in choices.hosts:
        if name not in hosts.names():
            raise BookendError(f"`{name}` is not a known assistant. Use {', '.join(hosts.names())}.")
        host = hosts.load(name)
        host_files.update({**host.files, **mcp_settings.project_files(host)})
        if host.wiring and not host.files:
            in_template.append(name)

    origin = find_origin()
    given = with_assistants(project, parse_answers(origin, choices.answers), in_template)
    is_private = choices.private or private.is_private(project)
    is_decided = is_private or choices.team or "team" in given or project.has_config
    if choices.team or (not is_decided and _prefers_a_team(project, confirm)):
        given["team"] = True
    elif not is_decided:
        is_private = _prefers_private(project, confirm)
    plan = make_plan(project, origin, given, hook=choices.hook, is_private=is_private, ask=bool(confirm))
    for path, content in host_files.items():
        plan.rendering.files[path] = content.encode()
    return plan


def _prefers_a_team(project: Project, confirm: Confirm | None) -> bool:
    if confirm is None or not advice.suits_a_team(project):
        return False
    return confirm(
        "Several people commit here. Share the lasting facts, and keep each one's notes their own?"
    )


def _prefers_private(project: Project, confirm: Confirm | None) -> bool:
    if confirm is None:
        return False
    readers = project.readers()
    if not readers:
        return False
    return confirm(f"Once committed, the memory can be read by {readers}. Keep it on this machine instead?")


def _first_check(project: Project, *, accept: bool) -> FirstCheck:
    with working_tree(open_workspace(project.root)) as subject:
        report = report_on(subject)
        if accept and any(one.rule != _TOO_LONG for one in report.findings) and not project.has(BASELINE):
            return FirstCheck(report, accept_findings(subject, Options(ignore=[_TOO_LONG])))
        return FirstCheck(report, 0)


def _has_changes(steps: Sequence[Done]) -> bool:
    return any(step.action != Action.LEAVE for step in steps)


def _first_check_lines(first_check: FirstCheck) -> list[str]:
    """The gravest findings. Every credential is shown, since the baseline is about to hide it."""
    report, accepted = first_check
    ranked = sorted(
        report.findings, key=lambda one: (one.rule != "secret", one.rule != _TOO_LONG, one.severity)
    )
    shown = max(_FINDINGS_SHOWN, sum(map(_is_credential, ranked)))
    lines = ["First check:", *map(describe, ranked[:shown])]
    others = Counter(finding.rule for finding in ranked[shown:])
    if others:
        lines.append("Also: " + ", ".join(f"{rule} ({number:,})" for rule, number in others.most_common()))
    lines.append(summary(report))
    if accepted:
        findings = count(accepted, "finding")
        lines.append(f"Accepted {findings} in {BASELINE}, so that only new faults block a commit.")
    return lines


def _is_credential(finding: Finding) -> bool:
    return finding.rule == "secret" and finding.severity == Severity.ERROR


def _wrap(paragraph: str) -> list[str]:
    """Wrap a paragraph, but never inside a `command` that someone may want to copy."""
    parts = paragraph.split("`")
    for inside in range(1, len(parts), 2):
        parts[inside] = parts[inside].replace(" ", "\0")
    lines = textwrap.wrap("`".join(parts), _WIDTH, break_long_words=False, break_on_hyphens=False)
    return [line.replace("\0", " ") for line in lines]
