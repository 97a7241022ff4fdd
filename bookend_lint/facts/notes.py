"""Daily notes: what in one is only form, finding the recent ones, and appending entries."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from bookend_lint.core.clock import Clock
from bookend_lint.core.errors import BookendError
from bookend_lint.core.roots import CONFIG
from bookend_lint.facts.archive import archived_today
from bookend_lint.facts.entries import Kind, read_text
from bookend_lint.facts.fact import Fact
from bookend_lint.facts.links import read_link
from bookend_lint.facts.reading import read_entries
from bookend_lint.facts.reading.logs import is_log
from bookend_lint.facts.reading.note_template import new_note
from bookend_lint.facts.status import Resolver
from bookend_lint.history import Source
from bookend_lint.markdown import BlockKind, Document, MemoryFile
from bookend_lint.text.likeness import same_words
from bookend_lint.text.placeholders import is_placeholder
from bookend_lint.text.transcripts import find_transcript
from bookend_lint.text.words import word_set, words
from bookend_lint.workspace import Editor, Workspace

_REPEAT_WINDOW = timedelta(minutes=10)
_PARTICULARS = r"(?i)\W*(?:session[ _](?:key|id)|source)\W*:\W*\S+$"
# What a wrap says if it was given no summary, and if it was forgotten.
CLOSED, CLOSED_LATE = "the day is closed", "as the day ended without one"
_IN_ANY_TITLE = word_set("memory daily log note notes session journal")


class NewEntry(NamedTuple):
    """An entry that is about to be written. `below` are the lines nested in an item that is being moved."""

    kind: Kind
    text: str
    below: Sequence[str] = ()

    def line(self, at: datetime | None) -> str:
        clock_time = f"{at:%H:%M} " if at else ""
        return f"- {clock_time}{self.kind.capitalize()}: {self.text}"


def note_title(day: date) -> str:
    return f"# Memory: {day}"


def is_bare_title(title: str) -> bool:
    """Whether it only says which day's note this is."""
    return all(word.isdigit() or word in _IN_ANY_TITLE for word in words(title))


def is_bookkeeping(text: str) -> bool:
    """Whether Bookend wrote it only to mark the end of a day."""
    return text == CLOSED or text.endswith(CLOSED_LATE)


def says_nothing(note: Document) -> bool:
    """Whether it has only headings, placeholders and the particulars that a host puts above a session."""
    for block in note.blocks:
        if block.kind == BlockKind.CODE:
            return False
        if block.kind == BlockKind.HTML and not note.is_comment(block):
            return False
        is_filling = is_placeholder(block.text) or re.match(_PARTICULARS, block.text)
        if block.kind != BlockKind.HEADING and not is_filling:
            return False
    return True


def is_a_session_dump(note: Document) -> bool:
    """Whether a host saved a conversation here. Its old requests could be taken for new ones."""
    if note.file.date_only:
        return False
    return "session key" in note.folded[:500] or find_transcript(note.lines, note.folded) is not None


def recent_notes(source: Source, days: int) -> list[MemoryFile]:
    """The notes of the last so many days that have any, however long ago, oldest first.

    A note for tomorrow counts too, unless it is a plan: a host may name it by the date in another time zone.
    """
    workspace = source.workspace
    today, preset = workspace.clock.today, workspace.config.preset
    notes = []
    past_days: set[date] = set()
    last_day = today if preset.plans_ahead else today + timedelta(days=1)
    for day, note in source.notes(until=last_day):
        if preset.template is not None and not read_entries(source.read_uncached(note.path), workspace):
            continue  # it is only its template
        if day <= today:
            past_days.add(day)
        if len(past_days) > days:
            break
        notes.append(note)
    return notes[::-1]


def recent_entries(source: Source, days: int) -> list[Fact]:
    """The entries of the `recent_notes`, oldest first."""
    entries = []
    for note in recent_notes(source, days):
        entries += read_entries(source.read_uncached(note.path), source.workspace)
    return entries + recent_log_entries(source, days)


def recent_log_entries(source: Source, days: int) -> list[Fact]:
    """What the layout's logs have for the last so many days on which they have anything."""
    workspace = source.workspace
    entries = []
    for file in workspace.config.preset.files:
        if is_log(file, workspace.config.preset) and source.has(file.path):
            entries += read_entries(source.read_uncached(file.path), workspace)
    logged = [entry for entry in entries if entry.is_logged]
    last_days = sorted({entry.day for entry in logged if entry.day})[-days:]
    return [entry for entry in logged if entry.day in last_days]


