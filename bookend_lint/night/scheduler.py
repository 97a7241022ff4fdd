"""The entry that makes a scheduler start the run each night. Installing it is left to the user."""

import os
import platform
import shlex
import shutil
import sys
from collections.abc import Callable, Sequence
from datetime import time
from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.core.roots import LOCAL_FOLDER, OWN_FOLDER
from bookend_lint.night.assignment import command_for
from bookend_lint.setup import own_paths
from bookend_lint.text.wording import series
from bookend_lint.workspace import Workspace, fingerprint

DEFAULT_TIME = "04:00"  # some zone skips or repeats each hour before it when its clocks change
_OPENCLAW_TOOLS = "read,write,edit,apply_patch,memory_search,memory_get"  # without a list, a job may use all
_OPENCLAW_SCRIPT = f"{OWN_FOLDER}/openclaw/connect.sh"
_CRON_LOG = f"{LOCAL_FOLDER}/nightly.log"
_SYSTEMD_IS_RUNNING = "/run/systemd/system"
_MACOS_TRAPS = (
    "On macOS a scheduled job may not reach the login keychain, so that the assistant is logged out, and "
    "may wait on a privacy prompt for a workspace in Documents or Desktop. Try the job once by day."
)


class Schedule(NamedTuple):
    scheduler: str
    entry: str
    how_to_install: str

    def lines(self) -> list[str]:
        return [self.how_to_install, *self.entry.split("\n")]


def schedule(workspace: Workspace, scheduler: str | None = None, at: str = DEFAULT_TIME) -> Schedule:
    """The entry with which one of the SCHEDULERS starts a run each night, at a time written HH:MM.

    The default is the system's own scheduler.
    """
    scheduler = scheduler or _own_scheduler()
    if scheduler not in SCHEDULERS:
        raise BookendError(f"`{scheduler}` is not a known scheduler. Use {series(SCHEDULERS, 'or')}.")
    bookend = own_paths()[:1] or [sys.executable, "-m", "bookend_lint"]
    command = [*bookend, "nightly", "run", "-C", str(workspace.root)]
    if not "".join(command).isprintable():
        raise BookendError(f"{workspace.root}: no scheduler takes a path with control characters. Rename it.")
    made = SCHEDULERS[scheduler](workspace, _read_time(at), command)
    if scheduler == "openclaw":
        return made
    advice = [made.how_to_install]
    if scheduler == "launchd" or platform.system() == "Darwin":
        advice.append(_MACOS_TRAPS)
    if (workspace.root / _OPENCLAW_SCRIPT).exists():
        advice.append(
            f"If {_OPENCLAW_SCRIPT} added the job {_name(workspace)}, disable that, or both will run."
        )
    return made._replace(how_to_install=" ".join(advice))


def _own_scheduler() -> str:
    if platform.system() == "Windows":
        raise BookendError("`nightly run` does not work on Windows. Schedule it in WSL, or name `openclaw`.")
    if platform.system() == "Darwin":
        return "launchd"
    return "systemd" if os.path.isdir(_SYSTEMD_IS_RUNNING) else "cron"


def _read_time(text: str) -> time:
    try:
        hour, minute = map(int, text.split(":"))
        return time(hour, minute)
    except (ValueError, OverflowError):
        raise BookendError(f"`{text}` is not a time of day. Write it like 02:30.") from None


def _cron(workspace: Workspace, at: time, command: list[str]) -> Schedule:
    log = workspace.root / _CRON_LOG
    make_folder = shlex.join(["mkdir", "-p", str(log.parent)])
    run = f"PATH={shlex.quote(_path(workspace, command))} {shlex.join(command)}"
    line = f"{make_folder}; {run} >>{shlex.quote(str(log))} 2>&1".replace("%", r"\%")
    how_to_install = (
        f"Add this line with `crontab -e`. It logs to {_CRON_LOG}. "
        "Cron skips a night on which the machine is off or asleep; systemd and launchd catch up."
    )
    return Schedule("cron", f"{at.minute} {at.hour} * * * {line}", how_to_install)


