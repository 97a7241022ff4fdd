"""Where and when a hook runs: the little that it needs of the workspace, without reading YAML each time."""

from __future__ import annotations

import os
import time

from bookend_lint.hosts.policy.event import Payload
from bookend_lint.hosts.policy.records import Record, mark, peek

CONFIG = ".bookend/config.yml"
_RECORD = "hooks/config.json"


class Setting:
    """The workspace at the real path `root`, at `now`. Times are in seconds, paths relative to the root."""

    def __init__(self, root: str, now: float, known: Payload) -> None:
        self.root, self.now = root, now
        self.is_on, self.interval = known.has("hooks"), known.number("interval")
        self.state, self.notes = known.text("state"), known.text("notes")
        self.recent_notes = known.texts("recent_notes")
        self._read, self._memory = known.texts("roots"), known.texts("memory_roots")

    def locate(self, folder: str, path: str) -> str:
        """A tool's path as the workspace calls it; empty for one that lies outside."""
        real = os.path.realpath(os.path.join(folder, os.path.expanduser(path)))
        inside = real.startswith(os.path.join(self.root, ""))
        return os.path.relpath(real, self.root).replace(os.sep, "/") if inside else ""

    def is_checked(self, path: str) -> bool:
        """Whether the linter reads it: memory, or the assistant's instructions."""
        return _is_under(path, self._read)

    def is_memory(self, path: str) -> bool:
        return _is_under(path, self._memory)


def find_root(start: str) -> str:
    """The nearest folder with a config, looking up as far as the git root; empty if there is none."""
    folder = os.path.realpath(start)
    while not os.path.exists(os.path.join(folder, CONFIG)):
        if os.path.exists(os.path.join(folder, ".git")) or folder == os.path.dirname(folder):
            return ""
        folder = os.path.dirname(folder)
    return folder


def read_setting(root: str, *, afresh: bool) -> Setting:
    """What was worked out before holds until the config changes or the workspace's day ends."""
    now, config, known = present(), mark(os.path.join(root, CONFIG)), peek(root, _RECORD)
    is_today = known.number("day_start") <= now < known.number("day_end")
    if afresh or known.text("config") != config or not is_today:
        fields = {"config": config, **_work_out(root)}
        with Record(root, _RECORD) as record:
            record.save(fields)
        known = Payload(fields)
    return Setting(root, now, known)


def present() -> float:
    """The clock's time. `Clock` itself costs too much to import, so it is asked only about odd spellings."""
    if not (given := os.environ.get("BOOKEND_NOW", "").strip()):
        return time.time()
    from datetime import datetime

    try:
        return datetime.fromisoformat(given).timestamp()
    except ValueError:
        from bookend_lint.core.clock import Clock

        return Clock.read().now.timestamp()


def _work_out(root: str) -> dict[str, object]:
    from datetime import datetime, timedelta

    from bookend_lint.workspace.locate import open_workspace

    workspace = open_workspace(root)
    config, layout, clock = workspace.config, workspace.layout, workspace.clock
    yesterday, today, tomorrow = (clock.today + timedelta(days) for days in (-1, 0, 1))
    start, end = (clock.place(datetime.combine(day, datetime.min.time())) for day in (today, tomorrow))
    return {
        "hooks": config.hooks,
        "interval": config.checkpoint_interval.total_seconds(),
        "state": config.paths.state,
        "notes": layout.notes,
        "recent_notes": [layout.note_path(today), layout.note_path(yesterday)],
        "roots": layout.roots,
        "memory_roots": layout.memory_roots,
        "day_start": start.timestamp(),
        "day_end": end.timestamp(),
    }


def _is_under(path: str, roots: list[str]) -> bool:
    is_markdown = path.lower().endswith(".md")
    return path in roots or (is_markdown and any(path.startswith(f"{root}/") for root in roots))
