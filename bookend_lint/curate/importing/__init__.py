"""Importing another memory: what is new here is added, and nothing that is here is changed."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.core.reply import listing
from bookend_lint.curate.importing.known import sort_out
from bookend_lint.curate.importing.reading import LeftOut, open_source, read_pieces
from bookend_lint.curate.importing.writing import Writer
from bookend_lint.text.wording import count, excerpt, first_few
from bookend_lint.workspace import Editor, Workspace
from bookend_lint.writing import write

_KNOWN = "known"
_SHARED = "All but the notes is for the team to read. Take out what is personal before you commit."
_MOST_KNOWN_NAMED = 20


class Added(NamedTuple):
    path: str
    entries: int


class Imported(NamedTuple):
    """`known` counts the entries that this workspace has, or has retired or erased. `left_out` names all."""

    source: str
    preset: str
    dry_run: bool
    added: Sequence[Added]
    known: int
    left_out: Sequence[LeftOut]
    remarks: Sequence[str] = ()

    def lines(self) -> Iterator[str]:
        verb = "would add" if self.dry_run else "added"
        for path, entries in self.added:
            yield f"{path}: {verb} {_entries(entries)}"
        total = sum(added.entries for added in self.added)
        left_out = f", and left out {self.known:,} known here already" if self.known else ""
        yield f"From {self.source} (preset {self.preset}): {verb} {_entries(total)}{left_out}."
        known = [str(line) for line in self.left_out if line.why == _KNOWN]
        yield from listing("Known here already:", first_few(known, _MOST_KNOWN_NAMED))
        others = [str(line) for line in self.left_out if line.why != _KNOWN]
        yield from listing("Not imported. Keep what matters with `bookend remember`:", others)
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
    pieces, no_entries = ([], []) if source.root == workspace.root else read_pieces(source, place)
    if not pieces:
        raise BookendError(f"{folder} holds no other memory. Give the folder with its MEMORY.md or notes.")
    preset = source.config.preset.name

    def change(editor: Editor) -> Imported:
        new, known = sort_out(editor.workspace, pieces)
        written = Writer(editor, preset).write(new)
        added = [Added(path, entries) for path, entries in sorted(written.items())]
        left_out = no_entries + [LeftOut(one.path, one.row + 1, excerpt(one.text), _KNOWN) for one in known]
        remarks = [_SHARED] if any(map(workspace.layout.is_shared, written)) else []
        return Imported(str(source.root), preset, dry_run, added, len(known), left_out, remarks)

    if dry_run:
        return workspace.edit(change, dry_run=True)
    imported, advice = write(workspace, change)
    return imported._replace(remarks=[*imported.remarks, *advice.remarks])


def _entries(number: int) -> str:
    return count(number, "entry", "entries")
