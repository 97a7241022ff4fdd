"""How an entry names the one that it retires. Both forms are written and read here, and nowhere else.

A note's entry ends in `(replaces: the old text)`. A line of the archive starts with `Forgotten:` or
`Replaced:`, and may end in `(replaced by: the new text)`.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from bookend_lint.core.enums import TextEnum


class Verb(TextEnum):
    """All three retire the entry that they quote. They differ only in how they read."""

    REPLACES = "replaces"
    ANSWERS = "answers"
    CLOSES = "closes"


class Linked(NamedTuple):
    """An entry's own words, and those of the entry that it retires, if any."""

    says: str
    retires: str = ""
    verb: Verb | None = None


class Archived(NamedTuple):
    """An entry in the archive. A `successor` is on record only for some of those that were replaced."""

    says: str
    was_replaced: bool = False
    successor: str = ""

    @property
    def label(self) -> str:
        return _REPLACED if self.was_replaced else _FORGOTTEN

    def __str__(self) -> str:
        ending = f"{_SUCCESSOR}{self.successor})" if self.successor else ""
        return f"{self.label}{self.says}{ending}"


_OPENING = re.compile(rf" ?\((?P<verb>{'|'.join(Verb)}): ", re.IGNORECASE)
_MAX_OPENINGS = 10
_FORGOTTEN, _REPLACED, _SUCCESSOR = "Forgotten: ", "Replaced: ", " (replaced by: "


def with_link(text: str, verb: Verb, old: str) -> str:
    return f"{text} ({verb}: {old})"


def read_link(text: str) -> Linked:
    """Split off the link at an entry's end. The same words in the middle of a sentence are only words."""
    whole = text.removesuffix(".")
    if not whole.endswith(")"):
        return Linked(text)
    for opening in list(_OPENING.finditer(whole))[:_MAX_OPENINGS]:
        quoted = whole[opening.end() : -1]
        if opening.start() and not _closes_early(quoted):
            return Linked(whole[: opening.start()], quoted, Verb(opening["verb"].lower()))
    return Linked(text)


def without_link_to(text: str, is_target: Callable[[str], bool]) -> str:
    """The text without its link, if that quotes the target as what it retires or as its successor."""
    link = read_link(text)
    if link.retires and is_target(link.retires):
        return link.says
    old, found, successor = text.rpartition(_SUCCESSOR)
    return old if found and is_target(successor.removesuffix(")")) else text


def read_archived(text: str) -> Archived:
    """Read an entry of the archive, after its date and time."""
    if not text.startswith(_REPLACED):
        return Archived(text.removeprefix(_FORGOTTEN))
    old, found, successor = text.removeprefix(_REPLACED).rpartition(_SUCCESSOR)
    if found and successor.endswith(")"):
        return Archived(old, True, successor[:-1])
    return Archived(text.removeprefix(_REPLACED), True)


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
