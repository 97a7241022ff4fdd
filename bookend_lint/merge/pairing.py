"""Which node of one version is which node of another. Nodes that are the same one get the same key."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from bookend_lint.facts import read_line, read_thread
from bookend_lint.merge.outline import Node
from bookend_lint.text.likeness import same_words

Keyed = dict[Hashable, Node]
# Whether the second lines are an edit of the first.
IsEdit = Callable[[Sequence[str], Sequence[str]], bool]

_MOST_COMPARISONS = 2_500  # in one run of changed entries; a longer run counts as deleted and added


class Pairing(NamedTuple):
    """How the entries of a list are recognised."""

    is_edit: IsEdit
    by_name: bool = False  # they are threads
    in_place: bool = False  # one that takes the place of another replaces it, whatever it says

    def keyed(self, base: Sequence[Node], side: Sequence[Node]) -> Keyed:
        """A side's nodes in order, by the position of each in `base`. A new one has a key made from it."""
        origins: dict[int, int] = {}  # by position in the side
        _pair_equal(base, side, origins, lambda node: node.text)
        _pair_equal(base, side, origins, self._identity)
        self._pair_edits(base, side, origins)

        keyed: Keyed = {}
        seen: Counter[Hashable] = Counter()
        lead = 0  # stands for the new prose right above: "- nuts" under another lead-in is another entry
        for position, node in enumerate(side):
            if position in origins or node.is_heading:
                lead = 0
            if position in origins:
                keyed[origins[position]] = node
                continue
            name = (lead, self._name_of_new(node))
            seen[name] += 1
            keyed[name, seen[name]] = node
            if node.is_prose:
                lead = hash(name)
        return keyed

    def _name_of_new(self, node: Node) -> str:
        if node.is_front_matter:
            return ""  # a file has only one
        return self._identity(node) if self._is_thread(node) else node.own_text.rstrip()

    def only_took_the_place(self, old: Node, new: Node) -> bool:
        """Whether nothing but their place has paired them. Then the other side may have deleted the old."""
        is_the_same = self._identity(old) == self._identity(new)
        return self.in_place and not is_the_same and not self._is_successor(old, new, is_alone=False)

    def _is_thread(self, node: Node) -> bool:
        return self.by_name and node.is_item and not node.is_placeholder

    def _identity(self, node: Node) -> str:
        """What stays the same when a thread gets a new status, or a task is ticked."""
        if self._is_thread(node):
            return f"thread {same_words(read_thread(node.block.text).name)}"
        if node.is_heading:
            return f"heading {same_words(node.block.text)}"
        line = read_line(node.own_text)
        return f"{node.block.kind.value} {line.time} {same_words(line.text)}"

    def _pair_edits(self, base: Sequence[Node], side: Sequence[Node], origins: dict[int, int]) -> None:
        """Pair each node that went with one that came at the same place and is an edit of it."""
        gone_after = _unpaired(base, {origin: origin for origin in origins.values()})
        for neighbour, added in _unpaired(side, origins).items():
            gone = gone_after.get(neighbour, [])
            if len(gone) * len(added) > _MOST_COMPARISONS:
                continue
            is_alone = len(gone) == len(added) == 1
            for position in added:
                for origin in gone:
                    if self._is_successor(base[origin], side[position], is_alone=is_alone):
                        origins[position] = origin
                        gone.remove(origin)
                        break

    def _is_successor(self, old: Node, new: Node, *, is_alone: bool) -> bool:
        if old.block.kind != new.block.kind:
            return False
        if is_alone and self.in_place and not old.is_heading:
            return True
        if self._is_thread(old):  # under another name, it is the same thread only with the same status
            return read_thread(old.block.text).status == read_thread(new.block.text).status != ""
        if old.is_heading and old.children:  # a section under another name
            return self.is_edit(old.text.split("\n")[len(old.lines) :], new.text.split("\n"))
        return self.is_edit(old.text.split("\n"), new.text.split("\n"))


def _pair_equal(
    base: Sequence[Node], side: Sequence[Node], origins: dict[int, int], key: Callable[[Node], str]
) -> None:
    taken = set(origins.values())
    waiting: dict[str, deque[int]] = defaultdict(deque)
    for origin, node in enumerate(base):
        if origin not in taken:
            waiting[key(node)].append(origin)
    for position, node in enumerate(side):
        candidates = None if position in origins else waiting.get(key(node))
        if candidates:
            origins[position] = candidates.popleft()


def _unpaired(nodes: Sequence[Node], origins: dict[int, int]) -> dict[int | None, list[int]]:
    """The positions of the nodes that have no pair, by the origin of the last one before them that has."""
    runs: dict[int | None, list[int]] = defaultdict(list)
    neighbour = None
    for position, node in enumerate(nodes):
        if position in origins:
            neighbour = origins[position]
        elif not node.is_placeholder:
            runs[neighbour].append(position)
    return runs
