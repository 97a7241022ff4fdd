"""Reading another memory into pieces, each with a day and a place to go. Nothing is written there."""

import os
import posixpath
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from bookend_lint import facts
from bookend_lint.core.errors import BookendError
from bookend_lint.core.versions import modified_seconds
from bookend_lint.facts import Fact, Form
from bookend_lint.facts import typed_topics as typed
from bookend_lint.history import Subject, working_tree
from bookend_lint.markdown import Document, Role
from bookend_lint.text.wording import excerpt
from bookend_lint.text.words import name_key
from bookend_lint.workspace import Workspace, find_root, read_settings, workspace_at

_WHY = {Form.ENTRY: "a pointer", Form.HEADING: "a heading with no entry", Form.DETAILS: "about the file"}


class Piece(NamedTuple):
    """Where an entry, with those nested in it, or a block of `code` is to go.

    It belongs in the note of its `day`, if it was logged, and otherwise in a `topic` file. One with a
    `section` belongs in that section of MEMORY.md, as long as there is room.
    """

    fact: Fact
    code: Sequence[str]
    day: date
    topic: str
    section: str


class LeftOut(NamedTuple):
    """A line of the source that is not imported."""

    path: str
    line: int
    text: str
    why: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line} ({self.why}): {self.text}"


def open_source(folder: Path) -> Workspace:
    """The workspace that is, or holds, this folder. Unlike `open_workspace`, it leaves no cache there."""
    root = find_root(folder)
    return workspace_at(root, read_settings(root))


def read_pieces(workspace: Workspace, folder: Path) -> tuple[list[Piece], list[LeftOut]]:
    """All that the workspace's files in this folder say. A file that cannot be read raises an error."""
    pieces: list[Piece] = []
    left_out: list[LeftOut] = []
    with working_tree(workspace) as subject:
        for reason in subject.source.unreadable.values():
            raise BookendError(f"in {workspace.root}: {reason}")
        for file in subject.source.files.values():
            if not (workspace.root / file.path).is_relative_to(os.path.realpath(folder)):
                continue
            if not file.holds_facts:
                left_out.append(LeftOut(file.path, 1, "the whole file", "not memory"))
                continue
            document = subject.source.read_uncached(file.path)
            in_file = facts.read_facts(document, workspace)
            its_pieces = list(_pieces_of(subject, document, in_file))
            pieces += its_pieces
            left_out += _not_entries(document, in_file, its_pieces, workspace)
    return pieces, left_out


def _not_entries(
    document: Document, in_file: Sequence[Fact], pieces: Sequence[Piece], workspace: Workspace
) -> Iterator[LeftOut]:
    """What a file says that no piece carries along."""
    rows = {fact.row for piece in pieces for fact in piece.fact.with_nested}
    headings = {heading for piece in pieces for heading in piece.fact.context}
    for fact in in_file:
        name = fact.text.replace("**", "").rstrip(":： ")
        is_carried = fact.row in rows or not headings.isdisjoint([fact.text, name])
        is_label = facts.is_bare_title(fact.text) or facts.names_only_a_kind(name, workspace.config.sections)
        if not (is_carried or is_label):
            why = "front matter" if fact.row < document.body_start else _WHY[fact.form]
            yield LeftOut(fact.path, fact.row + 1, excerpt(fact.text, 200), why)
    for block in filter(document.is_comment, document.blocks):
        text = " ".join(document.lines[block.start : block.end])
        yield LeftOut(document.path, block.start + 1, excerpt(text, 200), "a comment")


def _pieces_of(subject: Subject, document: Document, in_file: list[Fact]) -> Iterator[Piece]:
    workspace, file = subject.workspace, document.file
    lines = facts.masked(document).lines
    written = {} if file.day else facts.line_dates(subject, file.path, use_cache=False)
    saved = _day_saved(workspace, file.path)
    rule, latest = None, workspace.clock.today
    if workspace.config.preset.is_index and file.role is Role.TOPIC:
        topic = typed.read_topic(file.path, in_file)
        if topic.type in (typed.RULES, typed.ABOUT_THE_USER) and topic.entries:
            rule = topic.entries[0]
        if topic.modified:
            with suppress(OverflowError, ValueError):  # the very first or last of all days
                latest = min(latest, workspace.clock.at(workspace.clock.place(topic.modified)).today)
        in_file = [topic.description, *in_file] if topic.description else in_file

    stated = [fact for fact in in_file if fact.form in (Form.ENTRY, Form.CODE)]
    for fact in facts.nest(stated, stands_alone=lambda parent, nested: nested.form is Form.CODE):
        day = fact.day or min(written.get(fact.row, saved), latest)
        code = lines[fact.row : fact.end] if fact.form is Form.CODE else ()
        section = "preferences" if rule and fact.row == rule.row else _section_for(fact, workspace)
        piece = Piece(fact, code, day, _topic_for(fact.path, workspace), section)
        listed = typed.read_index_line(fact)
        if file.role is Role.MEMORY and listed and subject.source.has(listed.path):
            # The link would lead nowhere, so the words after it go with their topic.
            remark = fact._replace(text=listed.remark, context=(), block=facts.NO_BLOCK)
            piece = piece._replace(fact=remark, topic=_topic_for(listed.path, workspace), section="")
        if piece.fact.text:
            yield piece


def _day_saved(workspace: Workspace, path: str) -> date:
    try:
        seconds = modified_seconds(workspace.place(path))
    except FileNotFoundError:  # it is outside a sparse checkout
        return workspace.clock.today
    return workspace.clock.from_timestamp(seconds).date()


def _section_for(fact: Fact, workspace: Workspace) -> str:
    """Where in MEMORY.md an entry belongs. One that leans on a heading of its own has no place there."""
    config = workspace.config
    if fact.path == config.preset.preferences:
        return "preferences"
    if fact.role is not Role.MEMORY or fact.form is Form.CODE or fact.done is not None:
        return ""
    if not all(facts.names_only_a_kind(heading, config.sections) for heading in fact.context):
        return ""
    headings = set(map(name_key, fact.context))
    for section, names in config.sections.of_memory.items():
        if not headings.isdisjoint(map(name_key, names)):
            return section
    return "context"


def _topic_for(path: str, workspace: Workspace) -> str:
    """A topic file's name: the path below the layout's own folder, with hyphens for slashes."""
    stem, _ = posixpath.splitext(path.removeprefix(f"{workspace.layout.topics}/"))
    return stem.replace("/", "-").lstrip(".").lower()
