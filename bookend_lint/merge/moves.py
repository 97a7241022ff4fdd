"""Entries that one side moved to another section."""

from collections import defaultdict

from bookend_lint.merge.outline import Node


def drop_stale_moves(base: Node, side: Node, other: Node) -> None:
    """Take out of `side` each entry that it only moved, and that `other` has deleted or changed.

    Sections are merged one by one, so such an entry would pass for a new one and come back.
    """
    in_base, in_side, in_other = _headings_over(base), _headings_over(side), _headings_over(other)
    side_headings = {node.own_text for node in side.walk() if node.is_heading}
    stale = set()
    for text, headings in in_base.items():
        has_moved = text in in_side and in_side[text].isdisjoint(headings) and headings <= side_headings
        if has_moved and text not in in_other:
            stale.add(text)
    if stale:
        side.remove(lambda node: node.text in stale)


def _headings_over(root: Node) -> dict[str, set[str]]:
    """The headings under which each entry without details is listed, by its text."""
    headings = defaultdict(set)
    for section in root.walk():
        if section.is_heading:
            for entry in section.children:
                if entry.is_item and not entry.children and not entry.is_placeholder:
                    headings[entry.own_text].add(section.own_text)
    return headings
