"""Taking what is erased out of one file. Every other word of it stays."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.curate.erase.traces import Traces, own_quote, successor_quote
from bookend_lint.facts import ERASED, Fact, Form, read_archived, read_link, remove_rows, rows_of, with_link
from bookend_lint.markdown import Document, Edit, Role

_WRAPPING = r"[\s>]|\\n"  # the last is a line break in JSON


class _Span(NamedTuple):
    start: int
    own_end: int
    end: int


class ErasedLine(NamedTuple):
    """A line as it was, and what is `left` of it if it said more."""

    path: str
    line: int
    text: str
    left: str | None


def erase_from(
    before: Document, facts: Iterable[Fact], traces: Traces, *, with_nested: bool
) -> tuple[Document, list[ErasedLine]]:
    """An entry of which nothing is left goes. Over nested ones it leaves a mark, or else takes them along."""
    edits: list[Edit] = []
    removed: list[range] = []  # as they are numbered after the edits
    lines: list[ErasedLine] = []
    next_row, rows_gained = 0, 0
    for fact in sorted(facts, key=lambda fact: fact.row):
        if fact.row < next_row:
            continue
        rows, own_rows = rows_of(before, fact), range(fact.row, fact.end)
        may_go = (fact.form is Form.ENTRY or fact.is_restatement) and (with_nested or rows == own_rows)
        left = _what_is_left(before, fact, traces, may_go)
        if left is None:
            removed.append(range(rows.start + rows_gained, rows.stop + rows_gained))
            lines += whole_lines(before, rows)
            next_row = rows.stop
        else:
            edits.append(Edit(fact.row, fact.end, left))
            rows_gained += len(left) - len(own_rows)
            new = " ".join(line for line in left if line not in before.lines[fact.row : fact.end])
            lines += [
                line._replace(left=new) for line in whole_lines(before, own_rows) if line.text not in left
            ]
    is_a_log = before.file.role in (Role.NOTE, Role.LOG, Role.BUILDS, Role.ARCHIVE)
    return remove_rows(before.edited(edits), removed, with_placeholder=not is_a_log), lines


def whole_lines(document: Document, rows: range) -> list[ErasedLine]:
    return [
        ErasedLine(document.path, row + 1, document.lines[row], None) for row in rows if document.lines[row]
    ]


def _what_is_left(document: Document, fact: Fact, traces: Traces, may_go: bool) -> list[str] | None:
    """The lines of an entry afterwards, or None if it goes."""
    form = document.file.format
    written = "\n".join(document.lines[fact.row : fact.end])
    label = fact.text.partition(": ")[0] if fact.role is Role.ARCHIVE and fact.retires else ""
    own_end = fact.text.find(fact.says, len(label)) + len(fact.says)
    link, new_link = fact.text[own_end:], _with_quotes_cut(fact, traces)[own_end:]
    span = _find(written, form.spelt(fact.says), form.spelt(link))
    own = written[span.start : span.own_end] if span and form.is_markdown else fact.says
    left = traces.left_of(own_quote(fact), own, keep_label=fact.form is Form.DETAILS)
    old = read_link(fact.text).retires if fact.role is not Role.ARCHIVE else None
    keeps_another_retired = old and traces.left_of(old, old.says) != ERASED
    if may_go and left == ERASED and not keeps_another_retired:
        return None
    if not span:
        raise BookendError(f"{fact.place} cannot be cut, so nothing was erased. Edit that line by hand.")
    if new_link != link:
        written = written[: span.own_end] + form.spelt(new_link) + written[span.end :]
    if left != own:
        written = written[: span.start] + form.spelt(left) + written[span.own_end :]
    return written.split("\n")


def _with_quotes_cut(fact: Fact, traces: Traces) -> str:
    """An entry's text with its own words, and with what is left of those that it quotes."""
    if fact.role is Role.ARCHIVE and fact.retires:
        record = read_archived(fact.text)
        successor = record.successor and traces.left_of(successor_quote(fact), record.successor)
        quote = traces.with_subject_cut(record.quote)
        return str(record._replace(quote=quote, successor="" if successor == ERASED else successor))
    says, old, verb = read_link(fact.text)
    if not old or not verb:
        return fact.text
    left = traces.with_subject_cut(old)._replace(says=traces.left_of(old, old.says))
    if left == old:
        return fact.text
    # The link is all that gives the entry its subject.
    return says if left.says == ERASED and not left.subject else with_link(says, verb, left)


def _find(written: str, own: str, link: str) -> _Span | None:
    """Where an entry's words and its link are in its lines, however those are wrapped or quoted."""
    offsets = [match.start() for match in re.finditer(f"{_WRAPPING}|(.)", written) if match[1]]
    written, own, link = (re.sub(_WRAPPING, "", text) for text in (written, own, link))
    start = written.rfind(own + link)
    if start < 0 or not own:
        return None
    own_last = start + len(own) - 1
    return _Span(offsets[start], offsets[own_last] + 1, offsets[own_last + len(link)] + 1)
