"""Walking through a file's blocks, whether it has Bookend's form or none, and making facts of them."""

import re
from itertools import zip_longest
from pathlib import PurePosixPath

from bookend_lint.facts.entries import Kind, Line, read_line, read_text
from bookend_lint.facts.fact import Fact, Form
from bookend_lint.facts.links import read_archived
from bookend_lint.facts.reading import headings
from bookend_lint.facts.stamp import find_review, find_stamp
from bookend_lint.markdown import Block, BlockKind, Document, MemoryFile, Role
from bookend_lint.text.credentials import mask
from bookend_lint.text.dates import find_dates, leading_date
from bookend_lint.text.encoding import without_hidden
from bookend_lint.text.placeholders import is_placeholder, says_there_is_none
from bookend_lint.text.words import words
from bookend_lint.workspace import Workspace

_LONG_PARAGRAPH = 1_000  # characters; a longer one is a log of some kind, and is read line by line
_TABLE_RULE = r"[\s|:-]+"
_HTML_TAG = r"</?[A-Za-z][^<>]*>"
_ARCHIVE_DATE = r"(\d{4}-\d\d-\d\d) "


class Reader:
    """Keeps track of the headings, the lead-in and the items above each block.

    A heading or lead-in is kept as a blank fact, with the kind, day, subject and context that it hands down.
    """

    def __init__(self, document: Document, workspace: Workspace) -> None:
        self._document, self._file = document, document.file
        self._sections = workspace.config.sections
        self._today = workspace.clock.today
        path = mask(document.path).encode(errors="replace").decode()
        subject = _subject_of_file(self._file._replace(path=path), workspace)
        self._top = Fact(path, self._file.role, 0, "", day=self._file.day, subject=subject)
        self._headings = [(0, self._top)]  # each with its level
        self._lead_in: Fact | None = None
        self._introduced: Block | None = None  # the block right after the lead-in
        self._items_above: list[Fact] = []
        self._stamp_rows = _stamp_rows(document, workspace)
        self._facts: list[Fact] = []

    def read(self) -> list[Fact]:
        document = self._document
        for row in range(1, document.body_start - 1):
            self._facts.append(self._fact(row, document.lines[row].strip(), Form.DETAILS))
        for block, following in zip_longest(document.blocks, document.blocks[1:]):
            del self._items_above[block.depth :]
            if block.kind in (BlockKind.ITEM, BlockKind.PARAGRAPH):
                self._read_text(block, following)
            elif block.kind == BlockKind.HEADING:
                self._read_heading(block)
            elif block.kind == BlockKind.CODE:
                code = " ".join(line.strip() for line in document.lines[block.start : block.end])
                self._facts.append(
                    self._fact(block.start, code.strip("`~ "), Form.CODE)._replace(end=block.end)
                )
            elif not document.is_comment(block):
                self._read_html(block)
        return self._facts

    def _above(self) -> Fact:
        return self._lead_in or self._headings[-1][1]

    def _fact(self, row: int, text: str, form: Form, kind: Kind = Kind.EVENT) -> Fact:
        return self._above()._replace(row=row, end=row + 1, text=text, form=form, kind=kind)

    def _handed_down_by(self, heading: str) -> Fact:
        above = self._above()
        day = self._file.day or leading_date(heading, self._today) or above.day
        kind = headings.kind_under(heading, self._sections) or above.kind
        if self._stated_in(heading):
            kind = Kind.EVENT  # the details of that one decision or lesson
        subject = above.subject
        if not headings.names_only_a_kind(heading, self._sections):
            subject += (heading,)
        return above._replace(kind=kind, day=day, subject=subject, context=(*above.context, heading))

    def _stated_in(self, heading: str) -> Kind | None:
        """Only a note's heading can be an entry. Taking one out of another file would move what it heads."""
        return headings.kind_stated(heading) if self._file.role is Role.NOTE else None

    def _read_heading(self, block: Block) -> None:
        self._lead_in = None
        self._headings = [(level, heading) for level, heading in self._headings if level < block.level]
        below, form = self._handed_down_by(block.text), Form.HEADING
        if block.level == 1 and block == self._document.headings[0]:  # the title
            below, form = below._replace(context=(), subject=self._top.subject), Form.DETAILS
        stated = self._stated_in(block.text)
        fact = self._fact(block.start, block.text, Form.ENTRY if stated else form, stated or Kind.EVENT)
        self._facts.append(fact._replace(day=below.day))
        self._headings.append((block.level, below))

    def _read_html(self, block: Block) -> None:
        """An entry for each line that has more than tags. Markdown sees no list right under `<details>`."""
        for row in range(block.start, block.end):
            line = read_line(self._document.lines[row])
            if re.sub(_HTML_TAG, "", line.text).strip():
                self._add_entry(line, row, row + 1, block)

    def _read_text(self, block: Block, following: Block | None) -> None:
        """The entries of an item or paragraph, and then its last line if that introduces what follows."""
        if self._file.format.is_record(block):
            self._read_record(block, following)
            return
        if block.kind == BlockKind.PARAGRAPH and not block.depth and block is not self._introduced:
            self._lead_in = None
        if not self._ends_in_a_lead_in(block, following):
            self._read_entries(block, following)
            return
        row = block.end - 1
        lead_in = self._document.lines[row].rstrip()
        if row > block.start:
            self._read_entries(block._replace(end=row, text=block.text.removesuffix(lead_in).rstrip()), None)
        self._lead_in = None
        self._facts.append(self._fact(row, lead_in, Form.HEADING))
        self._lead_in = self._handed_down_by(lead_in.replace("**", "").rstrip(":： "))
        self._introduced = following

    def _ends_in_a_lead_in(self, block: Block, following: Block | None) -> bool:
        row = block.end - 1
        if (row == block.start and block.kind == BlockKind.ITEM) or row in self._stamp_rows:
            return False
        line = self._document.lines[row].rstrip()
        return headings.introduces(line, following) and not self._stated_in(line)

    def _read_record(self, block: Block, following: Block | None) -> None:
        """A host puts a stamped line at the end of the file, where the last heading is not its own."""
        self._lead_in = None
        in_file = self._document.headings
        if block.kind == BlockKind.PARAGRAPH and in_file and block.start > in_file[-1].start:
            del self._headings[1:]
        self._read_whole(block, following)

    def _read_entries(self, block: Block, following: Block | None) -> None:
        rows = range(block.start, block.end)
        if len(rows) > 1 and block.text.startswith("|"):
            self._read_table(rows)
        elif len(rows) > 1 and (self._is_a_log(block) or self._stamp_rows.intersection(rows)):
            for row in rows:
                self._add_entry(read_line(self._document.lines[row].lstrip("> ")), row, row + 1, block)
        else:
            self._read_whole(block, following)

    def _is_a_log(self, block: Block) -> bool:
        """Outside the notes, a list's item is one entry however long it is."""
        is_one = block.kind == BlockKind.ITEM and self._file.role not in (Role.NOTE, Role.LOG)
        return len(block.text) > _LONG_PARAGRAPH and not is_one

    def _read_whole(self, block: Block, following: Block | None) -> None:
        text = block.text
        if text not in self._document.lines[block.start]:
            text = mask(without_hidden(text))  # joining lines, or decoding a record, can reveal a credential
        has_children = following is not None and following.depth > block.depth
        self._add_entry(read_text(text), block.start, block.end, block, has_children)

    def _read_table(self, rows: range) -> None:
        """Each row is an entry, and the header is its lead-in."""
        lines, above = self._document.lines, self._above()
        if re.fullmatch(_TABLE_RULE, lines[rows[1]]):
            header = lines[rows[0]].strip()
            self._facts.append(self._fact(rows[0], header, Form.HEADING))
            above = above._replace(context=(*above.context, header), subject=(*above.subject, header))
            rows = rows[2:]
        for row in rows:
            text = lines[row].strip()
            if not is_placeholder(text.replace("|", "")):
                self._facts.append(above._replace(row=row, end=row + 1, text=text))

    def _add_entry(self, line: Line, row: int, end: int, block: Block, has_children: bool = False) -> None:
        above = self._within_items(self._above())
        kind, done = headings.kind_and_done(line, above)
        is_timed = bool(line.time and line.kind)
        fact = above._replace(
            row=row,
            end=end,
            block=block,
            text=line.text,
            kind=kind,
            done=done,
            time=line.time,
            is_timed_entry=is_timed,
        )
        fact = self._dated(fact)
        if _is_part_of_the_text(line, fact):
            fact = fact._replace(text=line.lead + line.text, time="")
        subject = self._subject_of(fact)
        if subject != fact.subject:
            fact = fact._replace(subject=subject)
        if headings.is_a_label(line, has_children, self._sections):
            fact = fact._replace(
                form=Form.HEADING, kind=headings.kind_under(line.text, self._sections) or kind
            )
        elif row in self._stamp_rows or fact.is_restatement:
            fact = fact._replace(form=Form.DETAILS)
        if row == block.start and block.kind == BlockKind.ITEM:
            self._items_above.append(fact)
        if _says_something(fact):
            self._facts.append(fact)

    def _within_items(self, above: Fact) -> Fact:
        """A label such as "- Lessons:" hands down its kind, and any other item its day and its words."""
        for item in self._items_above:
            if item.form is Form.HEADING:
                above = above._replace(kind=item.kind)
            else:
                day = above.day if above.depth else item.day
                above = above._replace(depth=above.depth + 1, day=day, subject=(*item.subject, item.says))
        return above

    def _subject_of(self, fact: Fact) -> tuple[str, ...]:
        """A command appends under whatever heading is last, so that says nothing about its entries."""
        if fact.depth:
            return fact.subject
        quote = read_archived(fact.text).quote if fact.role is Role.ARCHIVE else fact.retires
        if quote and quote.path and not fact.is_curated:
            return quote.names
        return self._top.subject if fact.is_timed_entry else fact.subject

    def _dated(self, fact: Fact) -> Fact:
        """Take the day from the start of the text, where the file's name gives none."""
        if fact.role is Role.ARCHIVE:
            lead = re.match(_ARCHIVE_DATE, fact.text)
            if lead:
                line = read_text(fact.text[lead.end() :])
                return fact._replace(day=leading_date(lead[1], self._today), time=line.time, text=line.text)
        elif not self._file.day and fact.kind is not Kind.TODO and _starts_with_a_year(fact.text):
            day = leading_date(fact.text, self._today)
            if day and day <= self._today:
                return fact._replace(day=day)
        return fact


