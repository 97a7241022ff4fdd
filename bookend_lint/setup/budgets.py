"""How full the state, MEMORY.md and today's note are."""

from collections.abc import Sequence
from typing import NamedTuple

from bookend_lint.core.reply import Line, Stressed, Tone
from bookend_lint.facts.budget import budget, note_bytes
from bookend_lint.history.source import Source
from bookend_lint.workspace.config import NO_LIMIT

_BAR_WIDTH = 16
_NEARLY_FULL = 0.8


class Usage(NamedTuple):
    """A file against one of its limits."""

    path: str
    used: int
    limit: int
    unit: str

    @property
    def share(self) -> float:
        return self.used / max(self.limit, 1)


def measure_budgets(source: Source) -> list[Usage]:
    """Measure each file that exists, in the way that its size rule does."""
    workspace = source.workspace
    config = workspace.config
    usages = []
    for path in (config.paths.state, config.paths.memory):
        document = source.document(path)
        if document:
            used = budget(document, config.limits)
            usages.append(Usage(path, used.lines, used.max_lines, "lines"))
            usages.append(Usage(path, used.chars, used.max_chars, used.unit))
    note = source.document(workspace.layout.note_path(workspace.clock.today))
    if note:
        usages.append(Usage(note.path, note_bytes(note), config.limits.note_bytes, "bytes"))
    return [usage for usage in usages if usage.limit != NO_LIMIT]


def budget_lines(usages: Sequence[Usage]) -> list[Line]:
    """Draw a bar for each file, against the limit that it is nearest to."""
    fullest: dict[str, Usage] = {}
    for usage in usages:
        if usage.path not in fullest or usage.share > fullest[usage.path].share:
            fullest[usage.path] = usage
    path_width = max(map(len, fullest), default=0)
    return [_bar_line(usage, path_width) for usage in fullest.values()]


def _bar_line(usage: Usage, path_width: int) -> Line:
    bar = "#" * round(min(usage.share, 1) * _BAR_WIDTH)
    gauge = f"[{bar.ljust(_BAR_WIDTH, '.')}] {usage.used:,} of {usage.limit:,} {usage.unit}"
    tone = Tone.GOOD
    if usage.share > 1:
        gauge += ", over"
        tone = Tone.BAD
    elif usage.share > _NEARLY_FULL:
        tone = Tone.WORRYING
    return Stressed(f"{usage.path.ljust(path_width)} {gauge}", gauge, tone)
