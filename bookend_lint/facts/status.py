"""The one resolver: does a fact still hold? Every reader asks here, and the Markdown alone decides."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from bookend_lint.core.enums import TextEnum
from bookend_lint.facts.entries import Kind, expiry
from bookend_lint.facts.fact import Fact, Form
from bookend_lint.facts.links import read_archived
from bookend_lint.markdown import Role
from bookend_lint.text.languages import any_of
from bookend_lint.text.likeness import SameMeaning, same_words

_REASON = re.compile(f"[,;]? {any_of('because')} ")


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

    @property
    def successor(self) -> str:
        """What holds in the fact's place, if that is on record."""
        return _successor_in(self.by) if self.by else ""


class Resolver:
    """Give it every fact that `retires` another, and the ticked copies of to-dos. It ignores the rest."""

    def __init__(self, facts: Iterable[Fact], today: date) -> None:
        self._today = today
        self._by_old_text: SameMeaning[Fact] = SameMeaning()
        self._by_new_text: SameMeaning[Fact] = SameMeaning()
        self._ticked: dict[str, list[Fact]] = {}
        for fact in facts:
            if fact.retires:
                self._by_old_text.add(fact.retires, fact)
                self._by_new_text.add(_successor_in(fact), fact)
            elif fact.done:
                self._ticked.setdefault(same_words(fact.text), []).append(fact)

    def is_current(self, fact: Fact) -> bool:
        return self.resolve(fact).status is Status.CURRENT

    def current(self, facts: Iterable[Fact]) -> list[Fact]:
        return [fact for fact in facts if self.is_current(fact)]

    def resolve(self, fact: Fact) -> Resolution:
        """What is nested in an entry shares its fate."""
        if fact.role is Role.ARCHIVE:
            return Resolution(_status_given_by(fact, fact), fact)
        if fact.kind is Kind.FORMERLY:
            return Resolution(Status.REPLACED)
        if fact.form is not Form.ENTRY:
            return Resolution(Status.CURRENT)
        texts = [fact.says, fact.parent] if fact.parent else [fact.says]
        for text in texts:
            later = self._retired_by(fact, text)
            if later:
                return Resolution(_status_given_by(later, fact), later)
        for text in texts:
            last_day = expiry(text, fact.day or self._today)
            if last_day and last_day < self._today:
                return Resolution(Status.EXPIRED)
        return Resolution(Status.CURRENT)

    def _retired_by(self, fact: Fact, text: str) -> Fact | None:
        naming = sorted(self._naming(fact, text), key=_order)
        if fact.is_logged:
            return next((other for other in naming if _is_later(other, fact)), None)
        # An undated fact cannot be placed in time, so the last word on it counts. The archive has no say:
        # what it holds was removed from its file, and has been put back if it is there now.
        naming = [other for other in naming if other.role is not Role.ARCHIVE and not other.done]
        if not naming:
            return None
        is_restored = any(_is_later(other, naming[-1]) for other in self._by_new_text.find(text))
        return None if is_restored else naming[-1]

    def _naming(self, fact: Fact, text: str) -> Iterator[Fact]:
        """The entries that name this text as retired. A hand-written one may leave the reason out."""
        if fact.kind is Kind.TODO:
            yield from self._ticked.get(same_words(text), ())
        for wording in {text, _REASON.split(text)[0]}:
            for other in self._by_old_text.find(wording):
                is_the_new_wording = same_words(_successor_in(other)) == same_words(text)
                takes_it_back = not other.is_logged and same_words(fact.retires) == same_words(other.says)
                if not is_the_new_wording and not takes_it_back:
                    yield other


def _successor_in(retiring: Fact) -> str:
    if retiring.role is Role.ARCHIVE:
        return read_archived(retiring.text).successor
    return retiring.says


def _status_given_by(later: Fact, fact: Fact) -> Status:
    if later.role is Role.ARCHIVE:
        return Status.REPLACED if read_archived(later.text).was_replaced else Status.FORGOTTEN
    return Status.ANSWERED if fact.kind is Kind.QUESTION else Status.REPLACED


def _order(fact: Fact) -> tuple[date, str, int]:
    day = fact.day if fact.is_logged and fact.day else date.max
    return day, fact.path, fact.row


def _is_later(other: Fact, fact: Fact) -> bool:
    """Within one file the order of the lines decides, and between two files of one day the time does."""
    other_day, day = _order(other)[0], _order(fact)[0]
    if other_day != day:
        return other_day > day
    if other.path == fact.path:
        return other.row > fact.row
    return not other.time or other.time >= fact.time
