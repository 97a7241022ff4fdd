"""An entry together with what is nested in it, as the briefing's items."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest

from bookend_lint.briefing.fitting import Item
from bookend_lint.facts.fact import Fact
from bookend_lint.facts.links import Verb, read_link

Family = list[Fact]


def families(facts: Iterable[Fact], stands_alone: Callable[[Fact, Fact], bool] | None = None) -> list[Family]:
    """Each outermost entry with those nested in it, except for one that `stands_alone` from its parent."""
    found: list[Family] = []
    outermost: Family | None = None
    for fact in facts:
        is_nested = outermost is not None and fact.depth and fact.parent == outermost[0].says
        if outermost and is_nested and not (stands_alone and stands_alone(outermost[0], fact)):
            outermost.append(fact)
            continue
        found.append([fact])
        if not fact.depth:
            outermost = found[-1]
    return found


def as_items(family: Family, place: tuple[int, ...], group: str = "", lead: str = "") -> list[Item]:
    """`lead` goes before the first entry, where cutting a long item cannot take it away."""
    items = []
    for fact in family:
        text = (lead if fact is family[0] else "") + wording(fact)
        items.append(Item(text, (*place, fact.row), group, fact.depth - family[0].depth, fact))
    return items


def grouped_items(
    listed: Sequence[Family],
    group_of: Callable[[Fact], str],
    lead_of: Callable[[Fact], str] = lambda fact: "",
) -> list[list[Item]]:
    """The items of each family of one file. Neighbours of one group share its place."""
    items = []
    group, group_row = None, 0
    for family in listed:
        if group_of(family[0]) != group:
            group, group_row = group_of(family[0]), family[0].row
        items.append(as_items(family, (group_row,), group or "", lead_of(family[0])))
    return items


def in_turns(queues: Iterable[Sequence[list[Item]]]) -> Iterator[Item]:
    """The first family of each queue, then the second of each, and so on."""
    for turn in zip_longest(*queues):
        for family in filter(None, turn):
            yield from family


def wording(fact: Fact) -> str:
    """An entry without the text that it replaces. An answer keeps its question, or it would mean nothing."""
    link = read_link(fact.shown)
    text = link.says if link.verb is Verb.REPLACES else fact.shown
    if fact.time and not fact.is_timed_entry:
        return f"{fact.time} {text}"  # it may be when something is planned, and not when it was written
    return text
