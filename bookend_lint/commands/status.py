"""Show the memory's health and what is wired up, on one screen.

It exits with 0 whatever it finds; `bookend check` is the one that fails.
"""

import os
from argparse import ArgumentParser, Namespace

from bookend_lint.commands._shared import add_format
from bookend_lint.core import files
from bookend_lint.core.errors import BookendError
from bookend_lint.hosts.policy.health import Health, host_lines, survey
from bookend_lint.report.json import dumps, findings_and_skips
from bookend_lint.report.status import render_status
from bookend_lint.report.text import wants_colour
from bookend_lint.routines.status import Status, Wiring, status
from bookend_lint.scaffold import commit_hook
from bookend_lint.scaffold.project import Project
from bookend_lint.text.encoding import decode, split_lines
from bookend_lint.workspace.locate import open_workspace
from bookend_lint.workspace.workspace import Workspace

_RUNNER_CONFIGS = (".pre-commit-config.yaml", ".pre-commit-config.yml", "prek.toml")


def arguments(parser: ArgumentParser) -> None:
    add_format(parser)


def run(args: Namespace) -> int:
    workspace = open_workspace(args.folder)
    found, wired, hosts = status(workspace), wiring(workspace), survey(workspace)
    if args.format == "json":
        print(_json(found, wired, hosts))
    else:
        print(render_status(found, wired, list(host_lines(workspace, hosts)), colour=wants_colour()))
    return 0


def wiring(workspace: Workspace) -> list[Wiring]:
    """A row for each thing that should run Bookend unasked."""
    return [Wiring("commit hook", *_commit_hook(workspace))]


def _commit_hook(workspace: Workspace) -> tuple[bool, str]:
    """Whether `git commit` would really run the check."""
    try:
        project = Project.at(workspace.root)
        if not project.has_git:
            return False, "no git repository; run `bookend init`"
        script = project.top / project.ask_git("rev-parse", "--git-path", "hooks/pre-commit")
        is_usual = script.resolve() == project.git_file("hooks/pre-commit").resolve()
        kind = commit_hook.installed(project) if is_usual else None
        if not script.exists():
            return False, "run `bookend init`" if is_usual else "core.hooksPath leads to no hook"
        if not os.access(script, os.X_OK):
            return False, "the hook is not executable"
        if kind in commit_hook.RUNNERS:
            listed = any(_mentions(project.top / name, "bookend") for name in _RUNNER_CONFIGS)
            return (True, kind) if listed else (False, f"{kind}'s config lacks it; run `bookend init`")
        if kind:
            return True, "plain git hook" + (", unattended" if kind == commit_hook.UNATTENDED else "")
        if _mentions(script, "bookend check"):
            return True, "your own hook"
        return False, "your own hook does not run `bookend check --staged`"
    except BookendError as error:
        return False, str(error)


def _mentions(file: os.PathLike[str], words: str) -> bool:
    lines = split_lines(decode(files.read(os.fspath(file)) or b"")[0])
    return any(words in line.partition("#")[0] for line in lines)


def _json(found: Status, wired: list[Wiring], hosts: list[Health]) -> str:
    stamped, report = found.stamped, found.report
    return dumps(
        preset=report.preset,
        stamped=stamped and stamped.isoformat(),
        age_minutes=stamped and int((found.now - stamped).total_seconds() // 60),
        budgets=[usage._asdict() for usage in found.budgets],
        calendar={str(day): entries for day, entries in found.calendar.items()},
        **findings_and_skips(report),
        wiring=[row._asdict() for row in wired],
        hosts=[
            {
                "name": host.name,
                "wired": host.wired,
                "hooks": host.hooks,
                "last_fired": host.last_fired and host.last_fired.isoformat(),
                "failures": [{"at": at.isoformat(), "message": message} for at, message in host.failures],
            }
            for host in hosts
        ],
    )
