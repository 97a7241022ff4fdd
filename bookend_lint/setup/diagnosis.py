"""Whether git would really run Bookend in a workspace, for `bookend status`."""

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from bookend_lint.core import git
from bookend_lint.core.errors import BookendError
from bookend_lint.setup import (
    answers,
    commit_hook,
    merge_driver,
    pins,
    pre_commit_config,
    private,
    programs,
    runners,
)
from bookend_lint.setup.project import Project, read_lines
from bookend_lint.workspace.baseline import BASELINE

_NO_GIT = "no git repository; run `bookend init`"
_BROKEN = "the `bookend` that it starts is missing or broken; run `bookend init`"
_Works = Callable[[str], bool]


class Diagnosis(NamedTuple):
    """Something that should run Bookend unasked. `detail` says how it does, or else what to do about it."""

    name: str
    installed: bool
    detail: str


def diagnose(root: Path) -> list[Diagnosis]:
    """A diagnosis of each way in which git runs Bookend in this workspace. It never raises BookendError."""
    found = []
    works = cache(programs.works)  # both usually start the same program
    for name, examine in (("commit hook", _commit_hook), ("merge driver", _merge_driver)):
        try:
            git.require_recent()
            project = Project.at(root)
            verdict = examine(project, works) if project.has_git else (False, _NO_GIT)
        except BookendError as error:
            verdict = (False, str(error))
        if verdict:
            found.append(Diagnosis(name, *verdict))
    return found


def _merge_driver(project: Project, works: _Works) -> tuple[bool, str] | None:
    """None for a private workspace, which git never merges."""
    if private.is_private(project):
        return None
    listed = merge_driver.listed_programs(project)
    if listed is None or merge_driver.rule_for(project, BASELINE) != merge_driver.NAME:
        return False, "two branches that checkpoint will conflict; run `bookend init`"
    if not any(map(works, programs.executables(listed))):
        return False, _BROKEN
    return True, "merges memory by entry"


def _commit_hook(project: Project, works: _Works) -> tuple[bool, str]:
    husky = commit_hook.husky_file(project)
    if husky:
        return _own_hook(husky, os.path.relpath(husky, project.top))
    script = commit_hook.configured_file(project)
    is_usual_place = script.resolve() == commit_hook.usual_file(project).resolve()
    kind = commit_hook.installed(project) if is_usual_place else None
    if not script.exists():
        return False, "run `bookend init`" if is_usual_place else "core.hooksPath leads to no hook"
    if not os.access(script, os.X_OK):
        return False, "the hook is not executable"
    if kind in commit_hook.RUNNERS:
        return _runner_hook(project, script, kind)
    if kind:
        return _plain_hook(project, kind, works)
    return _own_hook(script, "your own hook")


def _own_hook(script: Path, name: str) -> tuple[bool, str]:
    if runners.mentions(script, "bookend check"):
        return True, name
    return False, f"{name} does not run `bookend check --staged`"


def _runner_hook(project: Project, script: Path, runner: str) -> tuple[bool, str]:
    if not runners.has_entry(project.top):
        return False, f"{runner}'s config lacks it; run `bookend init`"
    if not runners.command(runner, read_lines(script)):
        return False, f"{runner} has gone; install it, or run `bookend init --hook git`"
    outdated = commit_hook.outdated_runner(project, runner)
    if outdated:
        return False, outdated
    url = answers.on_record(project).answers.get("repo_url", "")
    if pins.is_gone(url) and runners.mentions(project.top / pre_commit_config.NAME, url):
        return False, f"its entry names {url}, which has gone; run `bookend init`"
    return True, runner


def _plain_hook(project: Project, kind: str, works: _Works) -> tuple[bool, str]:
    block = commit_hook.installed_block(project)
    candidates = programs.executables(programs.listed_in("\n".join(block)))
    if not any(map(works, candidates)):
        return False, _BROKEN
    if kind == commit_hook.UNATTENDED:
        return True, "plain git hook, unattended"
    return True, "plain git hook"
