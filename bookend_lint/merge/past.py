"""What each side did to a file's lines on the way to its version. Three versions alone do not show it.

A task that was finished and added again looks untouched. After a squash, what both sides once had looks new.
"""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.facts import Outcome, read_archived, read_entries, read_line, without_lead, written_at
from bookend_lint.history import Commit, Merges, Subject, working_tree
from bookend_lint.markdown import Role
from bookend_lint.merge.outline import Node
from bookend_lint.merge.sides import Sides
from bookend_lint.text.likeness import same_words
from bookend_lint.workspace import Workspace

_MOST_COMMITS = 300


class _Step(NamedTuple):
    """The lines that a commit `added` and `removed`, and the words of the entries that it `closed`."""

    at: datetime
    added: set[str]
    removed: set[str]
    closed: set[str]


_Past = Sequence[_Step]  # one side's commits to the file since it left the other, oldest first


def allow_for_pasts(outlines: Sides[Node], workspace: Workspace, path: str, their_commit: str) -> None:
    """Take entries out of the outlines, so that a three-way merge comes to what has really happened."""
    try:
        with working_tree(workspace) as subject:
            our_past = _past(subject, path, "HEAD", their_commit)
            their_past = _past(subject, path, their_commit, "HEAD")
    except BookendError:
        return
    base, ours, theirs = outlines
    in_base, in_ours, in_theirs = outlines.map(_entries)
    # What stands in the place of a closed entry is new, and no change to it.
    in_neither = [in_base[text] for text in in_base.keys() - in_ours.keys() - in_theirs.keys()]
    closed_by_both = _closed(our_past) & _closed(their_past)
    new_again = [entry for entry in in_neither if _words(entry) in closed_by_both]
    for side, own, others, past, other_past in (
        (ours, in_ours, in_theirs, our_past, their_past),
        (theirs, in_theirs, in_ours, their_past, our_past),
    ):
        outlived = []
        for text in own.keys() - others.keys():
            if _has_added_again(past, own[text]):
                new_again += [in_base[text]] if text in in_base else []
            elif text not in in_base and _has_outlived(other_past, own[text], past):
                outlived.append(own[text])
        _remove(side, outlived)
    _remove(base, new_again)


def _closed(past: _Past) -> set[str]:
    return {words for step in past for words in step.closed}


def _has_added_again(past: _Past, entry: Node) -> bool:
    """Whether an entry that this side has was gone in between, if only within one commit."""
    line, words, was_gone = entry.lines[0].strip(), _words(entry), False
    for step in past:
        was_gone = was_gone or line in step.removed
        is_renewed = words in step.closed and line not in step.removed and line not in step.added
        if is_renewed or (was_gone and line in step.added):
            return True
    return False


def _has_outlived(past: _Past, entry: Node, other_past: _Past) -> bool:
    """Whether this side had the other's entry too, and removed it after the other had last written it."""
    lines = {line.strip() for line in entry.all_lines()} - {""}
    written = [step.at for step in other_past if lines & step.added]
    if not written:
        return False
    removed = [step.removed for step in past if step.at >= max(written)]
    return all(any(line in gone for gone in removed) for line in lines)


def _entries(root: Node) -> dict[str, Node]:
    """The outermost items, by their own text."""
    items = (node for node in root.walk() if node.is_item and not node.block.depth)
    return {item.own_text: item for item in items if not item.is_placeholder}


def _remove(root: Node, entries: Collection[Node]) -> None:
    """Remove outermost items, with all that is nested in them."""
    parts = {id(node) for entry in entries for node in entry.walk()}
    root.remove(lambda node: id(node) in parts)


def _words(entry: Node) -> str:
    return same_words(read_line(entry.block.text).text)


def _past(subject: Subject, path: str, tip: str, since: str) -> _Past:
    steps = []
    for commit in subject.git.commits(
        tip, since=since, paths=[path], merges=Merges.SKIP, limit=_MOST_COMMITS, whole=True
    ):
        (change,) = [change for change in commit.changes if change.path == path]
        before, after = (set(map(str.strip, subject.source.read(path, blob).lines)) for blob in change[1:])
        closed = set(_closed_in(subject, commit))
        steps.append(_Step(written_at(subject, commit), after - before, before - after, closed))
    return steps[::-1]


def _closed_in(subject: Subject, commit: Commit) -> Iterator[str]:
    """The words of what the commit's notes call finished or dropped, and its archive forgotten."""
    for path, before, after in commit.changes:
        if subject.workspace.layout.classify(path).role not in (Role.NOTE, Role.ARCHIVE):
            continue
        old, new = set(subject.source.read(path, before).lines), subject.source.read(path, after)
        for entry in read_entries(new, subject.workspace):
            if new.lines[entry.row] in old:
                continue
            if entry.role is Role.NOTE and without_lead(entry.says) != entry.says:
                yield same_words(without_lead(entry.says))
            elif entry.role is Role.ARCHIVE and read_archived(entry.text).outcome is Outcome.FORGOTTEN:
                yield same_words(entry.says)
