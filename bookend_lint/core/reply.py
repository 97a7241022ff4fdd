"""What every verb returns. `report/` turns it into text or JSON, and masks and escapes both."""

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from typing import NamedTuple, Protocol

Data = Mapping[str, object]


class Tone(Enum):
    GOOD = "good"
    WORRYING = "worrying"
    BAD = "bad"


class Stressed(NamedTuple):
    """A line with a `part` that a terminal shows in colour. The words must be clear without it."""

    text: str
    part: str
    tone: Tone


Line = str | Stressed


class Reply(Protocol):
    """A command's answer: a NamedTuple. Both views hold the user's words as they are, unmasked."""

    def lines(self) -> Iterable[Line]:
        """The answer for a person or an assistant."""

    def _asdict(self) -> Data: ...


def data_of(reply: Reply) -> Data:
    """The answer for a program: the reply's fields, unless it has a `data` method. Fields are only added."""
    return reply.data() if hasattr(reply, "data") else reply._asdict()


def listing(title: str, items: Sequence[str]) -> list[str]:
    """The lines of a list under its title, or none if it is empty."""
    if not items:
        return []
    return [title, *(f"- {item}" for item in items)]
