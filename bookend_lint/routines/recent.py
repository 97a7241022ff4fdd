"""What the last days' notes record, and which of it still stands."""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import groupby, islice
from operator import itemgetter
from typing import NamedTuple

from bookend_lint.text.dates import leading_date
from bookend_lint.text.likeness import repeats
from bookend_lint.workspace.entries import REPLACES, Entry, entries, replaced_text
from bookend_lint.workspace.layout import MemoryFile
from bookend_lint.workspace.source import Source


class Dated(NamedTuple):
    day: date
    path: str
    entry: Entry

    @property
    def text(self) -> str:
        """What it says, without the entry that it replaces."""
        return self.entry.text.partition(REPLACES)[0]


def recent_notes(source: Source, days: int) -> list[MemoryFile]:
    """The notes of the last so many days that have any, however long ago, oldest first."""
    by_day = groupby(source.notes(until=source.workspace.clock.today), key=itemgetter(0))
    return [note for _, notes in islice(by_day, days) for _, note in notes][::-1]


def recent_entries(source: Source, days: int) -> list[Dated]:
    sections = source.workspace.config.sections
    return [
        Dated(note.day, note.path, entry)
        for note in recent_notes(source, days)
        if note.day
        for entry in entries(source.glance(note.path), sections)
    ]


def standing(source: Source, dated: Sequence[Dated], kinds: Iterable[str]) -> list[Dated]:
    """The entries of these kinds that nothing later has reversed, answered or sent to the archive."""
    kinds = set(kinds)
    retired = [(archived.day, len(dated), archived.text) for archived in archived_entries(source)]
    retired += (
        (one.day, position, old)
        for position, one in enumerate(dated)
        if (old := replaced_text(one.entry.text))
    )
    candidates = [(position, one) for position, one in enumerate(dated) if one.entry.kind in kinds]
    # The newest come first, so that each candidate is matched with the last word on it.
    retired.sort(reverse=True)
    found = dict(repeats([*(text for *_, text in retired), *(one.text for _, one in candidates)]))
    return [
        one
        for number, (position, one) in enumerate(candidates, len(retired))
        if found.get(number, number) >= len(retired) or retired[found[number]][:2] < (one.day, position)
    ]


def archived_entries(source: Source) -> list[Dated]:
    """What `forget` and `remember --replaces` took out of MEMORY.md, with the day that they did."""
    archive = source.glance(source.workspace.config.paths.archive)
    found = []
    for entry in entries(archive, source.workspace.config.sections):
        lead, _, text = entry.text.partition(": ")
        if day := leading_date(lead, source.workspace.clock.today):
            found.append(Dated(day, archive.path, entry._replace(text=text)))
    return found
