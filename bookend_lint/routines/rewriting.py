"""The two files that are edited in place and not appended to: the state and MEMORY.md."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from bookend_lint.core.errors import BookendError
from bookend_lint.routines.writing import journal_lines
from bookend_lint.text.stamps import Stamp
from bookend_lint.workspace import journal
from bookend_lint.workspace.blocks import HEADING
from bookend_lint.workspace.document import Document, Edit
from bookend_lint.workspace.entries import PLACEHOLDER, items
from bookend_lint.workspace.state import find_stamp
from bookend_lint.workspace.workspace import Workspace


def skeleton(document: Document, title: str, sections: Iterable[Sequence[str]]) -> Document:
    """The document itself or, if it is blank, one with a title and empty sections."""
    if document.text.strip():
        return document
    lines = [f"# {title}", *(line for names in sections for line in ("", f"## {names[0]}", "", PLACEHOLDER))]
    return document.edited([Edit(0, len(document.lines), lines)])


def with_stamp(workspace: Workspace, document: Document, label: str, text: str) -> Document:
    """Set the file's stamp, keeping its label and any remark. A file with none gets one under its title."""
    stamp = find_stamp(document, workspace.config.sections, workspace.clock.today)
    if stamp is None:
        return with_line_under_title(document, f"> {label}: {text}")
    return restamped(document, stamp, text)


def restamped(document: Document, stamp: Stamp, text: str) -> Document:
    line = document.lines[stamp.row]
    lead, rest = line[: stamp.column], line[stamp.column + len(stamp.text) :]
    gap = " " if lead.endswith((":", "**")) and not stamp.text else ""
    return document.edited([Edit(stamp.row, stamp.row + 1, [f"{lead}{gap}{text}{rest}"])])


def with_line_under_title(document: Document, line: str) -> Document:
    first = document.blocks[0] if document.blocks else None
    row = first.end if first and first.kind == HEADING and first.level == 1 else document.body_start
    after = [""] if document.lines[row : row + 1] not in ([], [""]) else []
    return document.edited([Edit(row, row, [*([""] if row else []), line, *after])])


def save_lists(workspace: Workspace, before: Document, after: Document) -> None:
    """Replace the file, and have the journal follow: new items go in, and those that we took out leave it."""
    workspace.save(before, after)
    old = set(before.lines)
    removed = old.difference(after.lines)
    with suppress(BookendError, OSError):
        journal.drop(workspace, lambda record: record.path == before.path and record.line in removed)
    section = ""
    for block in after.blocks:
        if block.kind == HEADING:
            section = block.text
        elif after.lines[block.start] not in old and items([block]):
            journal_lines(workspace, after.path, [after.lines[block.start]], section)
