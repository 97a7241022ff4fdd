"""The one resolver: does a fact still hold? Every reader asks here, and the Markdown alone decides."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from bookend_lint.core.enums import TextEnum
from bookend_lint.facts.entries import Kind, expiry
from bookend_lint.facts.fact import Fact, Form
from bookend_lint.facts.links import ERASED, Key, Outcome, Quote, Verb, read_archived, read_link
from bookend_lint.markdown import Role
from bookend_lint.text.languages import any_of
from bookend_lint.text.likeness import same_words, without_filler

_REASON = f"[,;]? {any_of('because')} "


class Status(TextEnum):
    CURRENT = "current"
    REPLACED = "replaced"
    EXPIRED = "expired"
    ANSWERED = "answered"
    FORGOTTEN = "forgotten"


class Resolution(NamedTuple):
    """A fact's status, and the entry that gave it that status: a later one, or its copy in the archive."""

    status: Status
    by: Fact | None = None


class _Link(NamedTuple):
    """An `entry` that retires what it quotes. Unless it is `lasting`, it reaches only the notes."""

    entry: Fact
    quote: Quote
    lasting: bool

    @property
    def is_archived(self) -> bool:
        return self.entry.role is Role.ARCHIVE


class Resolver:
    """Give it every fact that retires or restates another, and the ticked copies of to-dos.

    `entries_like` finds the entries that a hand-written link with this text might mean. More do no harm.
    """

    def __init__(
        self, facts: Iterable[Fact], today: date, entries_like: Callable[[str], Iterable[Fact]]
    ) -> None:
        self._today = today
        self._entries_like = entries_like
        self._placed: dict[Key, list[_Link]] = defaultdict(list)  # those that name their entry's file
        self._unplaced: dict[str, list[_Link]] = defaultdict(list)  # by what they quote, without filler
        self._retirements: dict[str, list[_Link]] = defaultdict(list)  # the same, for placed ones that last
        self._by_successor: dict[str, list[_Link]] = defaultdict(list)
        self._restated: dict[Key, list[Fact]] = defaultdict(list)
        # A daily chore has thousands of copies and ticks, so what they share is worked out once.
        self._links_to = cache(self._find_links)
        self._links_meaning = cache(self._find_links_meaning)
        self._meant_by = cache(self._find_meant)
        self._copies_of = cache(self._find_copies)
        for fact in facts:
            quote = fact.retires
            if quote and quote.says != ERASED:
                lasting = fact.role is Role.ARCHIVE or read_link(fact.text).verb is Verb.REPLACES
                self._add(_Link(fact, quote, lasting))
            elif fact.is_restatement:
                self._restated[fact.key].append(fact)
            elif fact.done:
                self._add(_Link(fact, fact.quote, lasting=False))

    def _add(self, link: _Link) -> None:
        wording = without_filler(link.quote.says)
        if not link.quote.path:
            self._unplaced[wording].append(link)
            self._by_successor[same_words(link.entry.successor)].append(link)
            return
        self._placed[link.quote.key].append(link)
        if link.lasting:
            self._retirements[wording].append(link)

    def is_current(self, fact: Fact) -> bool:
        return self.resolve(fact).status is Status.CURRENT

    def current(self, facts: Iterable[Fact]) -> list[Fact]:
        return [fact for fact in facts if self.is_current(fact)]

    def resolve(self, fact: Fact) -> Resolution:
        """What is nested in an entry shares its fate."""
        if fact.form is not Form.ENTRY:
            return Resolution(Status.CURRENT)
        if fact.role is Role.ARCHIVE:
            record = self._record_above(fact) if fact.depth else fact
            return Resolution(_status_given_by(record, fact), record)
        if fact.kind is Kind.FORMERLY:
            return Resolution(Status.REPLACED)
        quotes = fact.lineage
        for quote in quotes:
            later = self._retired_by(fact, quote)
            if later:
                return Resolution(_status_given_by(later, fact), later)
        for quote in quotes:
            last_day = expiry(quote.says, fact.day)
            if last_day and last_day < self._today:
                return Resolution(Status.EXPIRED)
        return Resolution(Status.CURRENT)

    def retirement(self, quote: Quote) -> Fact | None:
        """The last entry that retired these words, unless they have been stated again since."""
        for link in reversed(self._links_to(quote.says, quote.key)):
            if link.lasting and not any(self._undoing(link, quote)):
                return link.entry
        return None

    def brought_back(self, fact: Fact) -> Fact | None:
        """The archive's record that a command took this entry out of its file, if none has put it back."""
        record = self.retirement(fact.quote)
        quote = record.retires if record and record.role is Role.ARCHIVE else None
        return record if quote and quote.path == fact.path else None

    def was_restated_today(self, quote: Quote) -> bool:
        return any(record.day == self._today for record in self._restated.get(quote.key, ()))

    def _record_above(self, nested: Fact) -> Fact:
        """The archive's record of the entry that brought this one along."""
        parent = nested.lineage[-1]
        records = (link.entry for link in reversed(self._links_to(parent.says, parent.key)))
        return next((one for one in records if one.path == nested.path and one.row < nested.row), nested)

    def _retired_by(self, fact: Fact, quote: Quote) -> Fact | None:
        links = self._links_meaning(quote.says, quote.key, with_ticks=fact.kind is Kind.TODO)
        if fact.is_logged:
            reaching = (link.entry for link in _after(fact, links) if self._reaches(link, fact, quote))
            return next(reaching, None)
        # An undated fact cannot be placed in time, so the last word on it counts. The archive alone is not
        # enough: what it holds was removed from its file, and somebody has put it back if it is there now.
        last = next((link.entry for link in reversed(links) if link.lasting and not link.is_archived), None)
        return last if last and self.retirement(quote) else None

    def _find_links(self, says: str, key: Key) -> list[_Link]:
        """The links that name this fact or, having no place, may mean it. Oldest first."""
        links = list(self._placed.get(key, ()))
        for wording in _wordings(says):
            links += self._unplaced.get(wording, ())
        return sorted((link for link in links if _may_name(link, key)), key=_order_of_link)

    def _find_links_meaning(self, says: str, key: Key, *, with_ticks: bool) -> list[_Link]:
        links = (link for link in self._links_to(says, key) if with_ticks or link.entry.retires)
        return [link for link in links if link.quote.path or key in self._meant_by(link)]

    def _reaches(self, link: _Link, logged: Fact, quote: Quote) -> bool:
        """Whether a link came after this entry of a note."""
        if not _is_later(link.entry, logged):
            return False
        if link.entry.path == logged.path:
            return True
        # Between two files, times give no order within a minute. The record of a restatement does.
        return not any(record == logged or _is_later(logged, record) for record in self._undoing(link, quote))

    def _undoing(self, link: _Link, quote: Quote) -> Iterator[Fact]:
        """The entries that say, after this link, that the fact holds again."""
        key = quote.key
        reversals = (
            other.entry
            for other in reversed(self._by_successor.get(key.words, ()))
            if not link.is_archived
            and (link.entry.is_logged or other.quote.key.words == link.entry.key.words)
        )
        records = chain(reversed(self._restated.get(key, ())), reversals)
        return (record for record in records if _is_later(record, link.entry) or not link.entry.is_logged)

    def _find_meant(self, link: _Link) -> set[Key]:
        """The fact that a link without a place means. There is none if it fits different ones."""
        entries: list[Fact] = []
        for copies in self._copies_of(link.quote.says):
            entries += islice((entry for entry in copies if self._fits(link, entry)), 1)
        # What a command has retired or corrected since then was a candidate too.
        others = self._retirements.get(without_filler(link.quote.says), ())
        retired = {other.quote.key for other in others if _is_later(other.entry, link.entry)}
        return _one_fact(link.quote.key.words, entries, retired)

    def _find_copies(self, quoted: str) -> list[list[Fact]]:
        """The entries that might be quoted so. Those that differ only in their places come together."""
        copies = defaultdict(list)
        for entry in self._entries_like(quoted):
            if entry.role is not Role.ARCHIVE and without_filler(quoted) in _wordings(entry.says):
                copies[entry.key, entry.is_logged, bool(entry.subject)].append(entry)
        return list(copies.values())

    def _fits(self, link: _Link, entry: Fact) -> bool:
        if entry.is_logged:
            return _is_later(link.entry, entry)
        return link.lasting and not link.is_archived and entry.key not in self._restated


