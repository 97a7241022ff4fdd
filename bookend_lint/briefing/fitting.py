"""Fitting the briefing into its room. No part starves, and nothing is left out while there is room."""

from collections.abc import Sequence
from enum import IntEnum, auto
from itertools import groupby
from typing import NamedTuple

from bookend_lint.core.reply import Data
from bookend_lint.facts import Fact
from bookend_lint.text.wording import count, excerpt

_FIRST_FEW = 3  # so many items of every part come before the rest of any
_SHORT, _LONG = 400, 5_000  # characters of one item: at first, and once all of its part is in
_LONGEST_GROUP = 140


class Rank(IntEnum):
    """The first is served first. So events are dropped before facts."""

    DUE = auto()
    THREADS = auto()
    ATTENTION = auto()
    CHECKPOINTS = auto()
    RULES = auto()
    TASKS = auto()
    QUESTIONS = auto()
    STATE = auto()
    LONG_TERM = auto()
    DECISIONS = auto()
    ROUTINES = auto()
    TOPICS = auto()
    EVENTS = auto()


class Item(NamedTuple):
    """A line of the briefing. Lines are shown in the order of `place`, and under their `group`."""

    text: str
    place: tuple[int, ...] = ()
    group: str = ""
    depth: int = 0
    fact: Fact | None = None


class Part(NamedTuple):
    """`items` are in the order of their importance, and a nested one comes after its parent.

    Each part may take its `share` of bytes before any takes more. Then a lower `rank` is served first.
    """

    title: str
    items: Sequence[Item]
    see: str  # where the rest can be read
    rank: int
    share: int = 0


class Briefing(NamedTuple):
    """`facts` are those that the text gives whole."""

    text: str
    facts: Sequence[Fact]

    def lines(self) -> list[str]:
        return self.text.split("\n")

    def data(self) -> Data:
        return {"briefing": self.text}


def plain_items(texts: Sequence[str]) -> list[Item]:
    return [Item(text) for text in texts]


def fit(header: str, parts: Sequence[Part], max_bytes: int) -> Briefing:
    """The header, the parts in their order, and a last line that names what was left out."""
    room = max_bytes - _size(header)
    for_closing = 0
    while True:
        filled = _fill(parts, room - for_closing)
        closing = _closing(filled)
        if _size(closing) + 2 <= for_closing or not closing:
            break
        for_closing = _size(closing) + 2
    sections = [header, *(one.text() for one in filled if one.shown), closing]
    facts = []
    for one in filled:
        facts += one.whole_facts()
    return Briefing("\n\n".join(filter(None, sections)), facts)


class _Filled:
    """A part, and the text of each item that is `shown`. Methods that add text return the bytes used."""

    def __init__(self, part: Part) -> None:
        self.part = part
        self.shown: list[str] = []
        self.used = 0
        self._groups: set[tuple[str, tuple[int, ...]]] = set()

    def add(self, room: int, most: int | None = None) -> int:
        """Show more items while they fit, up to `most` in all."""
        used_before = self.used
        for item in self.part.items[len(self.shown) : most]:
            text = excerpt(item.text, _SHORT)
            cost = _size(f"{'  ' * (item.depth + bool(item.group))}- {text}\n")
            if not self.shown:
                cost += _size(f"\n## {self.part.title}\n")
            if item.group and _group_of(item) not in self._groups:
                cost += _size(f"- {excerpt(item.group, _LONGEST_GROUP)}:\n")
            if self.used - used_before + cost > room:
                break
            self.used += cost
            self._groups.add(_group_of(item))
            self.shown.append(text)
        return self.used - used_before

    def lengthen(self, room: int) -> int:
        """Show all of each item that was cut short, where that fits."""
        used_before = self.used
        for position in self.cut_short():
            text = excerpt(self.part.items[position].text, _LONG)
            cost = _size(text) - _size(self.shown[position])
            if self.used - used_before + cost <= room:
                self.used += cost
                self.shown[position] = text
        return self.used - used_before

    def cut_short(self) -> list[int]:
        cut = []
        for position, text in enumerate(self.shown):
            if text.endswith("…") and len(text) >= _SHORT - 1:
                cut.append(position)
        return cut

    def whole_facts(self) -> list[Fact]:
        cut = self.cut_short()
        facts = []
        for position, item in enumerate(self.part.items[: len(self.shown)]):
            if item.fact and position not in cut:
                facts.append(item.fact)
        return facts

    def text(self) -> str:
        in_order = sorted(zip(self.part.items, self.shown, strict=False), key=lambda pair: pair[0].place)
        lines = [f"## {self.part.title}"]
        for (group, _), pairs in groupby(in_order, key=lambda pair: _group_of(pair[0])):
            lines += _group_lines(excerpt(group, _LONGEST_GROUP), list(pairs))
        return "\n".join(lines)


def _group_of(item: Item) -> tuple[str, tuple[int, ...]]:
    """Its group, and all of its place but the last number, which is its row within that group."""
    return item.group, item.place[:-1]


def _group_lines(group: str, pairs: Sequence[tuple[Item, str]]) -> list[str]:
    lines = [f"{'  ' * item.depth}- {text}" for item, text in pairs]
    if not group:
        return lines
    if all(item.depth for item, _ in pairs[1:]):
        return [f"- {group}: {pairs[0][1]}", *lines[1:]]
    return [f"- {group}:", *(f"  {line}" for line in lines)]


def _fill(parts: Sequence[Part], room: int) -> list[_Filled]:
    filled = [_Filled(part) for part in parts]
    by_rank = sorted(filled, key=lambda one: one.part.rank)
    for most in range(1, _FIRST_FEW + 1):
        for one in by_rank:
            room -= one.add(room, most)
    for one in by_rank:
        room -= one.add(min(room, one.part.share - one.used))
    for _, equals in groupby(by_rank, key=lambda one: one.part.rank):
        room -= _take_turns(list(equals), room)
    return filled


def _take_turns(equals: Sequence[_Filled], room: int) -> int:
    """Let parts of one rank add an item each while any fits. Returns the bytes used."""
    used, used_before = 0, None
    while used != used_before:
        used_before = used
        for one in equals:
            used += one.add(room - used, len(one.shown) + 1)
    for one in equals:
        used += one.lengthen(room - used)
    return used


def _closing(filled: Sequence[_Filled]) -> str:
    """The least important come first, so that the briefing ends on what matters most."""
    missing: dict[str, list[str]] = {}
    for one in sorted(filled, key=lambda one: one.part.rank, reverse=True):
        left_out, cut = len(one.part.items) - len(one.shown), len(one.cut_short())
        if left_out:
            missing.setdefault(one.part.see, []).append(f"{left_out:,} of {one.part.title}")
        elif cut:
            missing.setdefault(one.part.see, []).append(
                f"the end of {count(cut, 'item')} of {one.part.title}"
            )
    if not missing:
        return ""
    places = [f"{', '.join(amounts)} ({excerpt(see, 100)})" for see, amounts in missing.items()]
    return f"Left out for space: {'; '.join(places)}."


def _size(text: str) -> int:
    return len(text.encode())