def _stamp_rows(document: Document, workspace: Workspace) -> set[int]:
    if document.file.role not in (Role.STATE, Role.MEMORY):
        return set()
    stamps = (find_stamp(document, workspace), find_review(document, workspace))
    return {stamp.row for stamp in stamps if stamp and stamp.replaceable}


def _says_something(fact: Fact) -> bool:
    """An entry that a command wrote does, whatever its words are."""
    if fact.is_timed_entry:
        return bool(fact.text)
    says_none = fact.kind is not Kind.EVENT and says_there_is_none(fact.text)
    return not says_none and not is_placeholder(fact.text)


def _subject_of_file(file: MemoryFile, workspace: Workspace) -> tuple[str, ...]:
    """What a file's name says that its entries are about. MEMORY.md and a daily note are about anything."""
    path = PurePosixPath((file.part_of or file.path).removeprefix(f"{workspace.layout.topics}/"))
    name = str(path.with_suffix(""))
    if file.role is Role.NOTE and not file.date_only:
        name = " ".join(word for word in words(path.stem) if not word.isdigit())
    elif file.role in (Role.NOTE, Role.LOG, Role.STATE, Role.MEMORY, Role.ARCHIVE):
        name = ""
    return (name,) if name and workspace.layout.overflow not in (file.path, file.part_of) else ()


def _is_part_of_the_text(line: Line, fact: Fact) -> bool:
    """Whether what looks like a time or a kind is what an undated entry is about: "1:10 is the dilution"."""
    if not line.lead or not line.text or fact.day or fact.is_timed_entry:
        return False
    return line.kind not in (Kind.DECISION, Kind.LESSON)


def _starts_with_a_year(text: str) -> bool:
    mentions = find_dates(text[:40])
    return bool(mentions and mentions[0].year)