def _after(logged: Fact, links: list[_Link]) -> Iterator[_Link]:
    """These sorted links, but for those of an earlier day and those above the entry in its own file."""
    day, path, _ = place = _order(logged)
    same_day, same_file, below = (
        bisect_left(links, start, key=_order_of_link) for start in ((day, "", 0), (day, path, 0), place)
    )
    return (links[position] for position in chain(range(same_day, same_file), range(below, len(links))))


def _one_fact(quoted: str, entries: list[Fact], retired: set[Key]) -> set[Key]:
    """The keys of these entries, if they are of one fact. Those with the very words that are `quoted` win."""
    keys = {entry.key for entry in entries} | retired
    keys = {key for key in keys if key.words == quoted} or keys
    # An entry of a note that names no subject may be about any.
    placed = {entry.key for entry in entries if entry.subject or not entry.is_logged} | retired
    is_one = len({key.words for key in keys}) == 1 and len(keys & placed) <= 1
    return keys if is_one else set()


def _may_name(link: _Link, key: Key) -> bool:
    if link.entry.retires and same_words(link.entry.successor) == key.words:
        return False  # it is the new wording
    return link.quote.key.words == key.words or not link.is_archived


def _wordings(text: str) -> set[str]:
    """How a person might quote an entry: they may leave out its reason."""
    return {without_filler(wording) for wording in {text, re.split(_REASON, text)[0]}}


def _status_given_by(later: Fact, fact: Fact) -> Status:
    if later.role is Role.ARCHIVE:
        return Status.REPLACED if read_archived(later.text).outcome is Outcome.REPLACED else Status.FORGOTTEN
    return Status.ANSWERED if fact.kind is Kind.QUESTION else Status.REPLACED


def _order(fact: Fact) -> tuple[date, str, int]:
    day = fact.day if fact.is_logged and fact.day else date.max
    return day, fact.path, fact.row


def _order_of_link(link: _Link) -> tuple[date, str, int]:
    return _order(link.entry)


def _is_later(other: Fact, fact: Fact) -> bool:
    """Within one file the order of the lines decides, and between two files of one day the time does."""
    other_day, day = _order(other)[0], _order(fact)[0]
    if other_day != day:
        return other_day > day
    if other.path == fact.path:
        return other.row > fact.row
    return not other.time or other.time >= fact.time