def _systemd(workspace: Workspace, at: time, command: list[str]) -> Schedule:
    def quoted(word: str) -> str:
        return '"' + word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%") + '"'

    name = _name(workspace)
    # systemd expands variables in all but the program
    words = [command[0], *(argument.replace("$", "$$") for argument in command[1:])]
    entry = f"""\
# ~/.config/systemd/user/{name}.service
[Unit]
Description=Bookend's overnight run

[Service]
Type=oneshot
Environment={quoted(f"PATH={_path(workspace, command)}")}
ExecStart={" ".join(map(quoted, words))}

# ~/.config/systemd/user/{name}.timer
[Timer]
OnCalendar=*-*-* {at:%H:%M}:00
Persistent=true

[Install]
WantedBy=timers.target"""
    how_to_install = (
        f"Save these two files, then run `systemctl --user enable --now {name}.timer`, and "
        "`loginctl enable-linger` if it should run while you are logged out. A missed night is caught up. "
        f"`journalctl --user -u {name}` shows the log."
    )
    return Schedule("systemd", entry, how_to_install)


def _launchd(workspace: Workspace, at: time, command: list[str]) -> Schedule:
    import plistlib

    log = os.path.expanduser(f"~/Library/Logs/{_name(workspace)}.log")
    job = {
        "Label": _name(workspace),
        "ProgramArguments": command,
        "EnvironmentVariables": {"PATH": _path(workspace, command)},
        "StartCalendarInterval": {"Hour": at.hour, "Minute": at.minute},
        "StandardOutPath": log,
        "StandardErrorPath": log,
    }
    file = f"~/Library/LaunchAgents/{job['Label']}.plist"
    return Schedule(
        "launchd",
        plistlib.dumps(job).decode().rstrip(),
        f"Save this as {file}, then run `launchctl bootstrap gui/$(id -u) {file}`. It logs to {log}. "
        "A night that the Mac sleeps through is caught up when it wakes.",
    )


def _openclaw(workspace: Workspace, at: time, command: list[str]) -> Schedule:
    # OpenClaw is the assistant as well as the scheduler, and gives such a job no memory of its own accord.
    paths = workspace.config.paths
    message = (
        f"Overnight run in {workspace.root}. Read {paths.state} and {paths.memory}, then do the top item "
        f"that is open in {paths.backlog}, and only that one. Do not send, publish, buy or delete. "
        f"Append what you did to {paths.builds} under a heading that starts with today's date. "
        "Tick the item only if it is done."
    )
    name = _name(workspace)  # as a key, it makes OpenClaw update the job that connect.sh added
    job = [
        *("openclaw", "cron", "add", "--name", name, "--declaration-key", name),
        *("--cron", f"{at.minute} {at.hour} * * *", "--session", "isolated", "--no-deliver"),
        *("--tools", _OPENCLAW_TOOLS, "--message", message),
        *("--timeout-seconds", str(int(workspace.config.nightly.timeout.total_seconds()))),
    ]
    how_to_install = (
        "Run this, with `--agent NAME` if the workspace is not the default agent's. It replaces the "
        "nightly job of connect.sh. OpenClaw then does the work, and judges it, itself."
    )
    return Schedule("openclaw", shlex.join(job), how_to_install)


def _name(workspace: Workspace) -> str:
    """The job's name. OpenClaw's connect.sh works out the same one."""
    return f"bookend-nightly-{fingerprint(str(workspace.root))[:6]}"


def _path(workspace: Workspace, command: Sequence[str]) -> str:
    """A PATH that has every program of the run, since a scheduler's own has almost none."""
    assistant = command_for(workspace.config.nightly)
    folders = []
    for program in (command[0], assistant[0], "node", "git"):  # most assistants are started by node
        found = shutil.which(program)
        if found and os.path.isabs(found):
            folders.append(os.path.dirname(found))
    return ":".join(dict.fromkeys([*folders, "/usr/local/bin", "/usr/bin", "/bin"]))


SCHEDULERS: dict[str, Callable[[Workspace, time, list[str]], Schedule]] = {
    "cron": _cron,
    "systemd": _systemd,
    "launchd": _launchd,
    "openclaw": _openclaw,
}
