"""Adding one entry to a note."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from bookend_lint import facts
from bookend_lint.core.errors import BookendError
from bookend_lint.core.reply import Data
from bookend_lint.facts import Fact, Kind, NewEntry, Verb
from bookend_lint.history import Source
from bookend_lint.markdown import Role
from bookend_lint.search import FOR_A_WRITE, consult, first_recorded
from bookend_lint.text.dates.periods import read_day
from bookend_lint.text.wording import excerpt, series
from bookend_lint.workspace import Editor, Workspace
from bookend_lint.writing import Found, GivenText, Related, find_fact, related_lines, write

NOTE_KINDS = (Kind.EVENT, Kind.DECISION, Kind.LESSON, Kind.QUESTION, Kind.TODO)
_LONG_AGO = 100  # days; a new note that far back looks like a slip of the year, unless it says otherwise


class Noted(NamedTuple):
    """`first_recorded` is an earlier day's entry with the same news."""

    path: str
    entry: str
    written: bool
    masked: bool
    first_recorded: Fact | None
    related: Sequence[Related]
    remarks: Sequence[str]

    def lines(self) -> Iterator[str]:
        if self.written:
            yield f"{self.path}: {excerpt(self.entry, 200)}"
        else:
            yield f"{self.path}: that has just been noted, so nothing was written."
        first = self.first_recorded
        if first:
            yield f"This is not news: it was first recorded on {first.day}, at {first.place}."
        yield from self.remarks
        yield from related_lines(self.related)

    def data(self) -> Data:
        return {**self._asdict(), "first_recorded": self.first_recorded and self.first_recorded.day}


def note(
    workspace: Workspace,
    text: str,
    *,
    kind: str = Kind.EVENT,
    replaces: str | None = None,
    date: str | None = None,
    verbatim: bool = False,
) -> Noted:
    """Append an entry to today's note or to that of an earlier `date`, retiring what it `replaces`."""
    facts.refuse_if_no_notes(workspace)
    given = GivenText(workspace, verbatim=verbatim)
    day = _day(workspace, date)
    if kind.lower() not in NOTE_KINDS:
        raise BookendError(f"`{excerpt(kind)}` is not a kind of entry. Use {series(NOTE_KINDS, 'or')}.")
    text = own_words = given.line(text)
    if (workspace.clock.today - day).days > _LONG_AGO:
        text = f"{text} (noted {workspace.clock.today})"
    old = None
    if replaces is not None:
        old = _fact_to_replace(workspace, replaces, day)
        text = facts.with_link(text, Verb.REPLACES, old.fact.quote)
    entry = NewEntry(Kind(kind.lower()), text)

    def append(editor: Editor) -> tuple[str, str, bool]:
        clock = editor.workspace.clock
        if day < workspace.clock.today:
            path, line = facts.place_entry(workspace, entry, day, None)
            return path, line, facts.log_on_earlier_day(editor, entry, day)
        path, line = facts.place_entry(workspace, entry, clock.today, clock.now)
        return path, line, bool(facts.log_entries(editor, [entry]))

    (path, line, written), (remarks, related) = write(workspace, append, given, [entry])
    if old:
        for copy in old.copies:
            if not copy.is_logged:
                remarks.append(f"{copy.place} still has the old entry. Remove it: `bookend forget {copy.id}`")
        remarks += old.remarks()
    first = None
    with suppress(BookendError, OSError):  # the entry is safe by now, whatever is wrong with another file
        source = Source.on_disk(workspace)
        first = consult(source, lambda index: first_recorded(index, own_words, day), FOR_A_WRITE)
    return Noted(path, line, written, given.was_masked, first, related, remarks)


def _day(workspace: Workspace, text: str | None) -> date:
    today = workspace.clock.today
    if text is None:
        return today
    day = read_day(text, today, future=False)
    if day is None:
        raise BookendError(f'--date: "{excerpt(text)}" is not a day. Write it like {today}, or "yesterday".')
    if day > today:
        raise BookendError(f"--date: {day} is still to come. For a plan, use `bookend checkpoint --task`.")
    return day


def _fact_to_replace(workspace: Workspace, name: str, day: date) -> Found:
    found = find_fact(workspace, name, only_current=True)
    old = found.fact
    if old.role is Role.NOTE and old.day and old.day > day:
        raise BookendError(f"{old.place} is from {old.day}, so an entry of {day} cannot replace it.")
    return found
