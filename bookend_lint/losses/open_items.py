"""What the state must not lose: its open threads and tasks, until a note records how they ended."""

import re
from collections.abc import Iterable

from bookend_lint.facts import Kind, find_stamp, read_line, read_state, rows_of, thread_in
from bookend_lint.losses.loss import Loss
from bookend_lint.markdown import BlockKind, Document, Role
from bookend_lint.text.likeness import FILLER, same_words
from bookend_lint.text.placeholders import is_placeholder
from bookend_lint.text.words import WordSets, words
from bookend_lint.workspace import Workspace

_SPEAKS_OF_AN_END = r"(?i)\b(?:closed|finished|done|completed|resolved|dropped|cancell?ed)\b|\[x\]"
_THREAD_OR_TASK = r"(?m)^- (?:\*\*[^*\n]+\*\* \[|\[[ x]\] \w)"


def stamp_rows(workspace: Workspace, document: Document) -> list[int]:
    """The row of the stamp, if it is the state and has one."""
    if document.file.role is not Role.STATE:
        return []
    stamp = find_stamp(document, workspace)
    return [stamp.row] if stamp else []


def is_emptied(workspace: Workspace, state: Document) -> bool:
    """Whether the state has nothing left but headings, placeholders and its stamp."""
    # An audit asks this of every commit, and one thread or task saves parsing the file.
    if re.search(_THREAD_OR_TASK, state.text):
        return False
    stamp = stamp_rows(workspace, state)
    for block in state.blocks:
        if block.kind == BlockKind.HEADING or state.is_comment(block):
            continue
        is_stamp = list(range(block.start, block.end)) == stamp
        if not is_stamp and (block.kind == BlockKind.HTML or not is_placeholder(block.text)):
            return False
    return True


def as_emptied(workspace: Workspace, loss: Loss, after: Document) -> Loss:
    """The loss of a state that was emptied. Its stamp does not count, and comes back only if none is left."""
    old_stamp = stamp_rows(workspace, loss.before.document)
    loss = loss.without(old_stamp)._replace(emptied=True)
    if stamp_rows(workspace, after):
        return loss
    return loss._replace(extras=loss.extras.union(old_stamp))


def only_vanished(workspace: Workspace, loss: Loss, after: Document) -> Loss:
    """The part of a loss that is open threads and tasks. A thread with a new status has not vanished."""
    before = read_state(loss.before.document, workspace)
    gone = [fact for fact in before.threads if fact.row in loss.lost]
    if gone:
        names_now = {same_words(thread_in(fact).name) for fact in read_state(after, workspace).threads}
        gone = [fact for fact in gone if same_words(thread_in(fact).name) not in names_now]
    first_rows: set[int] = set()
    further_rows: set[int] = set()
    for fact in (*before.tasks, *gone):
        if fact.row in loss.lost and not fact.box:
            first_rows.add(fact.row)
            further_rows.update(rows_of(loss.before.document, fact)[1:])
    return loss._replace(lost=frozenset(first_rows), extras=(loss.lost | loss.extras) & further_rows)


def without_closed(workspace: Workspace, loss: Loss, notes: Iterable[Document]) -> Loss:
    """The loss without the threads and tasks that a line of these notes names and calls ended."""
    before = read_state(loss.before.document, workspace)
    endings = []
    for note in notes:
        for line in filter(re.compile(_SPEAKS_OF_AN_END).search, note.lines):
            if read_line(line).kind is not Kind.FORMERLY:  # that thread went on, with a new status
                endings.append(words(line))
    named = [(fact, thread_in(fact).name) for fact in before.threads]
    named += [(fact, fact.after_box) for fact in before.tasks]

    closed: list[int] = []
    ended = WordSets(endings)
    for fact, name in named:
        if fact.row in loss.lost and ended.any_has(set(words(name)) - FILLER):
            closed += rows_of(loss.before.document, fact)
    return loss.without(closed)
