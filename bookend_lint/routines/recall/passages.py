"""A memory file, cut into the pieces that a search can find."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from bookend_lint.text.credentials import mask
from bookend_lint.text.dates import leading_date
from bookend_lint.text.hidden import without_hidden
from bookend_lint.text.words import name_key
from bookend_lint.workspace.blocks import CODE, HEADING, Block
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.entries import EVENT, KINDS, entries
from bookend_lint.workspace.layout import MemoryFile, Role
from bookend_lint.workspace.workspace import Workspace

# What is no entry of a known kind is called after its file.
RESULT_KINDS = (*KINDS, *(r.value for r in Role if MemoryFile("", r).is_memory and r is not Role.NOTE))
MAX_CHARS = 1_000
_PIECE = re.compile(rf"\S.{{0,{MAX_CHARS - 1}}}(?!\S)|\S{{1,{MAX_CHARS}}}")
FORGOTTEN, REPLACED = "Forgotten: ", "Replaced: "
_ARCHIVED = re.compile(rf"\d{{4}}-\d\d-\d\d (?={FORGOTTEN}|{REPLACED})")


class Passage(NamedTuple):
    """An entry, a heading, or a piece of something longer. `heading` is the row of the one above it."""

    row: int
    heading: int
    day: date | None
    kind: str
    text: str


def passages(document: Document, workspace: Workspace) -> Iterator[Passage]:
    """In the order of the file, without credentials."""
    document = _fit_to_store(document)
    role, sections, today = document.file.role, workspace.config.sections, workspace.clock.today
    recorded = {entry.block: entry for entry in entries(document, sections)}
    usual_headings = {name_key(name) for names in sections for name in names}
    heading, day, dated_level = -1, document.file.day, 0
    for block in document.blocks:
        text, kind = "", EVENT
        if block.kind == HEADING:
            heading = block.start
            if not document.file.day and (
                (found := leading_date(block.text, today)) or block.level <= dated_level
            ):
                day, dated_level = found, block.level if found else 0
            if name_key(block.text) not in usual_headings and not _is_bare_title(block, document):
                text = block.text
        elif block.kind == CODE:
            text = " ".join(map(str.strip, document.lines[block.start : block.end])).strip("`~ ")
        elif entry := recorded.get(block):
            text, kind = entry.text, entry.kind
        if role is Role.ARCHIVE and (lead := _ARCHIVED.match(text)):
            text, day = text[lead.end() :], leading_date(text, today)
        if kind == EVENT and role is not Role.NOTE:
            kind = role.value
        yield from (Passage(row, heading, day, kind, piece) for row, piece in _pieces(document, block, text))


def _fit_to_store(document: Document) -> Document:
    """Masked as a whole, since a private key spans lines. Every line stays in its row."""
    data = mask(without_hidden(document.text)).encode(errors="replace")
    return document if data == document.data else Document(document.file, data)


def _is_bare_title(heading: Block, document: Document) -> bool:
    """Whether it only says which file this is, as "Memory: 2031-04-09" does."""
    if heading.level > 1 or heading != document.headings[0] or document.file.role is Role.TOPIC:
        return False
    return len(heading.text) < 24


def _pieces(document: Document, block: Block, text: str) -> Iterator[tuple[int, str]]:
    """A long paragraph, a table or a log is found line by line, and a long line piece by piece."""
    if len(text) > MAX_CHARS or (block.end - block.start > 1 and text.startswith("|")):
        for row in range(block.start, block.end):
            yield from ((row, piece) for piece in _PIECE.findall(document.lines[row]))
    elif text:
        # Joining the lines can bring a label and its value together.
        yield block.start, mask(text) if block.end - block.start > 1 else text
