"""A fact: one thing that a memory file says. `reading/` finds them; `status.py` says which hold."""

import re
from collections.abc import Callable, Iterable
from datetime import date
from typing import NamedTuple
from unicodedata import normalize

from bookend_lint.core.enums import TextEnum
from bookend_lint.core.versions import checksum
from bookend_lint.facts.entries import Kind, checkbox, read_text, without_lead
from bookend_lint.facts.links import BETWEEN_NAMES, Key, Outcome, Quote, read_archived, read_link, with_link
from bookend_lint.markdown import Block, BlockKind, Role

# An id starts with a letter and a digit, and has no vowel, so it is neither a word nor a number.
_LETTERS, _DIGITS = "bcdfghjkmnpqrstvwxz", "23456789"
_ID_PLACES = (_LETTERS, _DIGITS, *[_LETTERS + _DIGITS] * 5)
NO_BLOCK = Block(BlockKind.PARAGRAPH, 0, 0)


class Form(TextEnum):
    """Only an entry states something. The other forms are kept because a search should find them."""

    ENTRY = "entry"  # a list item, a paragraph or a table's row
    HEADING = "heading"  # also a lead-in: a line that only introduces the list under it
    CODE = "code"
    DETAILS = "details"  # front matter, the title, a stamp, or the record that a fact was restated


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
    subject: tuple[str, ...] = ()  # its topic file and its headings that name something, then those entries
    context: tuple[str, ...] = ()  # the headings above it except for the title, and then any lead-in
    end: int = 0  # the row after its own text
    is_timed_entry: bool = False  # it has a time and a kind of its own, as Bookend writes them
    # The index keeps none of these.
    block: Block = NO_BLOCK  # the item or paragraph that it was read from
    nested: tuple["Fact", ...] = ()  # all that is under it, once `nest` has gathered that
    author: str | None = None  # of a team's fact, once `with_origins` has asked git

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
    def is_table_row(self) -> bool:
        return self.text.startswith("|")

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
    def id(self) -> str:
        """A name that stays the same for as long as its file, what it is under and its text do."""
        identity = "\n".join([self.path, *self.context, *self.subject, self.text])
        number = int(checksum(normalize("NFC", identity)), 16)  # an editor may save "é" as two characters
        name = ""
        for characters in _ID_PLACES:
            number, digit = divmod(number, len(characters))
            name += characters[digit]
        return name

    @property
    def is_curated(self) -> bool:
        """Whether it is in MEMORY.md, a topic file or the like, where it was put in order to last."""
        return not self.is_logged and self.role not in (Role.STATE, Role.ARCHIVE)

    @property
    def is_a_claim(self) -> bool:
        """A question, a task, a summary or a record of finished work claims nothing."""
        is_statement = self.kind in (Kind.EVENT, Kind.DECISION, Kind.LESSON) and not self.done
        return is_statement and without_lead(self.says) == self.says

    @property
    def says(self) -> str:
        """Its own words, without those that link it to another entry."""
        if self.role is not Role.ARCHIVE:
            return read_link(self.text).says
        text = read_archived(self.text).quote.says
        line = read_text(text)  # it came to the archive with its box and its kind
        return read_link(text if line.time and not line.kind else line.text).says

    @property
    def parent(self) -> str:
        """The text of the outermost entry that it is nested in."""
        return self.subject[-self.depth] if self.depth else ""

    @property
    def quote(self) -> Quote:
        """How a link names it."""
        return Quote(self.says, self.path, BETWEEN_NAMES.join(self.subject))

    @property
    def lineage(self) -> list[Quote]:
        """How links name it and the entries that it is nested in, from the inside out."""
        quotes = [self.quote]
        for level in range(1, self.depth + 1):
            quotes.append(Quote(self.subject[-level], self.path, BETWEEN_NAMES.join(self.subject[:-level])))
        return quotes

    @property
    def key(self) -> Key:
        return self.quote.key

    @property
    def retires(self) -> Quote | None:
        """The entry that it replaces, answers or closes, or that it keeps in the archive."""
        if self.form is not Form.ENTRY:
            return None
        if self.role is Role.ARCHIVE:
            return None if self.depth else read_archived(self.text).quote._replace(says=self.says)
        return read_link(self.text).retires

    @property
    def successor(self) -> str:
        """What holds in the place of the entry that it retires, if that is on record."""
        return read_archived(self.text).successor if self.role is Role.ARCHIVE else self.says

    @property
    def is_restatement(self) -> bool:
        """Whether it is the archive's record that a retired fact holds again."""
        return self.role is Role.ARCHIVE and self.text.startswith(f"{Outcome.RESTATED}: ")

    @property
    def shown(self) -> str:
        """Its text for a list of results: with its box, and without a place or the archive's successor."""
        if self.role is Role.ARCHIVE:
            outcome, quote, _ = read_archived(self.text)
            return self.text if self.depth else f"{outcome}: {quote.says}"
        says, old, verb = read_link(self.text)
        text = with_link(says, verb, Quote(old.says)) if verb and old and old.path else self.text
        return text if self.done is None else f"[{'x' if self.done else ' '}] {text}"


def read_id(text: str) -> str:
    """The id that a text is, as it was copied from any list. Empty if it is none."""
    name = text.strip("[] ").lower()
    return name if re.fullmatch("".join(f"[{place}]" for place in _ID_PLACES), name) else ""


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
