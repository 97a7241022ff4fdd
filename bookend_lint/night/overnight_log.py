"""The record of the runs. An item's failures are counted from it, so every clone agrees on them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bookend_lint.core.enums import TextEnum
from bookend_lint.text.encoding import without_hidden
from bookend_lint.text.likeness import same_words
from bookend_lint.text.wording import excerpt, first_few, printable, series
from bookend_lint.workspace import Editor, Workspace

_HEADING = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d (?P<outcome>Done|Failed): (?P<item>.*)")
_PATHS_SHOWN = 10


class Outcome(TextEnum):
    DONE = "done"
    FAILED = "failed"
    STOPPED = "stopped"
    IDLE = "idle"


class Night(NamedTuple):
    """One run, as it is recorded in the log at `path`.

    `reasons` say why the item is not done, and `report` is the end of what the assistant said.
    """

    path: str
    item: str
    outcome: Outcome
    reasons: Sequence[str]
    changed: Sequence[str]
    report: str
    set_aside: bool

    def title(self) -> str:
        return f"{self.outcome.capitalize()}: {self.item}"

    def details(self) -> Iterator[str]:
        """What happened, most important first, since the briefing shows only the start."""
        if self.reasons:
            yield f"Why: {'; '.join(self.reasons)}."
        if self.set_aside:
            yield "It has failed too often and will be skipped. Reword it to have it tried again."
        if self.changed:
            yield f"Changed: {list_paths(self.changed)}"
        if self.report:
            yield f"The assistant said: {self.report}"

    def lines(self) -> list[str]:
        return [self.title(), *self.details(), f"Recorded in {self.path}."]


def record_night(editor: Editor, night: Night) -> None:
    """Append the run to the log, under a heading with the time, the outcome and the item."""
    title = [] if editor.read(night.path).text.strip() else ["# Nightly Builds"]
    heading = f"## {editor.workspace.clock.now:%Y-%m-%d %H:%M} {_as_logged(night.title())}"
    details = [f"- {_as_logged(detail)}" for detail in night.details()]
    editor.append(night.path, [*title, "", heading, "", *details])


def failure_counts(workspace: Workspace) -> Counter[str]:
    """How often each item has failed since it was last done, by its `logged_words`."""
    counts: Counter[str] = Counter()
    for heading in workspace.read(workspace.config.paths.builds).headings:
        run = _HEADING.fullmatch(heading.text)
        if run:
            item = logged_words(run["item"])
            counts[item] = counts[item] + 1 if run["outcome"] == "Failed" else 0
    return counts


def _as_logged(text: str) -> str:
    """One line without credentials, hidden characters, or a comment that could hide or suppress anything."""
    line = printable(" ".join(without_hidden(text).split()))
    return line.replace("<!--", "<\\!--")


def logged_words(item: str) -> str:
    return same_words(_as_logged(item))


def list_paths(paths: Sequence[str]) -> str:
    return series(first_few([excerpt(path, 120) for path in paths], _PATHS_SHOWN))
