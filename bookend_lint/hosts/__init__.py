"""The assistants: a file each, with a `HOST`. What to say to any of them is decided in `hooks/`.

A hook runs at every tool call, so these files import only `core`.
"""

from __future__ import annotations

import os

from bookend_lint.core.environment import copilot_project_folder
from bookend_lint.core.files import module_names
from bookend_lint.hosts.base.host import Host


def names() -> list[str]:
    return [name.replace("_", "-") for name in module_names(__path__[0])]


def load(name: str) -> Host:
    # Every hook comes here, and importlib would have to be imported first.
    host: Host = __import__(f"{__name__}.{name.replace('-', '_')}", fromlist=["HOST"]).HOST
    return host


def all_hosts() -> dict[str, Host]:
    return {name: load(name) for name in names()}


def host_to_answer(name: str) -> str | None:
    """The host that is running the hook wired for `name`. None if another hook answers the same event.

    Copilot runs Claude Code's hooks as well as its own.
    """
    folder = copilot_project_folder()
    if name != "claude" or not folder:
        return name
    has_own_hooks = any(os.path.exists(os.path.join(folder, path)) for path in load("copilot").wiring)
    return None if has_own_hooks else "copilot"
