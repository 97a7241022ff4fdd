"""The order of a merged list, and the blank lines in it."""

import heapq
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import replace

from bookend_lint.facts.entries import read_line
from bookend_lint.markdown.blocks import BlockKind
from bookend_lint.merge.outline import Node
from bookend_lint.merge.pairing import Keyed
from bookend_lint.merge.sides import Sides


def merged_order(sides: Sides[Keyed]) -> list[Hashable]:
    """The keys of both sides. What each added at the same place goes ours first, or by time if it has one."""
    leader, follower = sides.ours, sides.theirs
    if not _is_reordered(sides.ours) and _is_reordered(sides.theirs):
        leader, follower = follower, leader

    shared = [key for key in leader if key in follower]
    leading, following = _runs(leader, follower), _runs(follower, leader)
    nodes = leader | follower
    order: list[Hashable] = []
    for neighbour in (None, *shared):
        if neighbour is not None:
            order.append(neighbour)
        order += _interleaved(leading[neighbour], following[neighbour], nodes, sides.base)
    return order


def spaced(nodes: Keyed, sides: Sides[Keyed], newline: str) -> list[Node]:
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
        elif key in first_keys or (follows_item and node.block.kind == BlockKind.PARAGRAPH):
            gap = gap or [newline]
        result.append(replace(node, gap=gap))
    return result


def _is_reordered(side: Keyed) -> bool:
    origins = [key for key in side if isinstance(key, int)]
    return origins != sorted(origins)


def _runs(side: Keyed, other: Keyed) -> dict[Hashable, list[Hashable]]:
    """The keys that only this side has, by the last key before them that both have."""
    runs = defaultdict(list)
    neighbour = None
    for key in side:
        if key in other:
            neighbour = key
        else:
            runs[neighbour].append(key)
    return runs


def _interleaved(first: list[Hashable], second: list[Hashable], nodes: Keyed, base: Keyed) -> list[Hashable]:
    keys = first + second
    times = {key: read_line(nodes[key].lines[0]).time for key in keys if key not in base}
    if not first or not second or not all(times.values()):
        return keys
    return list(heapq.merge(first, second, key=lambda key: times.get(key, "")))
