"""The start of a session: the briefing, and the wrap that nobody was there to do."""

import os
import shlex
from contextlib import suppress

from bookend_lint.core.errors import BookendError
from bookend_lint.hosts.policy.event import Event
from bookend_lint.hosts.policy.setting import Setting
from bookend_lint.routines.brief import briefing, mark_briefed
from bookend_lint.routines.wrap import close_forgotten_day
from bookend_lint.workspace.locate import open_workspace


def brief(event: Event, setting: Setting, room: int) -> str:
    workspace = open_workspace(setting.root)
    text = briefing(workspace, shared=event.shared, max_bytes=room)
    if _owner_arrives(event):
        # Where the mark cannot be written, the worst that follows is hearing the same news twice.
        with suppress(BookendError, OSError):
            mark_briefed(workspace)
    return text


def forgotten_day(event: Event, setting: Setting) -> str:
    return close_forgotten_day(open_workspace(setting.root)) if _owner_arrives(event) else ""


def way_to_run() -> str:
    """A hook finds the launcher, but the assistant's shell may not."""
    if not (launcher := os.environ.get("BOOKEND_LAUNCHER")):
        return ""
    return f"If your shell cannot find `bookend`, run it as {shlex.quote(launcher.split(os.pathsep)[0])}"


def _owner_arrives(event: Event) -> bool:
    """What is said only once must not be spent on a group, an overnight run or the middle of a task."""
    return not (event.shared or event.unattended or event.compacted or os.environ.get("BOOKEND_UNATTENDED"))
