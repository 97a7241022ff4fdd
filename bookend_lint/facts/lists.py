"""Adding, changing and removing the items of a section, in a file that is edited in place."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.facts.fact import Fact
from bookend_lint.markdown import Block, Document, Edit, marker_in, marker_of
from bookend_lint.text.credentials import mask
from bookend_lint.text.placeholders import PLACEHOLDER


class Moved(NamedTuple):
    """An item on its way to another file: the text after its bullet, and the lines under that."""

    text: str
    below: Sequence[str] = ()


def skeleton(document: Document, title: str, sections: Iterable[Sequence[str]]) -> Document:
    """The document itself or, if it is blank, one with a title and empty sections."""
    if document.text.strip() or not document.file.format.is_markdown:
        return document
    lines = [f"# {title}"]
    for names in sections:
        lines += ["", f"## {names[0]}", "", PLACEHOLDER]
    return document.edited([Edit(0, len(document.lines), lines)])


def whole_text(document: Document, item: Block) -> str:
    """An item and all that is nested in it, on one line, for showing. Use `take` to move one."""
    text = item.text
    for line in document.lines[item.end : document.end_of(item)]:
        marker = marker_in(line)
        text += f"; {line[len(marker) :]}" if marker else f" {line}"
    return " ".join(text.split())


def rows_of(document: Document, fact: Fact) -> range:
    """The rows of a fact that was read from this document, and of all that is nested in it."""
    return range(fact.row, document.end_of(fact.block) if fact.is_whole_block else fact.end)


def take(document: Document, rows: range) -> Moved:
    """The rows of an item, with only a vendor's credential masked. Refuses text that cannot be decoded."""
    text = "\n".join(document.lines[rows.start : rows.stop])
    if re.search("[\0\ud800-\udfff]", text):
        raise BookendError(
            f"{document.path}:{rows.start + 1} is not UTF-8, and moving it would spoil it, "
            "so nothing was written. Open the file in its own encoding and save it as UTF-8."
        )
    first, *below = mask(text, verbatim=True).split("\n")
    indentation = first[: len(first) - len(first.lstrip())]
    below = [line.removeprefix(indentation) for line in below]
    # Outside Markdown, a "1." at an entry's start is one of its words.
    marker = marker_in(first) if document.file.format.is_markdown else ""
    return Moved(first.removeprefix(marker).strip(), below)


def add_item(document: Document, names: Sequence[str], text: str, below: Sequence[str] = ()) -> Document:
    """Add an entry to the section with one of these `names`, in the way of the file's format."""
    return document.file.format.add(document, names, text, below)


def remove_rows(document: Document, unwanted: Sequence[range], *, with_placeholder: bool = True) -> Document:
    """Remove entries by their rows, in the way of the file's format."""
    if not unwanted:
        return document
    return document.file.format.remove(document, unwanted, with_placeholder=with_placeholder)


def change_items(document: Document, texts: Mapping[Block, str]) -> Document:
    """Rewrite these items' own words. Their markers, and what is nested in them, stay."""
    return document.edited(
        Edit(item.start, item.end, [marker_of(document, item) + text]) for item, text in texts.items()
    )


def with_box(document: Document, task: Fact, *, ticked: bool) -> Document:
    """Tick or untick a task, and give it a box if it has none."""
    box = "[x]" if ticked else "[ ]"
    if task.box is None:
        return change_items(document, {task.block: f"{box} {task.after_box}"})
    text = "\n".join(document.lines[task.row : task.end])
    lines = re.sub(r"\[[ xX]\]", box, text, count=1).split("\n")
    return document.edited([Edit(task.row, task.end, lines)])
