"""The evening wrap: the day's last checkpoint, what is left open, and what might be worth keeping."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from bookend_lint.routines.checkpoint.request import Request
from bookend_lint.routines.checkpoint.save import Saved, checkpoint
from bookend_lint.routines.recent import Dated, recent_entries, standing
from bookend_lint.routines.steps import EVENING, own_steps
from bookend_lint.routines.writing import append_lines
from bookend_lint.text.likeness import repeats
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace.entries import DECISION, LESSON, QUESTION, WRAP, entries, items, says_nothing
from bookend_lint.workspace.source import Source
from bookend_lint.workspace.state import threads
from bookend_lint.workspace.workspace import Workspace

DAYS_WEIGHED, QUESTION_DAYS, MAX_PROPOSALS = 30, 7, 8


class Proposal(NamedTuple):
    """A lesson or decision that MEMORY.md lacks, with the `last` day it came up and how many `times`."""

    kind: str
    text: str
    last: date
    times: int

    def __str__(self) -> str:
        recurs = f", {self.times} times" if self.times > 1 else ""
        return f"{self.kind} ({self.last}{recurs}): {excerpt(self.text, 300)}"


class Wrapped(NamedTuple):
    saved: Saved
    threads: list[str]
    questions: list[Dated]
    proposals: list[Proposal]
    steps: list[str]


def wrap(workspace: Workspace, requests: Sequence[Request]) -> Wrapped:
    saved = checkpoint(workspace, requests, closing=True)
    source, today = Source.on_disk(workspace), workspace.clock.today
    dated = recent_entries(source, DAYS_WEIGHED)
    days = sorted({one.day for one in dated})[-QUESTION_DAYS:]
    return Wrapped(
        saved,
        [thread.block.text for thread in threads(source.glance(saved.state), workspace.config.sections)],
        [one for one in standing(source, dated, [QUESTION]) if one.day in days],
        proposals(source, dated, today),
        own_steps(workspace, EVENING),
    )


def proposals(source: Source, dated: Sequence[Dated], day: date) -> list[Proposal]:
    """Those that recur first. One that came up once is not proposed again after an earlier day's wrap."""
    known = [item.text for item in items(source.glance(source.workspace.config.paths.memory).blocks)]
    candidates = standing(source, dated, (LESSON, DECISION))
    first: dict[int, int] = {}
    for position, earlier in repeats([*known, *(one.text for one in candidates)]):
        first[position] = first.get(earlier, earlier)
    groups: dict[int, list[Dated]] = {}
    for position, one in enumerate(candidates, len(known)):
        if (group := first.get(position, position)) >= len(known):
            groups.setdefault(group, []).append(one)
    last_wrap = max((one.day for one in dated if one.entry.kind == WRAP and one.day < day), default=date.min)
    found = (
        Proposal(same[-1].entry.kind, same[-1].text, same[-1].day, len(same)) for same in groups.values()
    )
    worthy = [proposal for proposal in found if proposal.times > 1 or proposal.last > last_wrap]
    return sorted(worthy, key=lambda proposal: (proposal.times, proposal.last), reverse=True)[:MAX_PROPOSALS]


def close_forgotten_day(workspace: Workspace) -> str:
    """Close the last day before today if it has entries and no wrap, and offer its lessons.

    The stamp stays, since nobody has looked at the state. The closing entry makes the offer a single one.
    """
    source, today = Source.on_disk(workspace), workspace.clock.today
    past = ((day, file) for day, file in source.notes(until=today) if file.date_only and day < today)
    if not (last := next(past, None)):
        return ""
    day, file = last
    with workspace.locked():
        note = workspace.read(file.path)
        if says_nothing(note) or any(
            entry.kind == WRAP for entry in entries(note, workspace.config.sections)
        ):
            return ""
        append_lines(workspace, note, [f"- Wrap: closed on {today}, as the day ended without one"])
    offer = [f"- {proposal}" for proposal in proposals(source, recent_entries(source, DAYS_WEIGHED), day)[:3]]
    asking = ["Ask whether to keep any of these with `bookend remember`:"] if offer else []
    return "\n".join([f"{day} ended without a wrap, and is now closed.", *asking, *offer])
