"""A fact: one thing that a memory file says. `reading/` finds them; `status.py` says which hold."""

from collections.abc import Callable, Iterable
from datetime import date
from typing import NamedTuple

from bookend_lint.core.enums import TextEnum
from bookend_lint.facts.entries import Kind, checkbox
from bookend_lint.facts.links import read_archived, read_link
from bookend_lint.markdown import Block, BlockKind, Role

_SHORTEST_ON_ITS_OWN = 30  # characters
NO_BLOCK = Block(BlockKind.PARAGRAPH, 0, 0)


class Form(TextEnum):
    """Only an entry states something. The other forms are kept because a search should find them."""

    ENTRY = "entry"  # a list item, a paragraph or a table's row
    HEADING = "heading"  # also a lead-in: a line that only introduces the list under it
    CODE = "code"
    DETAILS = "details"  # about the file: its front matter, title or stamp


class Fact(NamedTuple):
    path: str
    role: Role
    row: int  # counted from 0
    text: str  # as written after its bullet, box, time and kind, with credentials masked
    kind: Kind = Kind.EVENT
    form: Form = Form.ENTRY
    day: date | None = None  # only where the file's name, a heading or the text itself gives it
    time: str = ""  # HH:MM
    done: bool | None = None  # whether it is ticked or crossed off; None if it has no box or mark
    depth: int = 0  # how many entries it is nested in
    parent: str = ""  # the text of the outermost of those
    context: tuple[str, ...] = ()  # the headings above it except for the title, and then any lead-in
    end: int = 0  # the row after its own text
    is_timed_entry: bool = False  # it has a time and a kind of its own, as Bookend writes them
    # The index keeps neither of these.
    block: Block = NO_BLOCK  # the item or paragraph that it was read from
    nested: tuple["Fact", ...] = ()  # all that is under it, once `nest` has gathered that

    @property
    def with_nested(self) -> tuple["Fact", ...]:
        return (self, *self.nested)

    @property
    def is_item(self) -> bool:
        """Whether it starts an outermost list item, as a thread, a task and an item of the backlog do."""
        return self.block.kind == BlockKind.ITEM and self.is_whole_block and not self.block.depth

    @property
    def is_whole_block(self) -> bool:
        """A table's row is not, nor is a line of a long paragraph."""
        return (self.block.start, self.block.end) == (self.row, self.end)

    @property
    def box(self) -> bool | None:
        """Whether its box is ticked; None if it has no box."""
        return checkbox(self.block.text)[0]

    @property
    def after_box(self) -> str:
        """Its item's words as they were typed, with the time and kind that `text` leaves out."""
        return checkbox(self.block.text)[1] or self.text

    @property
    def place(self) -> str:
        return f"{self.path}:{self.row + 1}"

    @property
    def is_logged(self) -> bool:
        """Whether it is a record of one day. Any other fact claims to hold until somebody removes it."""
        return self.day is not None and self.role in (Role.NOTE, Role.BUILDS, Role.ARCHIVE)

    @property
    def says(self) -> str:
        """Its own words, without those that link it to another entry."""
        if self.role is Role.ARCHIVE:
            return read_link(read_archived(self.text).says).says
        return read_link(self.text).says

    @property
    def needs_its_heading(self) -> bool:
        """Whether it is so short that, like "Status: heated", it may mean something else elsewhere."""
        return len(self.says) < _SHORTEST_ON_ITS_OWN

    @property
    def retires(self) -> str:
        """The words of the entry that it replaces, answers or closes, or that it keeps in the archive."""
        if self.form is not Form.ENTRY:
            return ""
        if self.role is Role.ARCHIVE:
            return "" if self.depth else self.says
        return read_link(self.text).retires

    @property
    def shown(self) -> str:
        """Its text for a list of results: with its box, and without the archive's note of a successor."""
        if self.role is Role.ARCHIVE:
            return self.text if self.depth else str(read_archived(self.text)._replace(successor=""))
        if self.done is None:
            return self.text
        return f"[{'x' if self.done else ' '}] {self.text}"


def nest(facts: Iterable[Fact], stands_alone: Callable[[Fact, Fact], bool] | None = None) -> list[Fact]:
    """The outermost facts, each holding those nested in it, except any that `stands_alone`."""
    groups: list[list[Fact]] = []
    outermost: list[Fact] = []
    for fact in facts:
        is_nested = outermost and fact.depth and fact.parent == outermost[0].says
        if is_nested and not (stands_alone and stands_alone(outermost[0], fact)):
            outermost.append(fact)
            continue
        groups.append([fact])
        if not fact.depth:
            outermost = groups[-1]
    return [first._replace(nested=tuple(nested)) for first, *nested in groups]
