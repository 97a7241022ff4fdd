"""Merging the versions of a Markdown memory file."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bookend_lint.core.clock import Clock
from bookend_lint.core.errors import BookendError
from bookend_lint.facts import find_review, find_stamp
from bookend_lint.losses import LOG, policy_for
from bookend_lint.markdown import Document, Edit, Role, refuse_conflict
from bookend_lint.markdown.formats.stamped import STAMPED
from bookend_lint.merge.outline import Node, read_outline
from bookend_lint.merge.pairing import ListKind
from bookend_lint.merge.past import allow_for_pasts
from bookend_lint.merge.removed import is_erased, marks_of_both_sides, without_redacted
from bookend_lint.merge.sides import Sides
from bookend_lint.merge.tree import TreeMerge
from bookend_lint.text.dates.stamps import Stamp
from bookend_lint.text.encoding import line_end, lines_with_ends
from bookend_lint.text.words import name_key
from bookend_lint.workspace import Sections, Workspace


class Merged(NamedTuple):
    """A merged file, the number of conflicts marked in it, and that of the erased entries left out."""

    data: bytes
    conflicts: int = 0
    erased: int = 0


def merge_markdown(versions: Sides[Document], workspace: Workspace, their_commit: str | None) -> Merged:
    """Merge by entry. A log keeps both versions of an entry that both sides changed; other files conflict.

    Raises BookendError for a file that cannot be merged without harm.
    """
    if any("\0" in version.text for version in versions):
        raise BookendError(f"{versions.ours.path} is not readable text. Save it as UTF-8.")
    refuse_conflict(versions.ours)
    refuse_conflict(versions.theirs)

    file = versions.ours.file
    is_log = policy_for(file) is LOG
    newline = versions.map(lambda version: line_end(version.text)).changed
    prepared = without_redacted(versions.map(partial(_with_line_end, newline)))
    sections, clock = workspace.config.sections, workspace.clock
    if not is_log:
        prepared = _with_later_stamp(prepared, lambda side: find_stamp(side, workspace), clock)
        prepared = _with_later_stamp(prepared, lambda side: find_review(side, workspace), clock)

    base, ours, theirs = prepared.map(read_outline)
    # What both sides know as erased, and one has all the same, was written again on purpose.
    our_marks, their_marks = marks_of_both_sides(workspace, their_commit)
    erased = ours.remove(partial(is_erased, marks=their_marks - our_marks))
    erased += theirs.remove(partial(is_erased, marks=our_marks - their_marks))
    if file.format is STAMPED:
        text = _both_appended(Sides(base, ours, theirs).map(lambda root: "".join(root.all_lines())))
        if text:
            ended = text.rstrip() + _ending(text, versions, newline)
            return Merged(versions.ours.with_text(ended).data, erased=erased)
    if their_commit and not is_log:
        allow_for_pasts(Sides(base, ours, theirs), workspace, file.path, their_commit)
    _drop_stale_moves(base, ours, theirs)
    _drop_stale_moves(base, theirs, ours)

    kinds = _kinds_in_state(sections) if file.role is Role.STATE else {}
    tree = TreeMerge(kinds, our_marks | their_marks, newline)
    root = tree.merge(base, ours, theirs, ListKind.LOG if is_log else ListKind.CURATED)
    if not file.format.is_markdown:
        for position, entry in enumerate(root.children):
            entry.gap = [line + newline for line in file.format.separator] if position else []
    text = "".join(root.all_lines())
    if not tree.conflicts:
        text = text.rstrip() + _ending(text, versions, newline)
    return Merged(versions.ours.with_text(text).data, tree.conflicts, erased)


def _both_appended(texts: Sides[str]) -> str:
    """One side's additions and then the other's, if they made no others. A record may have any shape."""
    base, ours, theirs = texts
    has_forked = not ours.startswith(theirs) and not theirs.startswith(ours)
    if base and has_forked and ours.startswith(base) and theirs.startswith(base):
        return ours + theirs.removeprefix(base)
    return ""


def _kinds_in_state(sections: Sections) -> dict[str, ListKind]:
    return {
        **dict.fromkeys(map(name_key, sections.recent), ListKind.LOG),
        **dict.fromkeys(map(name_key, sections.tasks), ListKind.PLAIN),
        **dict.fromkeys(map(name_key, sections.threads), ListKind.THREADS),
    }


def _with_later_stamp(
    versions: Sides[Document], find: Callable[[Document], Stamp | None], clock: Clock
) -> Sides[Document]:
    """Give all versions the later side's stamp, so that it is no longer a difference between them."""
    moments = {}
    for stamp in (find(versions.ours), find(versions.theirs)):
        moment = stamp.moment(clock) if stamp and stamp.replaceable else None
        if not stamp or not moment:
            return versions
        moments[moment] = stamp.text
    latest = moments[max(moments)]

    def restamped(version: Document) -> Document:
        stamp = find(version)
        line = stamp.replaced(version.lines[stamp.row], latest) if stamp else None
        if not stamp or line is None:
            return version
        return version.edited([Edit(stamp.row, stamp.row + 1, [line])])

    return versions.map(restamped)


def _with_line_end(newline: str, version: Document) -> Document:
    """The version with its last line ended, and converted if the other side has changed the line ends."""
    lines = lines_with_ends(version.text)
    if line_end(version.text) != newline:
        lines = [line + newline for line in version.lines]
    elif lines and not lines[-1].endswith(("\n", "\r")):
        lines[-1] += newline
    return version.with_text("".join(lines))


def _ending(text: str, versions: Sides[Document], newline: str) -> str:
    """What follows the last word: the rest of its line, and as many line ends as the file had."""
    if not text.strip():
        return ""
    spaces = text.rstrip("\r\n").removeprefix(text.rstrip())
    count = versions.map(_final_line_ends).changed
    return spaces + newline * count


def _final_line_ends(version: Document) -> int:
    tail = version.text.removeprefix(version.text.rstrip())
    return sum(line.endswith(("\n", "\r")) for line in lines_with_ends(tail))


def _drop_stale_moves(base: Node, side: Node, other: Node) -> None:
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
