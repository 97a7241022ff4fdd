"""A file per host: its files and its JSON. What to say to any of them is decided in `policy`.

A host's file has its `TITLE`; `WIRING`, the files of which one connects it; `LEFT_TO_DO`, what only the
user can allow; and `EVENTS`, the moment that each of its hook events stands for. If there are events,
it also has `read(moment, payload)`, which gives an Event, and `reply(moment, name, text)`.
The template ships the settings of the hosts that it asks about; any other gives its own in `FILES`.

A hook runs at every tool call, so these files import nothing that `json` has not imported already.
"""

import os
from importlib import import_module
from types import ModuleType


def names() -> list[str]:
    files = os.listdir(__path__[0])
    return sorted(name[:-3] for name in files if name.endswith(".py") and not name.startswith("_"))


def load(name: str) -> ModuleType:
    return import_module(f"{__name__}.{name}")


def own_files(name: str) -> dict[str, bytes]:
    """What `init --host` adds, or merges if it is JSON, for a host that the template does not know."""
    return {path: text.encode() for path, text in getattr(load(name), "FILES", {}).items()}
