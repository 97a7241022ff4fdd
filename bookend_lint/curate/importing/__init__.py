"""Importing another memory: what is new here is added, and nothing that is here is changed."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.curate.importing.reading import Piece, open_source, read_pieces
from bookend_lint.curate.importing.writing import BETWEEN_HEADINGS, Writer
from bookend_lint.facts import Fact, Form, read_facts, read_text, without_noted
from bookend_lint.history import Source
from bookend_lint.losses import erased_mark
from bookend_lint.markdown import Role
from bookend_lint.text.likeness import same_words
from bookend_lint.text.wording import count
from bookend_lint.workspace import Editor, Workspace, read_baseline
from bookend_lint.writing import write


class Added(NamedTuple):
    path: str
    entries: int


class Imported(NamedTuple):
    """`known` counts the entries that were left out, since this workspace has them or has erased them."""

    source: str
    preset: str
    dry_run: bool
    added: Sequence[Added]
    known: int
    remarks: Sequence[str] = ()

    def lines(self) -> Iterator[str]:
        verb = "would add" if self.dry_run else "added"
        for path, entries in self.added:
            yield f"{path}: {verb} {_entries(entries)}"
        total = sum(added.entries for added in self.added)
        left_out = f", and left out {self.known:,} known here already" if self.known else ""
        yield f"From {self.source} (preset {self.preset}): {verb} {_entries(total)}{left_out}."
        yield from self.remarks


def import_memory(workspace: Workspace, start: Path, folder: str, *, dry_run: bool = False) -> Imported:
    """Add the entries of the memory in `folder`, which is relative to `start`. It can be run again."""
    if workspace.config.preset.adopted:
        raise BookendError(
            f"{workspace.root} has another tool's layout, which has no place for imported entries. "
            "Make a workspace with `bookend init DIR`, and import there."
        )
    place = start / os.path.expanduser(folder)
    source = open_source(place)
    pieces = [] if source.root == workspace.root else read_pieces(source, place)
    if not pieces:
        raise BookendError(f"{folder} holds no other memory. Give the folder with its MEMORY.md or notes.")

    def change(editor: Editor) -> Imported:
        new = _without_known(editor.workspace, pieces)
        written = Writer(editor, source.config.preset.name).write(new)
        added = [Added(path, entries) for path, entries in sorted(written.items())]
        return Imported(str(source.root), source.config.preset.name, dry_run, added, len(pieces) - len(new))

    if dry_run:
        return workspace.edit(change, dry_run=True)
    imported, advice = write(workspace, change)
    return imported._replace(remarks=advice.remarks)


class _Known:
    """What the workspace says. The same words on another day, or few under another heading, are news."""

    def __init__(self) -> None:
        self._places: dict[str, list[Fact]] = defaultdict(list)

    def add(self, fact: Fact) -> None:
        self._places[_key(fact)].append(fact)

    def has(self, fact: Fact) -> bool:
        return any(_is_the_same(fact, other) for other in self._places.get(_key(fact), ()))


def _without_known(workspace: Workspace, pieces: Sequence[Piece]) -> list[Piece]:
    known = _Known()
    source = Source.on_disk(workspace)
    for file in source.files.values():
        if file.holds_facts:
            for fact in read_facts(source.read_uncached(file.path), workspace):
                if fact.form in (Form.ENTRY, Form.CODE):
                    known.add(fact)
    erased = read_baseline(workspace).dismissed

    new = []
    for piece in pieces:
        nested = tuple(fact for fact in piece.fact.nested if erased_mark(fact.text) not in erased)
        is_known = known.has(piece.fact) and all(map(known.has, nested))
        if not is_known and erased_mark(piece.fact.text) not in erased:
            new.append(piece._replace(fact=piece.fact._replace(nested=nested)))
            for fact in (piece.fact, *nested):
                known.add(fact)
    return new


def _key(fact: Fact) -> str:
    return same_words(read_text(without_noted(fact.says)).text) or fact.text


def _is_the_same(new: Fact, old: Fact) -> bool:
    if new.role is Role.ARCHIVE:
        return old.role is Role.ARCHIVE
    if old.role is Role.ARCHIVE:
        return True  # it was forgotten here
    if new.is_logged and old.is_logged and (new.day, new.time) != (old.day, old.time):
        return False
    if not (new.needs_its_heading and new.context):
        return True
    if old.says != without_noted(old.says):
        return True  # an earlier import put it into MEMORY.md, under a heading of ours
    return bool(old.context) and _last_heading(old) == _last_heading(new)


def _last_heading(fact: Fact) -> str:
    return same_words(fact.context[-1].rpartition(BETWEEN_HEADINGS)[-1])


def _entries(number: int) -> str:
    return count(number, "entry", "entries")
