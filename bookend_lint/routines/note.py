"""Adding entries to today's note."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.routines.lists import choose
from bookend_lint.routines.recent import recent_entries, standing
from bookend_lint.routines.writing import append_lines, one_line
from bookend_lint.text.likeness import says_the_same
from bookend_lint.workspace.blocks import ITEM
from bookend_lint.workspace.entries import DECISION, LESSON, QUESTION, REPLACES, entries, items, note_title
from bookend_lint.workspace.source import Source
from bookend_lint.workspace.workspace import Workspace

REPEAT_WINDOW = timedelta(minutes=10)
REPLACEABLE_DAYS = 90


class Said(NamedTuple):
    """An entry that is about to be written. Its text has been through `one_line`."""

    kind: str
    text: str


class Noted(NamedTuple):
    """`first` is where an earlier day has this news; `contradicts`, the line of MEMORY.md it reverses."""

    path: str
    line: str
    written: bool
    first: tuple[date, str] | None = None
    contradicts: int | None = None


def add_note(workspace: Workspace, kind: str, text: str, replaces: str | None = None) -> Noted:
    from bookend_lint.routines.recall import first_recorded  # a checkpoint logs too, and needs no SQLite

    text = one_line(text)
    old = _entry_to_replace(workspace, replaces) if replaces is not None else None
    with workspace.locked() as workspace:
        said = Said(kind, f"{text}{REPLACES}{old})" if old else text)
        written = log(workspace, [said])
    path = workspace.layout.note_path(workspace.clock.today)
    noted = Noted(path, _line(workspace, said), bool(written))
    # The entry is safe by now, so another file's fault must not make it look as if it were not.
    with suppress(BookendError, OSError):
        remembered = items(workspace.read(workspace.config.paths.memory).blocks) if old else []
        kept = (item.start + 1 for item in remembered if old and says_the_same(item.text, old))
        noted = noted._replace(first=first_recorded(workspace, text), contradicts=next(kept, None))
    return noted


def log(workspace: Workspace, said: Sequence[Said]) -> list[Said]:
    """Append in one write all that was not just said already, and return it. Hold the lock."""
    just_said = _just_said(workspace)
    new = [one for one in dict.fromkeys(said) if (one.kind, one.text.casefold()) not in just_said]
    if new:
        today = workspace.clock.today
        note = workspace.read(workspace.layout.note_path(today))
        last = note.blocks[-1] if note.blocks else None
        lead = [] if note.text.strip() else [note_title(today), ""]
        if last and last.kind != ITEM and not last.depth and note.lines[-1].strip():
            lead = [""]
        append_lines(workspace, note, [*lead, *(_line(workspace, one) for one in new)])
    return new


def _line(workspace: Workspace, said: Said) -> str:
    return f"- {workspace.clock.now:%H:%M} {said.kind.capitalize()}: {said.text}"


def _just_said(workspace: Workspace) -> set[tuple[str, str]]:
    now = workspace.clock.now.replace(tzinfo=None)
    earliest, latest = (f"{moment:%Y-%m-%d %H:%M}" for moment in (now - REPEAT_WINDOW, now))
    return {
        (entry.kind, entry.text.casefold())
        for day in {now.date(), (now - REPEAT_WINDOW).date()}
        for entry in entries(workspace.read(workspace.layout.note_path(day)), workspace.config.sections)
        if entry.time and earliest <= f"{day} {entry.time}" <= latest
    }


def _entry_to_replace(workspace: Workspace, name: str) -> str:
    source = Source.on_disk(workspace)
    candidates = standing(source, recent_entries(source, REPLACEABLE_DAYS), (DECISION, LESSON, QUESTION))
    texts = [one.text for one in reversed(candidates)]
    return one_line(choose(name, texts, str, "decisions, lessons and questions", "the recent notes"))
