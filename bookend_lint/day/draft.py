"""The state as a checkpoint is changing it, with what must reach the note before it is saved."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import cached_property

from bookend_lint import facts
from bookend_lint.core.errors import BookendError
from bookend_lint.facts import Fact, Kind, NewEntry, State
from bookend_lint.history import Source
from bookend_lint.markdown import Document, Edit, marker_of
from bookend_lint.schedule import dated, why_undated
from bookend_lint.search import FOR_A_WRITE, FOR_EVERYTHING, Patience, consult
from bookend_lint.text.likeness import same_words
from bookend_lint.workspace import Workspace
from bookend_lint.writing import GivenText

_NOTE_DAYS_SEARCHED = 30  # what left the state longer ago than this is logged again, which is harmless
_RECENT_ITEMS = 3


class Draft:
    """`changes` say what was done to the state, and `for_the_note` is what will be logged."""

    def __init__(
        self, workspace: Workspace, state: Document, given: GivenText, summaries: Sequence[str]
    ) -> None:
        self.workspace = workspace
        self.sections = workspace.config.sections
        self.today = workspace.clock.today
        self.state = state
        self.given = given
        self.changes: list[str] = []
        self.for_the_note: list[NewEntry] = []
        self._coming_words = set(map(same_words, summaries))

    def read(self) -> State:
        """The state's entries as they are by now."""
        return facts.read_state(self.state, self.workspace)

    def log(self, kind: Kind, text: str, below: Sequence[str] = ()) -> None:
        self.for_the_note.append(NewEntry(kind, text, below))
        self._coming_words.add(same_words(facts.read_link(text).says))

    def dated(self, text: str, *, is_task: bool) -> str:
        """A new task or status with its due date. If its words give none, the reply says so."""
        text = dated(text, self.today, is_task=is_task)
        remark = why_undated(text, self.today, is_task=is_task)
        if remark:
            self.given.remark(remark)
        return text

    def is_noted(self, text: str) -> bool:
        """Whether a recent note has an entry with these words, or is about to get one."""
        return same_words(text) in self._coming_words or same_words(text) in self._noted_words

    def move_to_note(
        self, items: Sequence[Fact], kind: Kind, lead: str, *, unless_noted: bool = False
    ) -> None:
        """Log each item unchanged after `lead`, with what is nested in it, and remove it from the state."""
        leaving: list[range] = []
        for item in sorted(items, key=lambda item: item.row):
            if leaving and item.row in leaving[-1]:
                continue  # it goes with the item that it is nested in
            leaving.append(facts.rows_of(self.state, item))
            moved = facts.take(self.state, leaving[-1])
            text = facts.checkbox(moved.text)[1]
            wordings = (text, facts.undated(text), f"{lead}: {text}")
            if moved.below or not unless_noted or not any(map(self.is_noted, wordings)):
                self.log(kind, f"{lead}: {text}", moved.below)
        self.state = facts.remove_rows(self.state, leaving)

    def own_text(self, item: Fact) -> str:
        """An item's words after its box, on one line for the note, without what is nested in it."""
        moved = facts.take(self.state, range(item.row, item.end))
        return facts.checkbox(" ".join([moved.text, *map(str.strip, moved.below)]))[1]

    def written(self, item: Fact) -> date:
        """The day from which a date in an item counts."""
        return item.day if item.is_logged and item.day else self._line_days.get(item.text) or self.today

    def open_in_notes(self, kind: Kind, patience: Patience = FOR_EVERYTHING) -> list[Fact]:
        """The notes' open to-dos or questions, oldest first."""
        source = Source.on_disk(self.workspace)
        return consult(source, lambda index: index.resolver.current(index.noted(kind)), patience)

    @cached_property
    def to_dos_at_hand(self) -> list[Fact]:
        """The notes' open to-dos. While the index is far behind, only those of the newest notes."""
        with suppress(BookendError):  # a task can be finished whatever is wrong with the notes
            return self.open_in_notes(Kind.TODO, FOR_A_WRITE)
        return []

    @cached_property
    def _line_days(self) -> dict[str, date | None]:
        saved = facts.read_tree(self.workspace.read(self.state.path), self.workspace)
        return {item.text: item.day for item in facts.with_origins(self.workspace, saved)}

    @cached_property
    def _noted_words(self) -> set[str]:
        entries = facts.recent_entries(Source.on_disk(self.workspace), _NOTE_DAYS_SEARCHED)
        return {same_words(entry.says) for entry in entries}


def add_summary(draft: Draft, text: str) -> None:
    """A list whose items start with dates gets a dated one, at its newer end."""
    items = draft.read().recent
    newest = facts.oldest_first(items, draft.today)[-1:]
    line = draft.given.item(text)
    if any(line in (item.block.text, facts.undated(item.block.text)) for item in newest):
        return
    if sum(facts.when(item, draft.today) is not None for item in items) >= max(2, len(items) - 1):
        line = f"{draft.workspace.clock.now:%Y-%m-%d %H:%M}: {text}"
    if facts.is_newest_first(items, draft.today):
        row = items[0].row
        draft.state = draft.state.edited([Edit(row, row, [marker_of(draft.state, items[0].block) + line])])
    else:
        draft.state = facts.add_item(draft.state, draft.sections.recent, line)
    leaving = facts.oldest_first(draft.read().recent, draft.today)[:-_RECENT_ITEMS]
    draft.move_to_note(leaving, Kind.CHECKPOINT, "Earlier context", unless_noted=True)