def log_entries(editor: Editor, entries: Sequence[NewEntry]) -> list[NewEntry]:
    """Append to today's note those that were not written in the last ten minutes already, and return them."""
    clock = editor.workspace.clock
    just_written = _just_written(editor)
    new = []
    for entry in entries:
        key = (entry.kind, same_words(entry.text))
        old = read_link(entry.text).retires  # a command found this to be current, so the entry is news
        if entry.below or (old and old.path) or key not in just_written:
            just_written.add(key)
            new.append(entry)
    _append(editor, clock.today, new, clock.now)
    return new


def log_on_earlier_day(editor: Editor, entry: NewEntry, day: date) -> bool:
    """Append an entry, with no time, to a past day's note. Returns False if the note has it already."""
    path, line = place_entry(editor.workspace, entry, day, None)
    if line in editor.read(path).lines:
        return False
    _append(editor, day, [entry], None)
    return True


def place_entry(workspace: Workspace, entry: NewEntry, day: date, at: datetime | None) -> tuple[str, str]:
    """The file that an entry goes to, and its line in the form of that file."""
    refuse_if_no_notes(workspace)
    preset = workspace.config.preset
    if not preset.log:
        return workspace.layout.note_path(day), entry.line(at)
    path, usual_kind = preset.log, Kind.EVENT
    if entry.kind is Kind.DECISION and preset.decision_log:
        path, usual_kind = preset.decision_log, Kind.DECISION
    stamp = at.strftime(preset.log_stamp) if at else f"[{day}] "
    # Words such as "Lesson:" at the start of the text would otherwise be read as the entry's kind.
    if entry.kind is usual_kind and read_text(entry.text).text == entry.text:
        return path, stamp + entry.text
    return path, f"{stamp}{entry.kind.capitalize()}: {entry.text}"


def refuse_if_no_notes(workspace: Workspace) -> None:
    reason = workspace.config.preset.why_no_notes
    if reason:
        raise BookendError(
            f"this layout takes no notes or checkpoints: {reason}. Keep what lasts with `bookend remember`, "
            f"or give daily notes a folder of their own with `paths.notes` in {CONFIG}."
        )


def _append(editor: Editor, day: date, entries: Sequence[NewEntry], at: datetime | None) -> None:
    """Append to each file once, since every append parses the file again."""
    lines_by_path: dict[str, list[str]] = defaultdict(list)
    for entry in entries:
        path, line = place_entry(editor.workspace, entry, day, at)
        lines_by_path[path] += [line, *entry.below, *editor.workspace.layout.classify(path).format.separator]
    for path, lines in lines_by_path.items():
        editor.append(path, [*_lead(editor.read(path), day, editor.workspace), *lines])


def _lead(note: Document, day: date, workspace: Workspace) -> list[str]:
    """What must come before a new entry: the start of a new note, or a blank line after a paragraph."""
    separator = list(note.file.format.separator)
    if separator:
        return separator if note.lines and note.lines[-1].strip() != separator[-1] else []
    template = workspace.config.preset.template
    if not note.text.strip():
        return [note_title(day), ""] if template is None else [*new_note(template, note.path, day), ""]
    last = note.blocks[-1] if note.blocks else None
    if last and last.kind != BlockKind.ITEM and not last.depth and note.lines[-1].strip():
        return [""]
    return []


def _just_written(editor: Editor) -> set[tuple[Kind, str]]:
    """The kind and the words of each entry of the last ten minutes that still holds."""
    workspace = editor.workspace
    now = workspace.clock.now
    entries = []
    paths = [workspace.layout.note_path(moment.date()) for moment in (now - _REPEAT_WINDOW, now)]
    for path in dict.fromkeys([*paths, workspace.config.preset.decision_log]):
        if path:
            entries += read_entries(editor.read(path), workspace)
    recent = [entry for entry in entries if age_of(entry, workspace.clock) <= _REPEAT_WINDOW]
    if not recent:
        return set()
    retiring = [*recent, *archived_today(editor)]
    current = Resolver(retiring, now.date(), lambda text: recent).current(recent)
    return {(entry.kind, same_words(entry.text)) for entry in current}


def age_of(entry: Fact, clock: Clock) -> timedelta:
    """How long ago an entry was written, at most. In the hour that comes twice, that is the first time."""
    try:
        written = clock.place(datetime.combine(entry.day or clock.today, time.fromisoformat(entry.time)))
    except ValueError:
        return timedelta.max
    seconds = clock.now.replace(second=0, microsecond=0).timestamp() - written.timestamp()
    return timedelta(seconds=seconds) if seconds >= 0 else timedelta.max
