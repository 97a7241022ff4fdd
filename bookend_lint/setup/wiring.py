"""Whether git and the assistants' hosts really run Bookend in a workspace, for `bookend status`."""

import os
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from bookend_lint import hosts
from bookend_lint.core import git
from bookend_lint.core.clock import Clock
from bookend_lint.core.errors import BookendError
from bookend_lint.core.reply import Line, Stressed, Tone
from bookend_lint.core.roots import CONFIG
from bookend_lint.hosts.base.firings import Firings
from bookend_lint.setup import allowlist, answers, commit_hook, merge_driver, private, programs, runners
from bookend_lint.setup.origin import is_gone
from bookend_lint.setup.project import Project, read_lines
from bookend_lint.setup.runners import PRE_COMMIT_CONFIG
from bookend_lint.text.wording import duration, excerpt
from bookend_lint.workspace import Workspace

_NO_GIT = "no git repository; run `bookend init`"
_BROKEN = "the `bookend` that it starts is missing or broken; run `bookend init`"
_Works = Callable[[str], bool]
_Examine = Callable[[Project, _Works], tuple[bool, str] | None]

_FAILURES_SHOWN_FOR = timedelta(days=7)
_LATEST_SECOND = 10**11  # a damaged log must not overflow a datetime

_FAILURE_WIDTH = 160


class Diagnosis(NamedTuple):
    """Something that should run Bookend unasked. `detail` says how it does, or else what to do about it."""

    name: str
    installed: bool
    detail: str


def diagnose(workspace: Workspace) -> list[Diagnosis]:
    """A diagnosis of each way in which git runs Bookend in this workspace. It never raises BookendError."""
    found = []
    works = cache(programs.works)  # both usually start the same program
    ways: dict[str, _Examine] = {
        "commit hook": _commit_hook,
        "merge driver": partial(_merge_driver, workspace),
    }
    for name, examine in ways.items():
        try:
            git.require_recent()
            project = Project.at(workspace.root)
            verdict = examine(project, works) if project.has_git else (False, _NO_GIT)
        except BookendError as error:
            verdict = (False, str(error))
        if verdict:
            found.append(Diagnosis(name, *verdict))
    return found


def diagnose_allowlist(workspace: Workspace) -> list[Diagnosis]:
    """A diagnosis if the config has put memory where the list in the ignore file hides it from git."""
    if allowlist.is_outdated(workspace):
        return [Diagnosis(allowlist.NAME, False, "it hides some memory from git; run `bookend init`")]
    return []


def _merge_driver(workspace: Workspace, project: Project, works: _Works) -> tuple[bool, str] | None:
    """None for a private workspace, which git never merges."""
    if private.is_private(project):
        return None
    listed = merge_driver.listed_programs(project)
    if listed is None or any(merge_driver.attribute_steps(project, workspace)):
        return False, "two branches that write to the memory will conflict; run `bookend init`"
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
    if is_gone(url) and runners.mentions(project.top / PRE_COMMIT_CONFIG, url):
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


class Failure(NamedTuple):
    at: datetime
    message: str


class Health(NamedTuple):
    """A host that does not have `hooks` is wired by the protocol and the skill alone."""

    name: str
    hooks: bool
    wired: bool
    last_fired: datetime | None
    failures: tuple[Failure, ...]


def host_health(workspace: Workspace) -> list[Health]:
    """The health of every host that can be wired in a workspace."""
    return [_health(workspace, name) for name, host in hosts.all_hosts().items() if host.wiring]


def _health(workspace: Workspace, name: str) -> Health:
    host = hosts.load(name)
    call = f"bookend hook {name}" if host.hooks else "bookend"
    is_wired = any(_mentions(workspace, path, call) for path in host.wiring)

    firings = Firings(str(workspace.root), name)
    last_fired = None
    if firings.last_fired:
        last_fired = _moment(firings.last_fired, workspace.clock)
    failures = []
    for message, seconds in firings.failures.items():
        at = _moment(seconds, workspace.clock)
        if workspace.clock.now - at < _FAILURES_SHOWN_FOR:
            failures.append(Failure(at, message))
    return Health(name, bool(host.hooks), is_wired, last_fired, tuple(failures))


def _moment(seconds: float, clock: Clock) -> datetime:
    seconds = min(max(int(seconds), 0), _LATEST_SECOND)
    return clock.from_timestamp(seconds)


def _mentions(workspace: Workspace, path: str, words: str) -> bool:
    try:
        return words in workspace.read(path).text
    except (BookendError, OSError):
        return False


def wiring_lines(wiring: Sequence[Diagnosis]) -> list[Line]:
    lines = []
    for part in wiring:
        if part.installed:
            lines.append(_in_colour(f"{part.name}: installed ({part.detail})", Tone.GOOD))
        else:
            lines.append(_in_colour(f"{part.name}: not installed ({part.detail})", Tone.WORRYING))
    return lines


def host_lines(hosts: Sequence[Health], now: datetime, *, hooks_enabled: bool) -> list[Line]:
    """Describe each host whose hooks are in use, and then only name the others."""
    lines = []
    if not hooks_enabled:
        lines.append(_in_colour(f"the hooks are switched off in {CONFIG}", Tone.WORRYING))
    for host in hosts:
        lines += _hook_lines(host, now)

    without_hooks = [host.name for host in hosts if host.wired and not host.hooks]
    if without_hooks:
        lines.append(f"{', '.join(without_hooks)}: wired, with no hooks")
    not_wired = [host.name for host in hosts if not host.wired and not host.last_fired]
    if not_wired:
        lines.append(f"not wired: {', '.join(not_wired)}")
    return lines


def _hook_lines(host: Health, now: datetime) -> list[Line]:
    lines: list[Line] = []
    if host.last_fired:
        wired = "wired" if host.wired else "not wired in this folder"  # as with a plugin
        lines.append(f"{host.name}: {wired}, last fired {duration(now - host.last_fired)} ago")
    elif host.wired and host.hooks:
        text = f"{host.name}: wired, never fired. Is a trust prompt left to answer?"
        lines.append(_in_colour(text, Tone.WORRYING))
    if host.failures:
        last = host.failures[-1]
        text = f"{host.name}: failed {duration(now - last.at)} ago: {excerpt(last.message, _FAILURE_WIDTH)}"
        lines.append(_in_colour(text, Tone.WORRYING))
    return lines


def _in_colour(text: str, tone: Tone) -> Line:
    return Stressed(text, text, tone)
