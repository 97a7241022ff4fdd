"""The three-way merge of a file's outline."""

import heapq
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from bookend_lint.facts import read_line
from bookend_lint.markdown import Block, BlockKind
from bookend_lint.merge.outline import Node
from bookend_lint.merge.pairing import Keyed, ListKind, keyed, only_took_the_place, runs
from bookend_lint.merge.removed import is_erased
from bookend_lint.merge.sides import Sides
from bookend_lint.text.placeholders import PLACEHOLDER
from bookend_lint.text.words import name_key


class TreeMerge:
    """Merges outlines, and counts the `conflicts` that it marks.

    `sections` has, by `name_key`, the headings whose lists are of another kind than the file's.
    `erased` are the marks of erased text.
    """

    def __init__(self, sections: Mapping[str, ListKind], erased: Collection[str], newline: str) -> None:
        self.sections = sections
        self.erased = erased
        self.newline = newline
        self.conflicts = 0

    def merge(self, base: Node | None, ours: Node, theirs: Node, kind: ListKind) -> Node:
        """Merge a node that both sides have in a list of this kind."""
        if ours.text == theirs.text or (base and theirs.text == base.text):
            return ours
        if base and ours.text == base.text:
            return theirs

        own_texts = Sides(base.own_text if base else None, ours.own_text, theirs.own_text)
        if not own_texts.both_changed:
            lines = ours.lines if own_texts.changed == ours.own_text else theirs.lines
        elif kind is ListKind.LOG:
            lines = ours.lines + theirs.lines
        else:
            lines = self._conflict(ours.lines, theirs.lines)
        children = Sides(base.children if base else [], ours.children, theirs.children)
        if ours.is_heading:
            kind = self.sections.get(name_key(ours.block.text), kind)
        elif kind is ListKind.THREADS:
            kind = ListKind.PLAIN  # a thread's details have no names
        return replace(ours, lines=lines, children=self._merge_list(children, kind))

    def _merge_list(self, lists: Sides[list[Node]], kind: ListKind) -> list[Node]:
        sides = lists.map(lambda nodes: keyed(lists.base, nodes, kind))
        merged: Keyed = {}
        orphans = _orphans(sides.base, sides.ours, sides.theirs)
        orphans |= _orphans(sides.base, sides.theirs, sides.ours)
        for key in _merged_order(sides):
            base, ours, theirs = (side.get(key) for side in sides)
            if ours and theirs:
                merged[key] = self.merge(base, ours, theirs, kind)
                continue
            node = ours or theirs
            if base and node:
                node = self._merge_with_deletion(base, node, kind, is_ours=node is ours)
            elif node and key in orphans and kind is not ListKind.LOG:
                node = self._against_nothing(node, is_ours=node is ours)
            if node:
                merged[key] = node
        return _spaced(self._with_fitting_placeholder(merged, sides), sides, self.newline)

    def _merge_with_deletion(self, base: Node, kept: Node, kind: ListKind, *, is_ours: bool) -> Node | None:
        """What remains of a node that the other side deleted."""
        if kept.text == base.text or is_erased(base, self.erased):
            return None
        if kept.is_heading and kept.own_text == base.own_text:
            # The section stays only for the sake of what this side has put into it.
            emptied = replace(base, children=[])
            ours, theirs = (kept, emptied) if is_ours else (emptied, kept)
            section = self.merge(base, ours, theirs, kind)
            return replace(section, gap=kept.gap) if section.children else None
        if kind is ListKind.LOG or only_took_the_place(base, kept, kind):
            return kept
        return self._against_nothing(kept, is_ours=is_ours)

    def _against_nothing(self, kept: Node, *, is_ours: bool) -> Node:
        lines = list(kept.all_lines())
        marked = self._conflict(lines, []) if is_ours else self._conflict([], lines)
        return replace(kept, lines=marked, children=[])

    def _with_fitting_placeholder(self, merged: Keyed, sides: Sides[Keyed]) -> Keyed:
        """Drop the placeholder of a list that one side emptied and the other added to, and the reverse."""
        if not merged and all(side and next(iter(side.values())).is_item for side in sides):
            first = next(iter(sides.ours.values()))
            if not first.block.depth:
                block = Block(BlockKind.ITEM, 0, 1)
                return {PLACEHOLDER: Node(block, [PLACEHOLDER + self.newline])}
        items = [key for key, node in merged.items() if node.is_item]
        for side in (sides.ours, sides.theirs):
            own_items = [key for key, node in side.items() if node.is_item]
            if len(own_items) == 1 and len(items) > 1:
                (only,) = own_items
                if only in items and only not in sides.base and merged[only].is_placeholder:
                    del merged[only]
                    items.remove(only)
        return merged

    def _conflict(self, ours: Sequence[str], theirs: Sequence[str]) -> list[str]:
        self.conflicts += 1
        end = self.newline
        return [f"<<<<<<< ours{end}", *ours, f"======={end}", *theirs, f">>>>>>> theirs{end}"]


