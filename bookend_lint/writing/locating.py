"""From the words that name a fact to the fact, and from a fact to its rows."""

from bookend_lint.core.errors import BookendError
from bookend_lint.facts.entries import read_text
from bookend_lint.facts.fact import Fact
from bookend_lint.facts.lists import rows_of
from bookend_lint.facts.reading import read_entries
from bookend_lint.history.source import Source
from bookend_lint.markdown.document import Document
from bookend_lint.markdown.roles import Role
from bookend_lint.search.index import Index, consult_for_write
from bookend_lint.text.likeness import SameMeaning
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace.workspace import Workspace
from bookend_lint.writing.choosing import choose, matching


def find_fact(
    workspace: Workspace, words: str, path: str | None = None, *, only_current: bool = False
) -> Fact:
    """The fact in force that these words mean, in the file at `path` if one is given.

    In force is what is current and, unless `only_current` is asked for, whatever a curated file still
    holds. Of several copies, a curated file's is the one, since retiring it retires those in the notes too.
    """
    words = read_text(words.strip()).text or words  # whoever copies a line may bring its "Decision:" along

    def in_force(index: Index) -> list[Fact]:
        found = [fact for fact in index.with_words(words) if path in (None, fact.path)]
        if only_current:
            return index.resolver.current(found)
        return [fact for fact in found if not fact.is_logged or index.resolver.is_current(fact)]

    found, _ = consult_for_write(Source.on_disk(workspace), in_force, about=words)
    newest_first = [fact for fact in reversed(found) if fact.role is not Role.ARCHIVE]
    candidates = sorted(newest_first, key=lambda fact: (fact.is_logged, fact.role is not Role.MEMORY))
    where = path or "the memory"
    if not matching(words, candidates, _says):
        raise BookendError(
            f'no entry in {where} has "{excerpt(words)}", so nothing was written. '
            "`bookend recall` finds the exact words."
        )
    return choose(words, candidates, _says, f"entries in {where}")


def rows_of_fact(document: Document, fact: Fact, workspace: Workspace) -> range:
    """The rows of a fact, with all that is nested in it. Refuses a file that has changed since."""
    entries = read_entries(document, workspace)
    if not any(entry.row == fact.row and entry.text == fact.text for entry in entries):
        raise BookendError(f"{fact.path} was saved by someone else just now. Run the command again.")
    return own_and_nested_rows(document, fact)


def own_and_nested_rows(document: Document, fact: Fact) -> range:
    """A table's row, or a line of a long paragraph, has nothing nested in it."""
    for block in document.blocks:
        if (block.start, block.end) == (fact.row, fact.end):
            return rows_of(document, block)
    return range(fact.row, fact.end)


def _says(fact: Fact) -> str:
    return fact.says


def copies_outside_notes(workspace: Workspace, text: str) -> list[Fact]:
    """The entries of MEMORY.md, the state and the topic files that mean the same as this text."""
    source = Source.on_disk(workspace)
    wanted: SameMeaning[None] = SameMeaning()
    wanted.add(text, None)
    copies = []
    for file in source.other_than_notes():
        if file.role in (Role.MEMORY, Role.STATE, Role.TOPIC) and not file.day:
            entries = read_entries(source.read_uncached(file.path), workspace)
            copies += [fact for fact in entries if wanted.has(fact.says)]
    return copies
