"""Bringing a file that the template wrote up to date, without losing what the user has made of it.

`template/_earlier/` has such files as each release had them. They are rendered with the workspace's
answers, so they are what `init` wrote then, whichever way Bookend was installed.
"""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.markdown import Document, Edit
from bookend_lint.setup.steps import Step, ensure
from bookend_lint.text.encoding import split_lines
from bookend_lint.workspace import text_of


class Editions(NamedTuple):
    """The lines of one file: the `new` ones, and those of each `earlier` edition.

    Edits are merged only once, at the upgrade. Later, a file that looks old was made so by the user.
    """

    new: list[str]
    earlier: list[list[str]]
    merge_edits: bool

    def steps(self, root: Path, path: str, seed: bytes) -> Iterator[Step]:
        """The step, if one is needed, that creates or updates the file."""
        if split_lines(text_of(root, path)) in self.earlier:
            yield from ensure(root, path, seed, self.update, "replaced, as you had not edited it")
        elif self.merge_edits:
            yield from ensure(root, path, seed, self.update, "updated, with your edits kept")
        else:
            yield from ensure(root, path, seed)

    def update(self, document: Document) -> Document:
        """The new edition with the user's edits. Raises BookendError if they are in each other's way."""
        lines = document.lines
        if lines in self.earlier:
            return document.edited(_changes(lines, self.new))
        if not self.merge_edits:
            return document
        old = max([self.new, *self.earlier], key=lambda one: SequenceMatcher(None, one, lines).ratio())
        if old == self.new:
            return document
        users = _changes(old, lines)
        ours = [edit for edit in _changes(old, self.new) if edit not in users]
        # In prose, an added line can follow a passage that was rewritten around it. In code it cannot.
        in_the_way = [edit for edit in users if edit.end > edit.start or not document.path.endswith(".md")]
        if any(one.start < other.end and other.start < one.end for one in ours for other in in_the_way):
            raise BookendError(
                "you edited lines that this release changes too, so it is kept as it is. "
                "For the new text, move it away and run `bookend init` again."
            )
        return document.edited(_changes(lines, old)).edited([*ours, *users])


def _changes(old: Sequence[str], new: Sequence[str]) -> list[Edit]:
    operations = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [
        Edit(start, end, new[new_start:new_end])
        for kind, start, end, new_start, new_end in operations
        if kind != "equal"
    ]