def _orphans(base: Keyed, side: Keyed, other: Keyed) -> set[Hashable]:
    """What `side` added to a table, or to a list with a lead-in, that `other` has deleted whole."""
    orphans = set()
    deleted = 0  # how many nodes, from the start of the prose on; 0 once any of them is left
    for key, node in side.items():
        if key not in base:
            if node.goes_on and deleted > 1:
                orphans.add(key)
            elif not node.goes_on:
                deleted = 0
        elif key in other:
            deleted = 0
        elif node.goes_on and deleted:
            deleted += 1
        else:
            deleted = int(node.is_prose)
    return orphans


def _merged_order(sides: Sides[Keyed]) -> list[Hashable]:
    """The keys of both sides. What each added at the same place goes ours first, or by time if it has one."""
    leader, follower = sides.ours, sides.theirs
    if not _is_reordered(sides.ours) and _is_reordered(sides.theirs):
        leader, follower = follower, leader

    leading, following = runs(leader, follower), runs(follower, leader)
    nodes = leader | follower
    order = _interleaved(leading[None], following[None], nodes, sides.base)
    for key in leader:
        if key in follower:
            order += [key, *_interleaved(leading[key], following[key], nodes, sides.base)]
    return order


def _spaced(nodes: Keyed, sides: Sides[Keyed], newline: str) -> list[Node]:
    """The merged nodes, with blank lines that suit their new neighbours."""
    first_keys = {next(iter(side)) for side in (sides.ours, sides.theirs) if side}
    # Entries come first, and deeper headings next: after a section they would become part of it.
    entries = [key for key, node in nodes.items() if not node.is_heading]
    headings = [key for key, node in nodes.items() if node.is_heading]
    headings.sort(key=lambda key: nodes[key].rank, reverse=True)

    result: list[Node] = []
    for key in entries + headings:
        node = nodes[key]
        follows_item = bool(result) and result[-1].is_item
        gap = node.gap
        if not result:
            gap = next(iter((sides.ours or sides.theirs).values())).gap
        elif key in first_keys and node.is_item and follows_item:
            gap = []
        elif key in first_keys or (follows_item and node.is_prose):
            gap = gap or [newline]
        result.append(replace(node, gap=gap))
    return result


def _is_reordered(side: Keyed) -> bool:
    origins = [key for key in side if isinstance(key, int)]
    return origins != sorted(origins)


def _interleaved(first: list[Hashable], second: list[Hashable], nodes: Keyed, base: Keyed) -> list[Hashable]:
    keys = first + second
    times = {key: read_line(nodes[key].lines[0]).time for key in keys if key not in base}
    if not first or not second:
        return keys
    if all(times.values()):
        return list(heapq.merge(first, second, key=lambda key: times.get(key, "")))
    # What goes on from the text above must not come under the other side's new lead-in.
    ours, theirs = (len(list(takewhile(lambda key: nodes[key].goes_on, run))) for run in (first, second))
    return first[:ours] + second[:theirs] + first[ours:] + second[theirs:]
