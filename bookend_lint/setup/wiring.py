"""Whether git and the assistants' hosts really run Bookend in a workspace, for `bookend status`."""

import os
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bookend_lint import hosts
from bookend_lint.core import git
from bookend_lint.core.clock import Clock
from bookend_lint.core.errors import BookendError
from bookend_lint.core.reply import Line, Stressed, Tone
from bookend_lint.hosts.base.firings import Firings
from bookend_lint.setup import allowlist, answers, commit_hook, merge_driver, private, programs, runners
from bookend_lint.setup.origin import is_gone
from bookend_lint.setup.project import Project, read_lines
from bookend_lint.text.wording import duration, excerpt
from bookend_lint.workspace import Workspace, text_of

_BROKEN = "the `bookend` that it starts is missing or broken; run `bookend init`"
_FAILURES_SHOWN_FOR = timedelta(days=7)
_LATEST_SECOND = 10**11  # a damaged log must not overflow a datetime
_FAILURE_WIDTH = 160

# Whether something would really run, and how it does or else what to do about it.
_Verdict = tuple[bool, str]


class Diagnosis(NamedTuple):
    """Something that should run Bookend unasked."""

    name: str
    installed: bool
    detail: str

    def line(self) -> Line:
        if self.installed:
            return in_colour(f"{self.name}: installed ({self.detail})", Tone.GOOD)
        return in_colour(f"{self.name}: not installed ({self.detail})", Tone.WORRYING)


def diagnose(workspace: Workspace) -> Iterator[Diagnosis]:
    """A diagnosis of each way in which git runs Bookend in this workspace. It never raises BookendError."""
    ways: dict[str, Callable[[Project], _Verdict | None]] = {
        "commit hook": _commit_hook,
        "merge driver": partial(_merge_driver, workspace),
    }
    for name, examine in ways.items():
        try:
            git.require_recent()
            project = Project.at(workspace.root)
            verdict = (
                examine(project) if project.has_git else (False, "no git repository; run `bookend init`")
            )
        except BookendError as error:
            verdict = (False, str(error))
        if verdict:
            yield Diagnosis(name, *verdict)
    if allowlist.is_outdated(workspace):
        yield Diagnosis(allowlist.NAME, False, "it hides some memory from git; run `bookend init`")


def _merge_driver(workspace: Workspace, project: Project) -> _Verdict | None:
    """None for a private workspace, which git never merges."""
    if private.is_private(project):
        return None
    command = project.ask_git("config", merge_driver.SETTING)
    if not command or any(merge_driver.attribute_steps(project, workspace)):
        return False, "two branches that write to the memory will conflict; run `bookend init`"
    if not programs.finds_one_that_works(command.replace("%%", "%")):
        return False, _BROKEN
    return True, "merges memory by entry"


def _commit_hook(project: Project) -> _Verdict:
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
    if not kind:
        return _own_hook(script, "your own hook")
    if kind in commit_hook.RUNNERS:
        return _runner_hook(project, script, kind)
    if not programs.finds_one_that_works("\n".join(commit_hook.installed_block(project))):
        return False, _BROKEN
    return True, "plain git hook, unattended" if kind == commit_hook.UNATTENDED else "plain git hook"


def _own_hook(script: Path, name: str) -> _Verdict:
    if runners.mentions(script, "bookend check"):
        return True, name
    return False, f"{name} does not run `bookend check --staged`"


def _runner_hook(project: Project, script: Path, runner: str) -> _Verdict:
    if not runners.has_entry(project.top):
        return False, f"{runner}'s config lacks it; run `bookend init`"
    if not runners.command(runner, read_lines(script)):
        return False, f"{runner} has gone; install it, or run `bookend init --hook git`"
    outdated = commit_hook.outdated_runner(project, runner)
    if outdated:
        return False, outdated
    _, recorded = answers.on_record(project)
    url = recorded.get("repo_url", "")
    if is_gone(url) and runners.mentions(project.top / runners.PRE_COMMIT_CONFIG, url):
        return False, f"its entry names {url}, which has gone; run `bookend init`"
    return True, runner


class Failure(NamedTuple):
    at: datetime
    message: str


class Health(NamedTuple):
    """A host that does not have `hooks` is wired by the protocol and the skill alone."""

    name: str
    hooks: bool
    wired: bool
    last_fired: datetime | None
    failures: list[Failure]

    def lines(self, now: datetime) -> Iterator[Line]:
        """How its hooks are doing, if they are in use."""
        if self.last_fired:
            wired = "wired" if self.wired else "not wired in this folder"  # as with a plugin
            yield f"{self.name}: {wired}, last fired {duration(now - self.last_fired)} ago"
        elif self.wired and self.hooks:
            yield in_colour(
                f"{self.name}: wired, never fired. Is a trust prompt left to answer?", Tone.WORRYING
            )
        if self.failures:
            at, message = self.failures[-1]
            text = f"{self.name}: failed {duration(now - at)} ago: {excerpt(message, _FAILURE_WIDTH)}"
            yield in_colour(text, Tone.WORRYING)


def host_health(workspace: Workspace) -> Iterator[Health]:
    """The health of every host that can be wired in a workspace."""
    clock = workspace.clock
    for name, host in hosts.all_hosts().items():
        if not host.wiring:
            continue
        call = f"bookend hook {name}" if host.hooks else "bookend"
        is_wired = any(call in text_of(workspace.root, path) for path in host.wiring)
        firings = Firings(str(workspace.root), name)
        last_fired = _moment(firings.last_fired, clock) if firings.last_fired else None
        failures = [
            Failure(_moment(seconds, clock), message) for message, seconds in firings.failures.items()
        ]
        recent = [failure for failure in failures if clock.now - failure.at < _FAILURES_SHOWN_FOR]
        yield Health(name, bool(host.hooks), is_wired, last_fired, recent)


def _moment(seconds: float, clock: Clock) -> datetime:
    return clock.from_timestamp(min(max(int(seconds), 0), _LATEST_SECOND))


def in_colour(text: str, tone: Tone) -> Line:
    return Stressed(text, text, tone)
