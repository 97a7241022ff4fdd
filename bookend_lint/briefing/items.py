"""Entries, with what is nested in them, as the briefing's items."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest

from bookend_lint.briefing.fitting import Item
from bookend_lint.facts import Fact, Verb, read_link


def as_items(entry: Fact, place: tuple[int, ...], group: str = "", lead: str = "") -> list[Item]:
    """An entry and those nested in it. `lead` goes first, where cutting a long item cannot take it away."""
    items = []
    for fact in entry.with_nested:
        text = (lead if fact is entry else "") + wording(fact)
        items.append(Item(text, (*place, fact.row), group, fact.depth - entry.depth, fact))
    return items


def grouped_items(
    listed: Sequence[Fact],
    group_of: Callable[[Fact], str],
    lead_of: Callable[[Fact], str] = lambda fact: "",
) -> list[list[Item]]:
    """The items of each entry of one file. Neighbours of one group share its place."""
    items = []
    group, group_row = None, 0
    for fact in listed:
        if group_of(fact) != group:
            group, group_row = group_of(fact), fact.row
        items.append(as_items(fact, (group_row,), group or "", lead_of(fact)))
    return items


def in_turns(queues: Iterable[Sequence[list[Item]]]) -> Iterator[Item]:
    """The first entry of each queue, then the second of each, and so on."""
    for turn in zip_longest(*queues):
        for items in filter(None, turn):
            yield from items


def wording(fact: Fact) -> str:
    """An entry without the text that it replaces. An answer keeps its question, or it would mean nothing."""
    link = read_link(fact.shown)
    text = link.says if link.verb is Verb.REPLACES else fact.shown
    if fact.time and not fact.is_timed_entry:
        return f"{fact.time} {text}"  # it may be when something is planned, and not when it was written
    return text
