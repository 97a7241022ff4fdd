"""Which node of one version is which node of another. Nodes that are the same one get the same key."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Container, Hashable, Iterable, Sequence
from enum import Enum
from typing import TypeVar

from bookend_lint.facts import read_line, read_thread
from bookend_lint.losses import missing_rows
from bookend_lint.merge.outline import Node
from bookend_lint.text.likeness import same_words

Keyed = dict[Hashable, Node]
_Key = TypeVar("_Key")

_MOST_COMPARISONS = 2_500  # in one run of changed entries; a longer run counts as deleted and added


class ListKind(Enum):
    """How the entries of a list are recognised, and whether they can conflict."""

    PLAIN = "plain"  # by their words
    THREADS = "threads"  # by their names
    CURATED = "curated"  # by their place too: one that takes another's place replaces it, whatever it says
    LOG = "log"  # by their words; of one that both sides changed, both versions are kept


def keyed(base: Sequence[Node], side: Sequence[Node], kind: ListKind) -> Keyed:
    """A side's nodes in order, by the position of each in `base`. A new one has a key made from it."""
    origins: dict[int, int] = {}  # by position in the side
    _pair_equal(base, side, origins, lambda node: node.text)
    _pair_equal(base, side, origins, lambda node: _identity(node, kind))
    _pair_edits(base, side, origins, kind)

    nodes: Keyed = {}
    seen: Counter[Hashable] = Counter()
    lead = 0  # stands for the new prose right above: "- nuts" under another lead-in is another entry
    for position, node in enumerate(side):
        if position in origins or node.is_heading:
            lead = 0
        if position in origins:
            nodes[origins[position]] = node
            continue
        name = (lead, _name_of_new(node, kind))
        seen[name] += 1
        nodes[name, seen[name]] = node
        if node.is_prose:
            lead = hash(name)
    return nodes


def only_took_the_place(old: Node, new: Node, kind: ListKind) -> bool:
    """Whether nothing but their place has paired them. Then the other side may have deleted the old."""
    is_the_same = _identity(old, kind) == _identity(new, kind)
    return kind is ListKind.CURATED and not is_the_same and not _is_successor(old, new, kind, is_alone=False)


def _name_of_new(node: Node, kind: ListKind) -> str:
    if node.is_front_matter:
        return ""  # a file has only one
    return _identity(node, kind) if _is_thread(node, kind) else node.own_text.rstrip()


def _is_thread(node: Node, kind: ListKind) -> bool:
    return kind is ListKind.THREADS and node.is_item and not node.is_placeholder


def _identity(node: Node, kind: ListKind) -> str:
    """What stays the same when a thread gets a new status, or a task is ticked."""
    if _is_thread(node, kind):
        return f"thread {same_words(read_thread(node.block.text).name)}"
    if node.is_heading:
        return f"heading {same_words(node.block.text)}"
    line = read_line(node.own_text)
    return f"{node.block.kind.value} {line.time} {same_words(line.text)}"


def _pair_edits(base: Sequence[Node], side: Sequence[Node], origins: dict[int, int], kind: ListKind) -> None:
    """Pair each node that went with one that came at the same place and is an edit of it."""
    gone_after = runs(range(len(base)), set(origins.values()))
    for neighbour, run in runs(range(len(side)), origins).items():
        in_its_place = gone_after[None if neighbour is None else origins[neighbour]]
        gone = [origin for origin in in_its_place if not base[origin].is_placeholder]
        added = [position for position in run if not side[position].is_placeholder]
        if len(gone) * len(added) > _MOST_COMPARISONS:
            continue
        is_alone = len(gone) == len(added) == 1
        for position in added:
            for origin in gone:
                if _is_successor(base[origin], side[position], kind, is_alone=is_alone):
                    origins[position] = origin
                    gone.remove(origin)
                    break


def _is_successor(old: Node, new: Node, kind: ListKind, *, is_alone: bool) -> bool:
    if old.block.kind != new.block.kind:
        return False
    if is_alone and kind is ListKind.CURATED and not old.is_heading:
        return True
    if _is_thread(old, kind):  # under another name, it is the same thread only with the same status
        return read_thread(old.block.text).status == read_thread(new.block.text).status != ""
    old_lines = old.text.split("\n")
    if old.is_heading and old.children:  # a section under another name
        old_lines = old_lines[len(old.lines) :]
    return len(missing_rows(old_lines, new.text.split("\n")).lost) < len(old_lines) / 2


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


def runs(keys: Iterable[_Key], shared: Container[_Key]) -> dict[_Key | None, list[_Key]]:
    """The keys that only one version has, by the last key before them that is `shared` with the other."""
    found = defaultdict(list)
    neighbour = None
    for key in keys:
        if key in shared:
            neighbour = key
        else:
            found[neighbour].append(key)
    return found
