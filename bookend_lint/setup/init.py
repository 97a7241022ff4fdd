"""Set Bookend up in a folder, or upgrade it there: plan the steps, take them, and run a first check."""

import os
from collections.abc import Iterator
from pathlib import Path

from bookend_lint import lint
from bookend_lint.core import git
from bookend_lint.core.errors import BookendError
from bookend_lint.core.roots import find_private_root
from bookend_lint.day import add_to_first_commit
from bookend_lint.history import working_tree
from bookend_lint.losses import look_at
from bookend_lint.setup import advice, changes, mcp_settings, personal, private
from bookend_lint.setup.account import TOO_LONG, Done, FirstCheck, SetUp
from bookend_lint.setup.plan import Choices, Confirm, Plan, make_plan
from bookend_lint.setup.project import Project
from bookend_lint.setup.steps import Action, Step, attempt
from bookend_lint.workspace import BASELINE, open_workspace


def init(start: Path, folder: str | None, choices: Choices, confirm: Confirm | None = None) -> SetUp:
    """Set up `folder`, or else the workspace around `start`, changing only what is missing or outdated.

    With `confirm` there is a person at the terminal, and Copier asks them its questions too.
    Bad input raises BookendError before anything is written.
    """
    git.require_recent()
    asked = Project.at(start / os.path.expanduser(folder)) if folder else Project.around(start)
    notices = personal.notices(asked, folder) if choices.personal else []
    private_root = None if asked.has_config else find_private_root(asked.root)
    project = Project.at(Path(private_root)) if private_root else asked
    plan = make_plan(project, choices, confirm)
    if plan.workspace.config.team and not choices.dry_run:
        look_at(plan.workspace)  # own files that git took come back before empty ones are made

    steps = []
    for planned in _every_step(plan, asked):
        step = planned if choices.dry_run else attempt(planned)
        is_inside = step.file.is_relative_to(project.top)
        path = os.path.relpath(step.file, project.root) if is_inside else str(step.file)
        steps.append(Done(step.action, path, step.detail))

    first_check, next_steps = None, []
    if not choices.dry_run:
        written = [step.path for step in steps if step.action != Action.LEAVE]
        if plan.answers["commit"]:
            created = [step.path for step in steps if step.action == Action.CREATE]
            add_to_first_commit(project.root, [path for path in created if not os.path.isabs(path)])
        try:
            first_check = _first_check(project, accept=bool(written) and plan.is_new)
        except (BookendError, OSError) as error:
            notices.append(f"The first check could not finish: {error}")
        next_steps = list(advice.next_steps(plan, written))
    notices += advice.notices(plan, steps)
    root, preset = str(project.root), plan.preset.name
    return SetUp(
        root, preset, choices.dry_run, steps, first_check, notices, next_steps, plan.is_new, plan.is_upgrade
    )


def _every_step(plan: Plan, asked: Project) -> Iterator[Step]:
    yield from changes.planned_steps(plan)
    yield from mcp_settings.user_steps(plan.project.root, plan.choices.hosts)
    if asked != plan.project:
        yield from private.wire_worktree(asked.root, plan.workspace, changes.our_files(plan))
    if plan.choices.personal:
        yield from personal.steps(asked)


def _first_check(project: Project, *, accept: bool) -> FirstCheck:
    with working_tree(open_workspace(project.root)) as subject:
        report = lint.report_on(subject)
        if accept and any(one.rule != TOO_LONG for one in report.findings) and not project.has(BASELINE):
            return FirstCheck(report, lint.accept_findings(subject, lint.Options(ignore=[TOO_LONG])))
        return FirstCheck(report, 0)
