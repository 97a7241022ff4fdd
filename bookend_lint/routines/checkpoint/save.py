"""Carrying a checkpoint out: all of it or, if a request is at fault, none."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from bookend_lint.core.files import ChangedMeanwhileError
from bookend_lint.routines.checkpoint.draft import Draft
from bookend_lint.routines.checkpoint.request import SUMMARY, Request
from bookend_lint.routines.note import Said, log
from bookend_lint.routines.recent import recent_notes
from bookend_lint.routines.rewriting import save_lists, skeleton, with_stamp
from bookend_lint.routines.writing import one_line
from bookend_lint.text.stamps import write_stamp
from bookend_lint.workspace.budget import Budget, budget
from bookend_lint.workspace.conflicts import without_conflict
from bookend_lint.workspace.entries import CHECKPOINT, KINDS, WRAP
from bookend_lint.workspace.source import Source
from bookend_lint.workspace.workspace import Workspace

_ATTEMPTS = 5
_NOTE_DAYS_SEARCHED = 30  # what left the state longer ago than this is logged again, which is harmless


class Saved(NamedTuple):
    state: str
    stamp: str
    changes: Sequence[str]
    note: str
    logged: int
    budget: Budget


def checkpoint(workspace: Workspace, requests: Sequence[Request], *, closing: bool = False) -> Saved:
    """`closing` makes it the day's last: finished tasks are cleared, and the note is closed."""
    requests = [Request(field, one_line(text)) for field, text in requests]
    with workspace.locked() as workspace:
        for _ in range(_ATTEMPTS - 1):
            try:
                return _attempt(workspace, requests, closing)
            except ChangedMeanwhileError:
                continue  # an editor saved the state; start again from its version
        return _attempt(workspace, requests, closing)


def _attempt(workspace: Workspace, requests: Sequence[Request], closing: bool) -> Saved:
    config = workspace.config
    before = without_conflict(workspace.read(config.paths.state))
    summaries = [text for field, text in requests if field == SUMMARY]

    @cache
    def noted_lines() -> list[str]:
        """Spelt backwards and sorted, so that a line can be looked up by its ending."""
        source = Source.on_disk(workspace)
        notes = (source.glance(note.path) for note in recent_notes(source, _NOTE_DAYS_SEARCHED))
        return sorted(line.rstrip()[::-1] for note in notes for line in note.lines)

    def some_line_ends_in(ending: str) -> bool:
        position = bisect_left(noted_lines(), ending[::-1])
        return any(line.startswith(ending[::-1]) for line in noted_lines()[position : position + 1])

    def is_noted(text: str) -> bool:
        return text in summaries or some_line_ends_in(f": {text}") or some_line_ends_in(f"- {text}")

    names = config.sections
    draft = Draft(skeleton(before, "Current State", names.of_state), names, is_noted)
    for field, text in requests:
        if field in KINDS:
            draft.for_the_note.append(Said(field, text))
        else:
            getattr(draft, field)(text)
    if closing:
        draft.clear_finished()
    last = [
        Said(WRAP if closing else CHECKPOINT, text) for text in summaries or ["the day is closed"] * closing
    ]
    stamp = write_stamp(workspace.clock)
    after = with_stamp(workspace, draft.state, names.stamp[0], stamp)
    # The note comes first: if we are killed in between, text is in two places and not in none.
    logged = log(workspace, [*draft.for_the_note, *last])
    save_lists(workspace, before, after)
    note = workspace.layout.note_path(workspace.clock.today)
    return Saved(before.path, stamp, draft.changes, note, len(logged), budget(after, config.limits))
