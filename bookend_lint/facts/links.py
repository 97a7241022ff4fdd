"""How one entry names another. These forms are written and read here, and nowhere else.

A note's entry ends in `(replaces: QUOTE)`. A line of the archive is `Forgotten: QUOTE`, `Restated: QUOTE` or
`Replaced: QUOTE (replaced by: the new text)`. A command writes a quote as `text (in: PATH; about: SUBJECT)`.
"""

import re
from typing import NamedTuple

from bookend_lint.core.enums import TextEnum
from bookend_lint.text.likeness import same_words

BETWEEN_NAMES = " > "
ERASED = "[erased]"


class Verb(TextEnum):
    """The last two retire only an entry of a note, so a task of the state can be added again."""

    REPLACES = "replaces"
    ANSWERS = "answers"
    CLOSES = "closes"


class Outcome(TextEnum):
    """What the archive says became of a fact."""

    FORGOTTEN = "Forgotten"
    REPLACED = "Replaced"
    RESTATED = "Restated"  # it holds again


class Key(NamedTuple):
    """What the copies of one fact share, and no other fact has."""

    subject: str
    words: str


class Quote(NamedTuple):
    """An entry as another names it. Without a `path`, as a person writes it, its subject is unknown."""

    says: str
    path: str = ""
    subject: str = ""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.subject.split(BETWEEN_NAMES)) if self.subject else ()

    @property
    def key(self) -> Key:
        return Key(same_words(_without_brackets(self.subject)), same_words(self.says))

    def __str__(self) -> str:
        if not self.path:
            return self.says
        place = f"{self.path}; about: {self.subject}" if self.subject else self.path
        return f"{self.says} (in: {_without_brackets(place)})"


class Linked(NamedTuple):
    """An entry's own words, and the entry that it retires, if any."""

    says: str
    retires: Quote | None = None
    verb: Verb | None = None


class Archived(NamedTuple):
    """An entry in the archive. A `successor` is on record only for some of those that were replaced."""

    outcome: Outcome
    quote: Quote
    successor: str = ""

    def __str__(self) -> str:
        ending = f"{_SUCCESSOR}{self.successor})" if self.successor else ""
        return f"{self.outcome}: {self.quote}{ending}"


_OPENING = rf"(?ai) ?\((?P<verb>{'|'.join(Verb)}): "
_MAX_OPENINGS = 10
_PLACE = r"(?=[^()]*\)$)(?P<path>[^()]+?\.\w+)(?:; about: (?P<subject>[^()]*))?\)"
_SUCCESSOR = " (replaced by: "


def with_link(text: str, verb: Verb, old: Quote) -> str:
    return f"{text} ({verb}: {old})"


def read_link(text: str) -> Linked:
    """Split off the link at an entry's end. The same words in the middle of a sentence are only words."""
    whole = text.removesuffix(".")
    if not whole.endswith(")"):
        return Linked(text)
    for opening in list(re.finditer(_OPENING, whole))[:_MAX_OPENINGS]:
        quoted = whole[opening.end() : -1]
        if quoted and opening.start() and not _closes_early(quoted):
            return Linked(whole[: opening.start()], _read_quote(quoted), Verb(opening["verb"].lower()))
    return Linked(text)


def read_archived(text: str) -> Archived:
    """Read an entry of the archive, after its date and time."""
    label, _, rest = text.partition(": ")
    if label not in list(Outcome):
        return Archived(Outcome.FORGOTTEN, Quote(text))
    old, found, successor = rest.rpartition(_SUCCESSOR)
    if label == Outcome.REPLACED and found and successor.endswith(")"):
        return Archived(Outcome.REPLACED, _read_quote(old), successor[:-1])
    return Archived(Outcome(label), _read_quote(rest))


def _read_quote(text: str) -> Quote:
    says, found, rest = text.rpartition(" (in: ")
    place = re.fullmatch(_PLACE, rest) if found else None
    return Quote(says, place["path"], place["subject"] or "") if place else Quote(text)


def _without_brackets(text: str) -> str:
    """They would end the place early, and are no part of the words."""
    return " ".join(re.sub(r"[()]", " ", text).split())


def _closes_early(quoted: str) -> bool:
    """Whether the link's bracket closed before the end, and the last bracket belongs to something else."""
    if quoted.count("(") != quoted.count(")"):
        return False  # the old text has a bracket of its own, as in "a) first"
    depth = 0
    for bracket in re.findall(r"[()]", quoted):
        depth += 1 if bracket == "(" else -1
        if depth < 0:
            return True
    return False
