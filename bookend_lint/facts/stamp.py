"""Finding and setting a file's stamp. Only a real one is overwritten: any other date is the user's words."""

from collections.abc import Iterable

from bookend_lint.markdown import BlockKind, Document, Edit
from bookend_lint.text.dates.stamps import Stamp, read_moment, read_stamp, write_stamp
from bookend_lint.workspace import Workspace


def find_stamp(document: Document, workspace: Workspace) -> Stamp | None:
    """The file's own stamp, readable or not: a labelled line, or else a date in the title."""
    today, labels = workspace.clock.today, workspace.config.sections.stamp
    stamp = _likeliest(document, (read_stamp(line, row, today, labels) for row, line in document.prose()))
    if stamp or not document.headings:
        return stamp
    title = document.headings[0].start
    in_title = read_moment(document.lines[title], title, today)
    if not in_title.day:
        return None
    return in_title if document.blocks[0].start == title else in_title._replace(replaceable=False)


def find_review(memory: Document, workspace: Workspace) -> Stamp | None:
    """The "last reviewed" line of MEMORY.md, which may be there as well as a "last updated" one."""
    lines = [(row, line) for row, line in memory.prose() if "reviewed" in line[:30].lower()]
    return _likeliest(memory, (read_stamp(line, row, workspace.clock.today) for row, line in lines))


def _likeliest(document: Document, labelled: Iterable[Stamp | None]) -> Stamp | None:
    """The line that dates the file. If its place leaves a doubt, it is read but is not `replaceable`."""
    title_end = _end_of_title(document)
    below_title = [block for block in document.blocks if block.start >= title_end]
    opening_end = below_title[0].end if below_title else len(document.lines)
    first_section = next((block.start for block in below_title if block.kind == BlockKind.HEADING), 0)
    in_lists: set[int] = set()  # in a section's list, "- Updated: April 2" is about something else
    for block in below_title:
        if block.kind == BlockKind.ITEM and 0 < first_section < block.start:
            in_lists.update(range(block.start, block.end))

    at_the_top, elsewhere = [], []
    for stamp in filter(None, labelled):
        is_in_place = stamp.row < opening_end or (stamp.is_sure and stamp.row <= first_section)
        if is_in_place and not document.lines[stamp.row].startswith(("  ", "\t")):
            at_the_top.append(stamp)
        elif stamp.row not in in_lists and (stamp.day or stamp.is_sure):
            is_certain = stamp.replaceable and stamp.is_sure and _is_footer(document, stamp.row)
            elsewhere.append(stamp._replace(replaceable=is_certain))
    # Of equals, `max` takes the first. Front matter is about the file, whatever its label.
    return max(
        at_the_top or elsewhere,
        key=lambda stamp: (stamp.replaceable, stamp.is_sure or stamp.row < title_end, bool(stamp.day)),
        default=None,
    )


def _is_footer(document: Document, row: int) -> bool:
    """Whether it is the last line, and a rule sets it apart from the last section."""
    ending = [line.strip() for line in document.lines[max(0, row - 2) :] if line.strip()]
    return ending[-2:] == ["---", document.lines[row].strip()]


def _end_of_title(document: Document) -> int:
    if document.blocks and document.blocks[0].kind == BlockKind.HEADING and document.blocks[0].level == 1:
        return document.blocks[0].end
    return document.body_start


def body(state: Document, workspace: Workspace) -> str:
    """What the state says, apart from its stamp and its spacing."""
    lines = list(state.lines)
    stamp = find_stamp(state, workspace)
    if stamp and stamp.replaceable:
        del lines[stamp.row]
    return "".join("".join(lines).split())


def with_fresh_stamp(state: Document, workspace: Workspace) -> Document:
    """The state, stamped with the present. A layout without stamps is not given one."""
    stamp = find_stamp(state, workspace)
    if not (stamp and stamp.replaceable) and not workspace.config.preset.stamped:
        return state
    return _stamped(state, stamp, workspace.config.sections.stamp[0], write_stamp(workspace.clock))


def with_fresh_review(memory: Document, workspace: Workspace) -> Document:
    """MEMORY.md, marked as reviewed today."""
    return _stamped(memory, find_review(memory, workspace), "Last reviewed", str(workspace.clock.today))


def _stamped(document: Document, stamp: Stamp | None, label: str, text: str) -> Document:
    """Keeps a real stamp's label and any remark after it. A file without one gets one under its title."""
    line = stamp.replaced(document.lines[stamp.row], text) if stamp else None
    if stamp and line is not None:
        return document.edited([Edit(stamp.row, stamp.row + 1, [line])])
    row = _end_of_title(document)
    blank_above = [""] if row else []
    blank_below = [""] if row < len(document.lines) and document.lines[row] else []
    return document.edited([Edit(row, row, [*blank_above, f"> {label}: {text}", *blank_below])])
