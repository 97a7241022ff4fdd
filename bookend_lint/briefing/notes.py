"""What the briefing takes from the notes: all of the last three days, and what older ones left open."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date

from bookend_lint.briefing.fitting import Item, Part, Rank
from bookend_lint.briefing.items import as_items
from bookend_lint.briefing.open_work import OpenTask, Unread
from bookend_lint.facts import (
    Fact,
    Kind,
    names_only_a_kind,
    nest,
    read_entries,
    recent_log_entries,
    recent_notes,
    undated,
)
from bookend_lint.history import Source
from bookend_lint.markdown import Document
from bookend_lint.search import Index
from bookend_lint.text.likeness import same_words
from bookend_lint.text.transcripts import find_transcript, is_turn
from bookend_lint.text.wording import excerpt

NOTE_DAYS = 3
_LISTED_BY_KIND = (Kind.TODO, Kind.QUESTION, Kind.DECISION, Kind.LESSON)
_OLDER_TO_DOS, _OLDER_QUESTIONS = 500, 100  # ten years of them would take seconds to read
_HEAD_START = 2  # lines that each section of a day gets before the day before that gets any


class BriefedNotes:
    """`said` are the facts that the briefing gives from other files, which the notes need not repeat."""

    def __init__(self, source: Source, index: Index, said: Iterable[Fact]) -> None:
        self._sections = source.workspace.config.sections
        self._today = source.workspace.clock.today
        self._said = {fact.quote._replace(says=undated(fact.says)).key for fact in said}
        notes = recent_notes(source, NOTE_DAYS)
        logged = recent_log_entries(source, NOTE_DAYS)
        days = [*(note.day for note in notes), *(fact.day for fact in logged)]
        self._first_day = min(filter(None, days), default=self._today)
        self._recent = nest(index.resolver.current(logged), _stands_alone)
        for note in notes:
            document = source.read_uncached(note.path)
            if not _is_a_session_dump(document):
                entries = index.resolver.current(read_entries(document, source.workspace))
                self._recent += nest(_without_chat(entries), _stands_alone)
        self._index = index

    def to_dos(self) -> tuple[list[OpenTask], Unread]:
        older, unread = self._older(Kind.TODO, _OLDER_TO_DOS)
        tasks = []
        for fact in self._distinct([*older, *self._of_kind(Kind.TODO)]):
            day = fact.day or self._today
            tasks.append(OpenTask(fact, day, self._lead(fact), is_old=day < self._first_day))
        return tasks, unread

    def questions(self) -> tuple[list[tuple[Fact, str]], Unread]:
        """Newest first, each with its lead."""
        older, unread = self._older(Kind.QUESTION, _OLDER_QUESTIONS)
        listed = self._distinct([*older, *self._of_kind(Kind.QUESTION)])
        return [(fact, self._lead(fact)) for fact in listed], unread

    def lasting_part(self, title: str, kind: Kind) -> Part:
        """The recent decisions or lessons, and the way to the older ones."""
        listed = self._distinct(self._of_kind(kind))
        items = []
        for position, fact in enumerate(listed):
            items += as_items(fact, (position,), lead=self._lead(fact))
        items.sort(key=lambda item: item.depth > 0)
        older, _ = self._index.count_noted(kind, before=self._first_day)
        if older:
            items.insert(1, Item(f"For earlier ones: `bookend log --kind {kind} --current`", (len(listed),)))
        return Part(title, items, self._see(), Rank.DECISIONS, 500)

    def checkpoints_part(self) -> Part:
        """All of today's, whichever session wrote them, so that each finds its own place again."""
        items = []
        for fact in reversed(self._recent):
            if fact.kind is Kind.CHECKPOINT and fact.day == self._today:
                items.append(Item(f"{fact.time} {fact.says}".strip(), fact=fact))
                self._said.add(fact.key)
        return Part("Today's checkpoints, newest first", items, self._see(), Rank.CHECKPOINTS, 2_000)

    def events_part(self) -> Part:
        """Each section of a free-form note gets its first line before any gets its second."""
        ranked: list[tuple[int, Item]] = []
        turns: Counter[object] = Counter()
        listed = self._distinct(self._of_kind(Kind.EVENT, Kind.CHECKPOINT, Kind.WRAP))
        sections = _section_numbers(listed)
        days = list(dict.fromkeys(fact.day for fact in listed))
        for fact in sorted(listed, key=lambda fact: (sections[fact], fact.row)):
            context = self._context(fact)
            place = (sections[fact],)
            if context:
                items = as_items(fact, place, group=f"({fact.day}) {context}")
            else:
                items = as_items(fact, place, lead=f"({fact.day}) ")
            # Lines that differ only in their numbers, as a heartbeat's do, wait their turn too.
            pattern = re.sub(r"\d+", "", same_words(fact.says))
            turn = max(turns[place], turns[pattern] * len(items))
            ranked += enumerate(items, turn + _HEAD_START * days.index(fact.day))
            turns[place], turns[pattern] = turn + len(items), turns[pattern] + 1
        ranked.sort(key=lambda pair: pair[0])
        return Part("Last events", [item for _, item in ranked], self._see(), Rank.EVENTS, 700)

    def _of_kind(self, *kinds: Kind) -> list[Fact]:
        return [fact for fact in self._recent if fact.kind in kinds]

    def _older(self, kind: Kind, most: int) -> tuple[list[Fact], Unread]:
        """The older notes' entries that are still open, among the newest so many, and those not looked at."""
        latest = self._index.noted(kind, latest=most + len(self._of_kind(kind)))
        older = [fact for fact in latest if fact.day and fact.day < self._first_day]
        total, oldest = self._index.count_noted(kind, before=self._first_day)
        still_open = self._index.resolver.current(older)
        return still_open, Unread(total - len(older), oldest)

    def _distinct(self, listed: Sequence[Fact]) -> list[Fact]:
        """These entries, newest first, without repeats and without what is said elsewhere."""
        seen = set(self._said)
        distinct = []
        for fact in _newest_first(listed):
            if fact.nested or fact.key not in seen:
                distinct.append(fact)
                seen.add(fact.key)
        return distinct

    def _context(self, fact: Fact) -> str:
        """The headings and lead-in that give an entry its meaning. A timed entry stands alone."""
        if fact.is_timed_entry:
            return ""
        names = [name for name in fact.context if not names_only_a_kind(name, self._sections)]
        if fact.parent:
            names.append(fact.parent)
        return " > ".join(excerpt(name, 50) for name in names[-2:])

    def _lead(self, fact: Fact) -> str:
        nearest = self._context(fact).rpartition(" > ")[2]
        return f"({fact.day}) {nearest}: " if nearest else f"({fact.day}) "

    def _see(self) -> str:
        return f"`bookend log --since {self._first_day}`"


def _is_a_session_dump(note: Document) -> bool:
    """Whether a host saved a conversation here. Its old requests could be taken for new ones."""
    if note.file.date_only:
        return False
    return "session key" in note.folded[:500] or find_transcript(note.lines, note.folded) is not None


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
