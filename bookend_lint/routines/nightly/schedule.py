"""The entry that makes a scheduler start the run each night. Installing it is left to the user."""

import os
import shlex
import shutil
from collections.abc import Callable, Sequence
from datetime import time
from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.routines.nightly.assistants import command_for
from bookend_lint.workspace.baseline import fingerprint
from bookend_lint.workspace.workspace import Workspace


class Schedule(NamedTuple):
    entry: str
    how_to_install: str


def schedule(workspace: Workspace, scheduler: str, at: time, bookend: Sequence[str]) -> Schedule:
    """`bookend` is the command that starts Bookend, with an absolute path."""
    if not f"{workspace.root}{bookend[0]}".isprintable():
        raise BookendError(f"{workspace.root}: no scheduler takes a path with control characters. Rename it.")
    return SCHEDULERS[scheduler](workspace, at, [*bookend, "nightly", "run", "-C", str(workspace.root)])


def _cron(workspace: Workspace, at: time, command: list[str]) -> Schedule:
    line = f"PATH={shlex.quote(_path(workspace, command))} {shlex.join(command)}".replace("%", r"\%")
    return Schedule(f"{at.minute} {at.hour} * * * {line}", "Add this line with `crontab -e`.")


def _systemd(workspace: Workspace, at: time, command: list[str]) -> Schedule:
    def quoted(word: str) -> str:
        return '"' + word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%") + '"'

    name = _name(workspace)
    arguments = [command[0], *(word.replace("$", "$$") for word in command[1:])]
    entry = f"""\
# ~/.config/systemd/user/{name}.service
[Unit]
Description=Bookend's overnight run

[Service]
Type=oneshot
Environment={quoted(f"PATH={_path(workspace, command)}")}
ExecStart={" ".join(map(quoted, arguments))}

# ~/.config/systemd/user/{name}.timer
[Timer]
OnCalendar=*-*-* {at:%H:%M}:00

[Install]
WantedBy=timers.target"""
    return Schedule(entry, f"Save these two files, then run `systemctl --user enable --now {name}.timer`.")


def _launchd(workspace: Workspace, at: time, command: list[str]) -> Schedule:
    import plistlib

    job = {
        "Label": _name(workspace),
        "ProgramArguments": command,
        "EnvironmentVariables": {"PATH": _path(workspace, command)},
        "StartCalendarInterval": {"Hour": at.hour, "Minute": at.minute},
    }
    file = f"~/Library/LaunchAgents/{job['Label']}.plist"
    return Schedule(
        plistlib.dumps(job).decode().rstrip(),
        f"Save this as {file}, then run `launchctl bootstrap gui/$(id -u) {file}`.",
    )


def _openclaw(workspace: Workspace, at: time, command: list[str]) -> Schedule:
    # OpenClaw is the assistant as well as the scheduler, and gives such a job no memory of its own accord.
    paths = workspace.config.paths
    message = (
        f"Overnight run in {workspace.root}. Read {paths.state} and {paths.memory}, then do the top item "
        f"that is open in {paths.backlog}, and only that one. Do not send, publish, buy or delete. "
        "Append what you did to "
        f"{paths.builds} under a heading that starts with today's date. Tick the item only if it is done."
    )
    job = [
        *("openclaw", "cron", "add", "--name", _name(workspace), "--cron", f"{at.minute} {at.hour} * * *"),
        *("--session", "isolated", "--message", message, "--no-deliver"),
        *("--timeout-seconds", str(int(workspace.config.nightly.timeout.total_seconds()))),
    ]
    return Schedule(shlex.join(job), "Run this once. OpenClaw then does the work, and judges it, itself.")


def _name(workspace: Workspace) -> str:
    return f"bookend-nightly-{fingerprint(str(workspace.root))[:6]}"


def _path(workspace: Workspace, command: Sequence[str]) -> str:
    """A scheduler has next to no PATH. Most assistants are started by node."""
    programs = (command[0], command_for(workspace.config.nightly)[0], "node", "git")
    folders = [
        os.path.dirname(found) for found in map(shutil.which, programs) if found and os.path.isabs(found)
    ]
    return ":".join(dict.fromkeys([*folders, "/usr/local/bin", "/usr/bin", "/bin"]))


SCHEDULERS: dict[str, Callable[[Workspace, time, list[str]], Schedule]] = {
    "cron": _cron,
    "systemd": _systemd,
    "launchd": _launchd,
    "openclaw": _openclaw,
}
