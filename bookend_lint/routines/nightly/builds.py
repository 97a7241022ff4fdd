"""The record of the runs. An item's failures are counted from it, so every clone agrees on them."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bookend_lint.routines.writing import append_lines, one_line
from bookend_lint.text.credentials import mask
from bookend_lint.text.wording import count, excerpt
from bookend_lint.text.words import words
from bookend_lint.workspace.workspace import Workspace

DONE, FAILED, STOPPED = "done", "failed", "stopped"
_HEADING = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d (Done|Failed): (.*)")
_PATHS_SHOWN = 10


class Night(NamedTuple):
    """One run. `reasons` say why it is not done, and `report` is the end of what the assistant said."""

    item: str
    outcome: str
    reasons: Sequence[str]
    changed: Sequence[str]
    report: str
    set_aside: bool = False

    def account(self) -> list[str]:
        """Most important first, since the briefing shows only the start."""
        lines = [f"Why: {'; '.join(self.reasons)}."] if self.reasons else []
        if self.set_aside:
            lines.append("It has failed too often and will be passed over. Reword it to have it tried again.")
        if self.changed:
            more = len(self.changed) - _PATHS_SHOWN
            paths = ", ".join(excerpt(path, 120) for path in self.changed[:_PATHS_SHOWN])
            lines.append(f"Changed: {paths}{' and ' + count(more, 'other file') if more > 0 else ''}")
        return lines + ([f"The assistant said: {self.report}"] if self.report else [])


def item_key(text: str) -> str:
    return " ".join(words(mask(text))) or text.lstrip("\\")


def failures(workspace: Workspace) -> Counter[str]:
    """How often each item has failed since it was last done, by `item_key`."""
    failed: Counter[str] = Counter()
    for heading in workspace.read(workspace.config.paths.builds).headings:
        if match := _HEADING.fullmatch(heading.text):
            key = item_key(match[2])
            failed[key] = failed[key] + 1 if match[1] == "Failed" else 0
    return failed


def record(workspace: Workspace, night: Night) -> None:
    """Hold the lock."""
    builds = workspace.read(workspace.config.paths.builds)
    title = [] if builds.text.strip() else ["# Nightly Builds"]
    heading = one_line(f"{night.outcome.capitalize()}: {night.item}", limit=None)
    lines = [f"- {one_line(line, limit=None)}" for line in night.account()]
    append_lines(
        workspace, builds, [*title, "", f"## {workspace.clock.now:%Y-%m-%d %H:%M} {heading}", "", *lines]
    )
