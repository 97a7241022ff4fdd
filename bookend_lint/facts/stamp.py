"""Finding and setting a file's stamp. Only a real one is overwritten: any other date is the user's words."""

from datetime import date

from bookend_lint.markdown import BlockKind, Document, Edit
from bookend_lint.text.dates.stamps import Stamp, read_moment, read_stamp, write_stamp
from bookend_lint.workspace import Sections, Workspace


def find_stamp(document: Document, sections: Sections, near: date) -> Stamp | None:
    """The file's own stamp, readable or not: a labelled line, or else a date in the title."""
    headings = document.headings
    first_section = headings[1].start if len(headings) > 1 else len(document.lines)
    in_lists: set[int] = set()
    for block in document.blocks:
        if block.kind == BlockKind.ITEM and block.start >= first_section:
            in_lists.update(range(block.start, block.end))
    unreadable = None
    for row, line in document.prose():
        # In a section's list, "- Updated: April 2" is about something else.
        stamp = None if row in in_lists else read_stamp(line, row, near, sections.stamp)
        if stamp is None:
            continue
        is_at_the_top = row <= first_section
        if stamp.day and (is_at_the_top or not unreadable):
            return stamp
        if not unreadable and (is_at_the_top or "last" in line[: stamp.column].lower()):
            unreadable = stamp
    if unreadable or not headings:
        return unreadable
    in_title = read_moment(document.lines[headings[0].start], headings[0].start, near)
    return in_title if in_title.day else None


def find_review(memory: Document, near: date) -> Stamp | None:
    """The "last reviewed" line of MEMORY.md, which may be there as well as a "last updated" one."""
    for row, line in memory.prose():
        if "reviewed" in line[:30].lower():
            stamp = read_stamp(line, row, near)
            if stamp:
                return stamp
    return None


def body(state: Document, sections: Sections, near: date) -> str:
    """What the state says, apart from its stamp and its spacing."""
    lines = list(state.lines)
    stamp = find_stamp(state, sections, near)
    if stamp and stamp.replaceable:
        del lines[stamp.row]
    return "".join("".join(lines).split())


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
