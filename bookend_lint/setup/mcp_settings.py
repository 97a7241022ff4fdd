"""Registering `bookend mcp` with the hosts that have no hooks or no shell."""

import json
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import count
from pathlib import Path

from bookend_lint import hosts
from bookend_lint.core.errors import BookendError
from bookend_lint.core.payload import Payload
from bookend_lint.hosts.base.host import Host
from bookend_lint.markdown import Document
from bookend_lint.setup import programs
from bookend_lint.setup.json_settings import add_settings
from bookend_lint.setup.steps import Step, ensure

_SERVERS = "mcpServers"
_NAME = "bookend"


def project_files(host: Host) -> dict[str, str]:
    """The host's settings in the workspace. They are committed, so they hold no path of this machine."""
    if not host.mcp_settings or _user_file(host):
        return {}
    return {host.mcp_settings: _new_settings(["bookend", "mcp"])}


def user_steps(root: Path, chosen: Iterable[str]) -> Iterator[Step]:
    """Register the workspace in the user's own settings, for the hosts that have no others."""
    for name in chosen:
        file = _user_file(hosts.load(name))
        if file:
            command = [*_program(), "mcp", "-C", str(root)]
            seed = _new_settings(command).encode()
            yield from ensure(file.parent, file.name, seed, partial(_add_server, command), "the MCP server")


def _user_file(host: Host) -> Path | None:
    path = os.path.expanduser(host.mcp_settings)
    return Path(os.path.realpath(path)) if os.path.isabs(path) else None


def _program() -> list[str]:
    """How to start this Bookend without PATH, of which a desktop app has little."""
    paths = programs.own_paths()
    if not paths:
        return [sys.executable, "-m", "bookend_lint"]
    if sys.platform == "win32" and not paths[0].lower().endswith(".exe"):
        return [sys.executable, paths[0]]  # Windows cannot start the launcher by itself
    return [paths[0]]


def _with_server(name: str, command: list[str]) -> dict[str, object]:
    return {_SERVERS: {name: {"command": command[0], "args": command[1:]}}}


def _new_settings(command: list[str]) -> str:
    return json.dumps(_with_server(_NAME, command), indent=2) + "\n"


def _add_server(command: list[str], settings: Document) -> Document:
    """Add a server under a name that is free, unless this workspace has one. No entry is changed."""
    settings = add_settings({_SERVERS: {}}, settings)  # this refuses what is not JSON of the right shape
    servers = Payload(json.loads(settings.text)).part(_SERVERS)
    for name in servers.fields:
        if servers.part(name).texts("args")[-3:] == command[-3:]:  # mcp -C ROOT
            if not shutil.which(servers.part(name).text("command")):
                raise BookendError(f"the `command` of `{name}` is gone. Delete that entry, and try again.")
            return settings
    name, numbers = _NAME, count(2)
    while name in servers.fields:
        name = f"{_NAME}-{next(numbers)}"
    return add_settings(_with_server(name, command), settings)
