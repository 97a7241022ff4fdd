"""What the briefing takes from the notes: what lasts, what was left open, and the last three days' events."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from itertools import groupby

from bookend_lint.briefing.open_work import OpenTask, Unread
from bookend_lint.briefing.parts import Item, Part, Rank, as_items, trail
from bookend_lint.briefing.said import Said, without_filler
from bookend_lint.facts import (
    Fact,
    Kind,
    Lasts,
    is_a_session_dump,
    is_bookkeeping,
    names_only_a_kind,
    nest,
    read_entries,
    recent_log_entries,
    recent_notes,
)
from bookend_lint.history import Source
from bookend_lint.search import Index
from bookend_lint.text.likeness import same_words
from bookend_lint.text.transcripts import is_turn

NOTE_DAYS = 3
_LISTED_BY_KIND = (Kind.TODO, Kind.QUESTION, Kind.DECISION, Kind.LESSON)
_OLDER_TO_DOS, _OLDER_QUESTIONS = 500, 100  # ten years of them would take seconds to read
_LASTING_FOR_A_PAGE = 200  # entries, which is more than a page holds
_HEAD_START = 2  # lines that each section of a day gets before the day before that gets any
_PLANNED = timedelta(days=7)


class BriefedNotes:
    """Each part leaves out what has been `said` by the time that it is asked for."""

    def __init__(self, source: Source, index: Index, said: Said) -> None:
        self._source = source
        self._sections = source.workspace.config.sections
        self._today = source.workspace.clock.today
        self._index = index
        self._said = said
        notes = recent_notes(source, NOTE_DAYS)
        logged = recent_log_entries(source, NOTE_DAYS)
        days = list(filter(None, [*(note.day for note in notes), *(fact.day for fact in logged)]))
        self._first_day, self._last_day = min(days, default=self._today), max(days, default=self._today)
        self._recent: list[Fact] = []
        for path, facts in groupby(index.resolver.current(logged), lambda fact: fact.path):
            said_there = without_filler(facts, source.read_uncached(path), source.workspace.config.preset)
            self._recent += nest(said_there, _stands_alone)
        for note in notes:
            document = source.read_uncached(note.path)
            if not is_a_session_dump(document):
                entries = index.resolver.current(read_entries(document, source.workspace))
                self._recent += nest(_without_chat(entries), _stands_alone)

    def to_dos(self) -> tuple[list[OpenTask], Unread]:
        older, unread = self._older(Kind.TODO, _OLDER_TO_DOS)
        tasks = []
        for fact in self._new([*older, *self._of_kind(Kind.TODO)]):
            day = fact.day or self._today
            is_old, may_be_done = day < self._first_day, day < self._last_day
            tasks.append(OpenTask(fact, day, self._lead(fact), is_old, may_be_done))
        return tasks, unread

    def questions(self) -> tuple[list[tuple[Fact, str]], Unread]:
        """Newest first, each with its lead."""
        older, unread = self._older(Kind.QUESTION, _OLDER_QUESTIONS)
        listed = self._new([*older, *self._of_kind(Kind.QUESTION)])
        return [(fact, self._lead(fact)) for fact in listed], unread

    def lasting_parts(self) -> list[Part]:
        """The rules, decisions and lessons of every note, newest first."""
        rules, decisions, lessons = [], [], []
        for why, rank in ((Lasts.RULE, Rank.NOTED_RULE), (Lasts.CONCLUSION, Rank.LASTING)):
            for entry in self._new(nest(self._latest(why))):
                items = self._items(entry, -(entry.day or self._today).toordinal(), rank)
                if entry.kind is Kind.DECISION:
                    decisions += items
                elif entry.kind is Kind.LESSON:
                    lessons += items
                else:
                    rules += items
        return [
            Part("Decisions, newest first", decisions, "the notes", 500),
            Part("Lessons", lessons, "the notes", 500),
            Part("Other lines of the notes that read like rules", rules, "the notes", 300),
        ]

    def checkpoints_part(self) -> Part:
        """All of today's, whichever session wrote them, so that each finds its own place again."""
        today = [fact for fact in self._of_kind(Kind.CHECKPOINT) if fact.day == self._today]
        items = []
        for position, fact in enumerate(reversed(today)):
            items += as_items(fact, position, lead=f"{fact.time} ")
        self._said.only_new(today)
        return Part("Today's checkpoints, newest first", items, "today's checkpoints", 2_000)

    def plans_part(self) -> Part:
        """What has been written into the notes of the coming week, in a layout that does that."""
        source, items = self._source, []
        if source.workspace.config.preset.plans_ahead:
            coming = [(day, note) for day, note in source.notes(self._today + _PLANNED) if day > self._today]
            for day, note in reversed(coming):
                for fact in nest(read_entries(source.read_uncached(note.path), source.workspace)):
                    items += as_items(fact, day.toordinal(), group=str(day))
        return Part("Planned", items, "the plans", 600)

    def events_part(self) -> Part:
        """Each section of a free-form note gets its first entry before any gets its second."""
        ranked: list[tuple[int, Item]] = []
        turns: Counter[object] = Counter()
        events = self._of_kind(Kind.EVENT, Kind.CHECKPOINT, Kind.WRAP)
        listed = self._new([fact for fact in events if not is_bookkeeping(fact.text)])
        sections = _section_numbers(listed)
        days = list(dict.fromkeys(fact.day for fact in listed))
        for fact in sorted(listed, key=lambda fact: (sections[fact], fact.row)):
            section = sections[fact]
            # Lines that differ only in their numbers, as a heartbeat's do, wait their turn too.
            pattern = re.sub(r"\d+", "", same_words(fact.says))
            turn = max(turns[section], turns[pattern])
            ranked += enumerate(self._items(fact, section), turn + _HEAD_START * days.index(fact.day))
            turns[section], turns[pattern] = turn + 1, turns[pattern] + 1
        ranked.sort(key=lambda pair: pair[0])
        return Part("Last events", [item for _, item in ranked], "the last events", 1_800, is_filler=True)

    def _latest(self, why: Lasts) -> list[Fact]:
        """More current ones than the pages hold, if there are so many. Repeats make it look further back."""
        enough = _LASTING_FOR_A_PAGE * self._source.workspace.config.briefing_pages
        most = enough + enough // 4
        while True:
            found = self._index.lasting(why, most)
            current = self._index.resolver.current(one for one in found if one.day and one.day <= self._today)
            if len(found) < most or len({fact.text for fact in current}) >= enough:
                return current
            most *= 4

    def _of_kind(self, *kinds: Kind) -> list[Fact]:
        return [fact for fact in self._recent if fact.kind in kinds]

    def _older(self, kind: Kind, most: int) -> tuple[list[Fact], Unread]:
        """The older notes' entries that are still open, among the newest so many, and those not looked at."""
        latest = self._index.noted(kind, latest=most + len(self._of_kind(kind)))
        older = [fact for fact in latest if fact.day and fact.day < self._first_day]
        total, oldest = self._index.count_noted(kind, before=self._first_day)
        still_open = self._index.resolver.current(older)
        return still_open, Unread(total - len(older), oldest)

    def _new(self, listed: Sequence[Fact]) -> list[Fact]:
        return self._said.only_new(_newest_first(listed))

    def _items(self, fact: Fact, place: int, rank: Rank = Rank.WORK) -> list[Item]:
        context = self._context(fact)
        if context:
            return as_items(fact, place, group=f"({fact.day}) {context}", rank=rank)
        return as_items(fact, place, lead=f"({fact.day}) ", rank=rank)

    def _context(self, fact: Fact, headings: int = 2) -> str:
        """The headings and lead-in that give an entry its meaning. A timed entry stands alone."""
        if fact.is_timed_entry:
            return ""
        names = [name for name in fact.context if not names_only_a_kind(name, self._sections)]
        return trail(names[-headings:], fact.parent)

    def _lead(self, fact: Fact) -> str:
        nearest = self._context(fact, headings=1)
        return f"({fact.day}) {nearest}: " if nearest else f"({fact.day}) "


def _stands_alone(parent: Fact, nested: Fact) -> bool:
    return nested.kind in _LISTED_BY_KIND and nested.kind is not parent.kind


def _without_chat(entries: Iterable[Fact]) -> list[Fact]:
    return [fact for fact in entries if fact.is_timed_entry or not is_turn(fact.text)]


def _newest_first(listed: Sequence[Fact]) -> list[Fact]:
    """Days and timed entries run backwards. A free-form list keeps its order, which is often its priority."""

    def age(fact: Fact) -> tuple[int, str, int]:
        return -(fact.day or date.min).toordinal(), fact.path, -fact.row if fact.is_timed_entry else fact.row

    return sorted(listed, key=age)


def _section_numbers(listed: Sequence[Fact]) -> dict[Fact, int]:
    """The same number for neighbours under one heading, and a lower one for a later section."""
    numbers = {}
    number, section = 0, None
    for fact in sorted(listed, key=lambda fact: (fact.day, fact.path, fact.row)):
        its_section = (fact.path, fact.context) if fact.context and not fact.is_timed_entry else fact
        if its_section != section:
            number, section = number - 1, its_section
        numbers[fact] = number
    return numbers
