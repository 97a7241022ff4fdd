"""Erasing from the kept versions and turns, where a fact may stand in other words."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.core.payload import Payload
from bookend_lint.core.store import TURNS, VERSIONS, Store
from bookend_lint.curate.erase.sentences import IsUnwanted, cut, sentences
from bookend_lint.facts import ERASED, read_line, read_link
from bookend_lint.losses import missing_rows
from bookend_lint.text.encoding import decode_lines
from bookend_lint.text.keywords import keyword_stems
from bookend_lint.text.likeness import has_words
from bookend_lint.turns import Standing, Turn, Turns
from bookend_lint.workspace import KeptVersion, Versions, Workspace, migrate, old_files


class Erasure(NamedTuple):
    """The given `words`, and the `sentences` that had them. The tests get a line with its credentials masked.

    A line that `was_erased` is one of those that the files had. One that `is_unwanted` may be another.
    """

    words: str
    sentences: Sequence[str]
    was_erased: IsUnwanted
    is_unwanted: IsUnwanted

    def is_in(self, text: str) -> bool:
        return has_words(text, self.words)

    def left_of(self, line: str) -> str:
        """The other sentences of a line that no file had any more, since this may be their only copy."""
        text = read_line(line).text
        if self.was_erased(line) or not self.is_in(text):
            return ""
        left = cut(read_link(text).says, self.is_in)
        return line[: line.find(text)] + left if ERASED in left and left != ERASED else ""


def erase_versions(workspace: Workspace, store: Store, erasure: Erasure) -> tuple[bool, set[str]]:
    """Returns whether no copy is left, and the lines that went only because they were edited into one."""
    versions = Versions(store)
    with suppress(BookendError, OSError):
        migrate(workspace, versions)
    intact: set[str] = set()
    unwanted: set[str] = set()
    for path in versions.paths():
        every = versions.of(path, with_pruned=True)
        intact.update(version.name for version in every)
        lines = _with_earlier_wordings(every, erasure)
        unwanted.update(lines)
        with suppress(BookendError, OSError):  # the look below finds what is left
            versions.cut(path, lines.__contains__, erasure.left_of)

    def holds_it(name: str) -> bool:
        lines = [line for copy in store.copies(name) for line in decode_lines(copy)[1:]]
        return any(line in unwanted if name in intact else erasure.is_in(line) for line in lines)

    for damaged in filter(holds_it, set(store.names_in(VERSIONS)) - intact):
        store.remove(damaged)
    is_clean = not old_files(store) and not any(map(holds_it, store.names_in(VERSIONS)))
    return is_clean, {line for line in unwanted if not erasure.is_unwanted(line) and not erasure.is_in(line)}


def _with_earlier_wordings(versions: Sequence[KeptVersion], erasure: Erasure) -> set[str]:
    """A file's unwanted lines, and each line that an edit turned into one of them."""
    texts = [version.lines for version in versions]
    unwanted = set(filter(erasure.is_unwanted, {line for lines in texts for line in lines}))
    for new, old in pairwise(reversed(texts)):
        added = unwanted.intersection(new).difference(old)
        if added:
            lost_anyway = missing_rows(old, new).lost
            lost = missing_rows(old, [line for line in new if line not in added]).lost
            earlier = {old[row] for row in lost if row not in lost_anyway or erasure.is_in(old[row])}
            unwanted |= earlier.difference(texts[-1])
    return unwanted


def erase_turns(workspace: Workspace, store: Store, erasure: Erasure) -> bool:
    """A sentence goes if it has the words in any order and form. Returns whether no copy is left.

    A fact is seldom saved as it was said. So of a turn that has been saved, and is nothing's only copy,
    a sentence also goes that has half the words of an erased one.
    """
    given, erased = keyword_stems(erasure.words), list(map(keyword_stems, erasure.sentences))

    def has_the_words(text: str) -> bool:
        return erasure.is_in(text) or (bool(given) and given <= keyword_stems(text))

    def is_alike(text: str) -> bool:
        return has_the_words(text) or any(
            len(one & keyword_stems(text)) >= max(2, len(one) / 2) for one in erased
        )

    def without_it(turn: Turn, text: str) -> str:
        is_unwanted = has_the_words if turn.standing is Standing.UNSAVED else is_alike
        # The words of a long text are not one fact's just because all of them occur in it.
        if erasure.is_in(text) or any(map(is_unwanted, sentences(text))):
            return cut(text, is_unwanted)
        return text

    with suppress(BookendError, OSError):
        Turns(store, workspace.clock.now.timestamp()).rewrite(without_it)
    left = [Payload.parse(copy) or Payload() for name in store.names_in(TURNS) for copy in store.copies(name)]
    return not any(erasure.is_in(turn.text(key)) for turn in left for key in ("prompt", "reply"))
