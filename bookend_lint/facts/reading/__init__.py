"""Reading the facts of a file, whether it has Bookend's form or none."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import zip_longest
from pathlib import PurePosixPath
from typing import NamedTuple

from bookend_lint.facts.entries import Kind, Line, read_line, read_text
from bookend_lint.facts.fact import Fact, Form, nest
from bookend_lint.facts.links import read_archived
from bookend_lint.facts.reading.dreams import without_dreams
from bookend_lint.facts.reading.headings import kind_stated, kind_under, names_only_a_kind, reports_a_problem
from bookend_lint.facts.reading.logs import is_log, with_log_days
from bookend_lint.facts.reading.note_template import without_template
from bookend_lint.facts.stamp import find_review, find_stamp
from bookend_lint.markdown import Block, BlockKind, Document, Edit, MemoryFile, Role, conflicts
from bookend_lint.text.credentials import mask
from bookend_lint.text.dates import find_dates, leading_date
from bookend_lint.text.encoding import without_hidden
from bookend_lint.text.placeholders import is_placeholder, says_there_is_none
from bookend_lint.text.words import words
from bookend_lint.workspace import Workspace

_LONG_PARAGRAPH = 1_000  # characters; a longer one is a log of some kind, and is read line by line
_LONGEST_LEAD_IN = 100
_ENDS_IN_COLON = re.compile(r"[:：][*_]{0,2}$")
_ALL_BOLD = re.compile(r"[^\w*]{0,4}\*\*[^*]+\*\*")
_TABLE_RULE = re.compile(r"[\s|:-]+")
_CROSSED_OFF = ("✅", "✔", "☑", "~~")
_CONFLICT_MARKER = re.compile(r"(?:<{7}|\|{7}|={7}|>{7})(?: |$)")
_HTML_TAG = r"</?[A-Za-z][^<>]*>"
_ARCHIVE_DATE = re.compile(r"(\d{4}-\d\d-\d\d) ")


class _Heading(NamedTuple):
    """A heading or a lead-in, with the subject, kind and day that it gives to what is under it."""

    level: int
    context: tuple[str, ...]
    subject: tuple[str, ...]
    kind: Kind
    day: date | None


def read_facts(document: Document, workspace: Workspace) -> list[Fact]:
    """Everything that a file says, in its order and without credentials."""
    return without_dreams(read_unmasked(masked(document), workspace), document)


def masked(document: Document) -> Document:
    """The file without credentials or hidden characters. Every line stays in its row."""
    # Masked as a whole, since a private key spans lines.
    data = mask(without_hidden(document.text)).encode(errors="replace")
    return document if data == document.data else Document(document.file, data)


def read_unmasked(document: Document, workspace: Workspace) -> list[Fact]:
    """Everything that a file says, for finding words that are to be changed. Never store the result."""
    document, preset = without_conflict_markers(document), workspace.config.preset
    facts = list(_Reader(document, workspace).facts())
    if is_log(document.file, preset):
        return with_log_days(facts, of_decisions=document.path == preset.decision_log)
    if document.file.role is Role.NOTE and preset.template is not None:
        return without_template(facts, document, preset.template)
    return facts


def read_entries(document: Document, workspace: Workspace) -> list[Fact]:
    """The facts that state something: no headings, code or front matter."""
    return [fact for fact in read_facts(document, workspace) if fact.form is Form.ENTRY]


def read_tree(document: Document, workspace: Workspace) -> list[Fact]:
    """The outermost entries with what is nested in them, unmasked, for whoever edits the file."""
    return nest(fact for fact in read_unmasked(document, workspace) if fact.form is Form.ENTRY)


def without_conflict_markers(document: Document) -> Document:
    """The file with a blank line for each marker, so that both sides of a conflict read as entries."""
    edits = []
    for start, end in conflicts(document):
        for row in range(start, len(document.lines) if end is None else end + 1):
            if _CONFLICT_MARKER.match(document.lines[row]):
                edits.append(Edit(row, row + 1, [""]))
    return document.edited(edits) if edits else document


class _Reader:
    """Walks through a file, and keeps track of the headings, the lead-in and the items above each block."""

    def __init__(self, document: Document, workspace: Workspace) -> None:
        self._document = document
        self._sections = workspace.config.sections
        self._today = workspace.clock.today
        self._path = mask(document.path).encode(errors="replace").decode()
        self._file_subject = _subject_of_file(document.file._replace(path=self._path), workspace)
        self._headings = [_Heading(0, (), self._file_subject, Kind.EVENT, document.file.day)]
        self._lead_in: _Heading | None = None
        self._items_above: list[Fact] = []
        self._stamp_rows = self._find_stamp_rows()

    def facts(self) -> Iterator[Fact]:
        document = self._document
        for row in range(1, document.body_start - 1):
            yield self._fact(row, document.lines[row].strip(), Form.DETAILS)
        follows_lead_in = False
        for block, following in zip_longest(document.blocks, document.blocks[1:]):
            del self._items_above[block.depth :]
            if block.kind == BlockKind.HEADING:
                yield self._heading(block)
            elif block.kind == BlockKind.CODE:
                code = " ".join(line.strip() for line in document.lines[block.start : block.end])
                yield self._fact(block.start, code.strip("`~ "), Form.CODE)._replace(end=block.end)
            elif block.kind == BlockKind.HTML:
                yield from self._html_block(block)
            else:
                if block.kind == BlockKind.PARAGRAPH and not block.depth and not follows_lead_in:
                    self._lead_in = None
                lead_in = self._lead_in
                yield from self._text_block(block, following)
                follows_lead_in = self._lead_in is not lead_in

    def _find_stamp_rows(self) -> set[int]:
        if self._document.file.role not in (Role.STATE, Role.MEMORY):
            return set()
        stamp = find_stamp(self._document, self._sections, self._today)
        review = find_review(self._document, self._today)
        return {found.row for found in (stamp, review) if found and found.replaceable}

    def _above(self) -> _Heading:
        return self._lead_in or self._headings[-1]

    def _fact(self, row: int, text: str, form: Form) -> Fact:
        above = self._above()
        return Fact(
            self._path,
            self._document.file.role,
            row,
            text,
            form=form,
            day=above.day,
            subject=above.subject,
            context=above.context,
            end=row + 1,
        )

    def _under(self, above: _Heading, text: str, level: int) -> _Heading:
        day = self._document.file.day or leading_date(text, self._today) or above.day
        kind = kind_under(text, self._sections) or above.kind
        if self._stated_in(text):
            kind = Kind.EVENT  # the details of that one decision or lesson
        subject = above.subject if names_only_a_kind(text, self._sections) else (*above.subject, text)
        return _Heading(level, (*above.context, text), subject, kind, day)

    def _heading(self, block: Block) -> Fact:
        self._lead_in = None
        while self._headings[-1].level >= block.level:
            self._headings.pop()
        heading = self._under(self._headings[-1], block.text, block.level)
        is_title = block.level == 1 and block == self._document.headings[0]
        fact = self._fact(block.start, block.text, Form.DETAILS if is_title else Form.HEADING)
        if is_title:
            heading = heading._replace(context=(), subject=self._file_subject)
        self._headings.append(heading)
        stated = self._stated_in(block.text)
        if stated:
            fact = fact._replace(form=Form.ENTRY, kind=stated)
        return fact._replace(day=heading.day)

    def _stated_in(self, heading: str) -> Kind | None:
        """Only a note's heading can be an entry. Taking one out of another file would move what it heads."""
        return kind_stated(heading) if self._document.file.role is Role.NOTE else None

    def _html_block(self, block: Block) -> Iterator[Fact]:
        """An entry for each line that has more than tags. Markdown sees no list right under `<details>`."""
        if self._document.is_comment(block):
            return
        for row in range(block.start, block.end):
            line = read_line(self._document.lines[row])
            if re.sub(_HTML_TAG, "", line.text).strip():
                yield from self._entry(row, line, block, None)

    def _text_block(self, block: Block, following: Block | None) -> Iterator[Fact]:
        """The entries of an item or paragraph, and then its last line if that introduces what follows."""
        if self._document.file.format.is_record(block):
            self._lead_in = None
            if self._was_appended(block):
                del self._headings[1:]
            yield from self._whole_entry(block, following)
            return
        last_line = self._document.lines[block.end - 1].rstrip()
        is_own_line = block.kind == BlockKind.PARAGRAPH or block.end - block.start > 1
        is_lead_in = _introduces(last_line, following) and not self._stated_in(last_line)
        if not (is_own_line and block.end - 1 not in self._stamp_rows and is_lead_in):
            yield from self._entries(block, following)
            return
        if block.end - block.start > 1:
            text = block.text.removesuffix(last_line).rstrip()
            yield from self._entries(block._replace(end=block.end - 1, text=text), None)
        self._lead_in = None
        yield self._fact(block.end - 1, last_line, Form.HEADING)
        self._lead_in = self._under(self._headings[-1], _bare(last_line), 0)

    def _was_appended(self, block: Block) -> bool:
        """Whether a host put a stamped line at the end of the file, where the last heading is not its own."""
        headings = self._document.headings
        return block.kind == BlockKind.PARAGRAPH and bool(headings) and block.start > headings[-1].start

    def _entries(self, block: Block, following: Block | None) -> Iterator[Fact]:
        rows = range(block.start, block.end)
        if len(rows) > 1 and block.text.startswith("|"):
            yield from self._table(rows)
        elif len(rows) > 1 and (self._is_a_log(block) or self._stamp_rows.intersection(rows)):
            for row in rows:
                yield from self._entry(row, read_line(self._document.lines[row].lstrip("> ")), block, None)
        else:
            yield from self._whole_entry(block, following)

    def _is_a_log(self, block: Block) -> bool:
        """Outside the notes, a list's item is one entry however long it is."""
        is_one = block.kind == BlockKind.ITEM and self._document.file.role not in (Role.NOTE, Role.LOG)
        return len(block.text) > _LONG_PARAGRAPH and not is_one

    def _whole_entry(self, block: Block, following: Block | None) -> Iterator[Fact]:
        text = block.text
        if text not in self._document.lines[block.start]:
            text = mask(without_hidden(text))  # joining lines, or decoding a record, can reveal a credential
        for fact in self._entry(block.start, read_text(text), block, following):
            yield fact._replace(end=block.end)

    def _table(self, rows: range) -> Iterator[Fact]:
        """Each row is an entry, and the header is its lead-in."""
        lines = self._document.lines
        header = None
        if _TABLE_RULE.fullmatch(lines[rows[1]]):
            header = lines[rows[0]].strip()
            yield self._fact(rows[0], header, Form.HEADING)
            rows = rows[2:]
        for row in rows:
            fact = self._fact(row, lines[row].strip(), Form.ENTRY)._replace(kind=self._above().kind)
            if header:
                fact = fact._replace(context=(*fact.context, header), subject=(*fact.subject, header))
            if not is_placeholder(fact.text.replace("|", "")):
                yield fact

    def _entry(self, row: int, line: Line, block: Block, following: Block | None) -> Iterator[Fact]:
        is_timed = bool(line.time and line.kind)
        fact = self._fact(row, line.text, Form.ENTRY)
        fact = fact._replace(time=line.time, done=line.done, is_timed_entry=is_timed, block=block)
        fact = self._dated(self._nested(fact, line))
        if _is_part_of_the_text(line, fact):
            fact = fact._replace(text=line.lead + line.text, time="")
        subject = self._subject_of(fact)
        if subject != fact.subject:
            fact = fact._replace(subject=subject)
        if row in self._stamp_rows or fact.is_restatement:
            fact = fact._replace(form=Form.DETAILS)
        has_children = following is not None and following.depth > block.depth
        if line.done is None and self._is_a_label(line, has_children):
            fact = fact._replace(form=Form.HEADING, kind=kind_under(line.text, self._sections) or fact.kind)
        if block.kind == BlockKind.ITEM and row == block.start:
            self._items_above.append(fact)
        is_empty = is_placeholder(fact.text) and not (fact.is_timed_entry and fact.text)
        says_none = fact.kind is not Kind.EVENT and not fact.is_timed_entry and says_there_is_none(fact.text)
        if not is_empty and not says_none:
            yield fact

    def _is_a_label(self, line: Line, has_children: bool) -> bool:
        """Whether a line such as "**Lessons:**" or "Next steps:" only gives the kind of what may follow."""
        if not line.text:
            return has_children
        if not _ENDS_IN_COLON.search(line.text) or kind_under(line.text, self._sections) is None:
            return False
        return has_children or names_only_a_kind(line.text, self._sections)

    def _nested(self, fact: Fact, line: Line) -> Fact:
        """Give an entry its kind and its place among the items above it. A line's own kind wins."""
        kind = self._above().kind
        parents = []
        for item in self._items_above:
            if item.form is Form.HEADING:
                kind = item.kind
            else:
                parents.append(item)
        is_crossed_off = line.done or line.text.startswith(_CROSSED_OFF) or line.text.endswith(_CROSSED_OFF)
        if line.kind:
            kind = line.kind
        elif line.done is False and kind is not Kind.QUESTION:
            kind = Kind.TODO
        elif parents:
            kind = Kind.EVENT  # a detail of the item above
        if kind is Kind.QUESTION and reports_a_problem(line, fact.context):
            kind = Kind.EVENT
        if is_crossed_off and kind in (Kind.TODO, Kind.QUESTION):
            fact, kind = fact._replace(done=True), Kind.EVENT
        if not parents:
            return fact._replace(kind=kind)
        subject = (*parents[-1].subject, parents[-1].says)
        return fact._replace(kind=kind, depth=len(parents), subject=subject, day=parents[0].day)

    def _subject_of(self, fact: Fact) -> tuple[str, ...]:
        """A command appends under whatever heading is last, so that says nothing about its entries."""
        if fact.depth:
            return fact.subject
        quote = read_archived(fact.text).quote if fact.role is Role.ARCHIVE else fact.retires
        if quote and quote.path and not fact.is_curated:
            return quote.names
        return self._file_subject if fact.is_timed_entry else fact.subject

    def _dated(self, fact: Fact) -> Fact:
        """Take the day from the start of the text, where the file's name gives none."""
        if fact.role is Role.ARCHIVE:
            lead = _ARCHIVE_DATE.match(fact.text)
            if lead:
                line = read_text(fact.text[lead.end() :])
                return fact._replace(day=leading_date(lead[1], self._today), time=line.time, text=line.text)
        elif not self._document.file.day and fact.kind is not Kind.TODO and _starts_with_a_year(fact.text):
            day = leading_date(fact.text, self._today)
            if day and day <= self._today:
                return fact._replace(day=day)
        return fact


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


def _introduces(line: str, following: Block | None) -> bool:
    """Whether a line only introduces the next block, as "**Lessons:**" or "Anna sent three:" does."""
    if following is None or following.depth or len(line) > _LONGEST_LEAD_IN or line[:1] in " \t>|":
        return False
    is_bold = bool(_ALL_BOLD.fullmatch(line.rstrip(":：")))
    ends_in_colon = bool(_ENDS_IN_COLON.search(line))
    if following.kind == BlockKind.ITEM:
        return is_bold or ends_in_colon
    return following.kind == BlockKind.PARAGRAPH and is_bold and ends_in_colon


def _bare(lead_in: str) -> str:
    return lead_in.replace("**", "").rstrip(":： ")


def _starts_with_a_year(text: str) -> bool:
    mentions = find_dates(text[:40])
    return bool(mentions and mentions[0].year)
