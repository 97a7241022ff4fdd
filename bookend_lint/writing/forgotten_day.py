"""Closing a day that ended without a wrap. That happens at the next day's first write, never on a read."""

from datetime import date, timedelta

from bookend_lint.core.environment import is_unattended
from bookend_lint.core.errors import BookendError
from bookend_lint.core.reply import listing
from bookend_lint.core.roots import CONFIG
from bookend_lint.facts.entries import Kind
from bookend_lint.facts.notes import NewEntry, log_on_earlier_day
from bookend_lint.facts.reading import read_entries
from bookend_lint.history.source import Source
from bookend_lint.search.index import FILES_FOR_A_WRITE, consult
from bookend_lint.workspace.editor import Editor
from bookend_lint.workspace.workspace import Workspace
from bookend_lint.writing.proposals import proposals

_MOST_OFFERED = 3


def is_new_day(workspace: Workspace) -> bool:
    """Whether Bookend is configured here and today has no note yet. Ask before the write."""
    if workspace.config.preset.adopted:
        return False  # its days are not ours to close
    today = workspace.layout.note_path(workspace.clock.today)
    return (workspace.root / CONFIG).exists() and not (workspace.root / today).exists()


def close_forgotten_day(workspace: Workspace) -> list[str]:
    """Close the last day that has entries, if it has no wrap. Returns the lines that tell of it.

    The caller's own write stands by now, so a note that cannot be closed is left as it is.
    """
    today = workspace.clock.today
    try:
        source = Source.on_disk(workspace)
        day = _last_day_before_today(source)
        if day is None or is_new_day(workspace) or not workspace.edit(lambda editor: _close(editor, day)):
            return []
        if is_unattended():
            return []  # what to keep is the person's choice, and the next wrap asks for it
        unkept = consult(source, lambda index: proposals(source, index), FILES_FOR_A_WRITE)
    except (BookendError, OSError):
        return []
    offer = [str(proposal) for proposal in unkept if proposal.last < today][:_MOST_OFFERED]
    return [
        f"{day} ended without a wrap, and is now closed.",
        *listing("Keep what will last with `bookend remember`:", offer),
    ]


def _last_day_before_today(source: Source) -> date | None:
    workspace = source.workspace
    for day, note in source.notes(until=workspace.clock.today - timedelta(days=1)):
        if note.path == workspace.layout.note_path(day):
            return day
    return None


def _close(editor: Editor, day: date) -> bool:
    workspace = editor.workspace
    entries = read_entries(editor.read(workspace.layout.note_path(day)), workspace)
    if not entries or any(entry.kind is Kind.WRAP for entry in entries):
        return False
    closing = NewEntry(Kind.WRAP, f"closed on {workspace.clock.today}, as the day ended without one")
    return log_on_earlier_day(editor, closing, day)
