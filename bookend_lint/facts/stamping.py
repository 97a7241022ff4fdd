"""Setting a file's stamp. Only a real stamp is overwritten: any other date is one of the user's words."""

from bookend_lint.facts.state import find_review, find_stamp
from bookend_lint.markdown.blocks import BlockKind
from bookend_lint.markdown.document import Document, Edit
from bookend_lint.text.dates.stamps import Stamp, write_stamp
from bookend_lint.workspace.workspace import Workspace


def with_fresh_stamp(state: Document, workspace: Workspace) -> Document:
    """The state, stamped with the present. A layout without stamps is not given one."""
    sections = workspace.config.sections
    stamp = find_stamp(state, sections, workspace.clock.today)
    if stamp is None and not workspace.config.preset.stamped:
        return state
    return _stamped(state, stamp, sections.stamp[0], write_stamp(workspace.clock))


def with_fresh_review(memory: Document, workspace: Workspace) -> Document:
    """MEMORY.md, marked as reviewed today."""
    today = workspace.clock.today
    return _stamped(memory, find_review(memory, today), "Last reviewed", str(today))


def _stamped(document: Document, stamp: Stamp | None, label: str, text: str) -> Document:
    """Keeps a real stamp's label and any remark after it. A file without one gets one under its title."""
    line = stamp.replaced(document.lines[stamp.row], text) if stamp else None
    if stamp is None or line is None:
        return _with_line_under_title(document, f"> {label}: {text}")
    return document.edited([Edit(stamp.row, stamp.row + 1, [line])])


def _with_line_under_title(document: Document, line: str) -> Document:
    row = document.body_start
    if document.blocks and document.blocks[0].kind == BlockKind.HEADING and document.blocks[0].level == 1:
        row = document.blocks[0].end
    lines = ["", line] if row else [line]
    if row < len(document.lines) and document.lines[row]:
        lines.append("")
    return document.edited([Edit(row, row, lines)])
