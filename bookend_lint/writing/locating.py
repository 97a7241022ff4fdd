"""From the words that name a fact to the fact, and taking it out of force."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from bookend_lint.core.errors import BookendError
from bookend_lint.facts import (
    Fact,
    Moved,
    archive,
    read_entries,
    read_text,
    remove_rows,
    rows_of,
    take,
    with_fresh_stamp,
)
from bookend_lint.history import Source
from bookend_lint.markdown import Document, Role
from bookend_lint.search import Index, consult, require_every_file
from bookend_lint.text.likeness import same_words
from bookend_lint.text.wording import excerpt, first_few
from bookend_lint.text.words import words
from bookend_lint.workspace import Editor, Workspace

_MOST_LISTED = 20
_Item = TypeVar("_Item")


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
        if not matching(words, found, _says):
            require_every_file(index)
        if only_current:
            return index.resolver.current(found)
        return [fact for fact in found if not fact.is_logged or index.resolver.is_current(fact)]

    found = consult(Source.on_disk(workspace), in_force)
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
    for entry in read_entries(document, workspace):
        if (entry.row, entry.text) == (fact.row, fact.text):
            return rows_of(document, entry)
    raise BookendError(f"{fact.path} was saved by someone else just now. Run the command again.")


def _says(fact: Fact) -> str:
    return fact.says


def retire(editor: Editor, fact: Fact, successor: str = "") -> str:
    """Record a fact in the archive and, unless it is in a log, remove it from its file. Returns its text."""
    if fact.is_logged:
        archive(editor, Moved(fact.says), successor)
        return fact.says
    document = editor.open(fact.path)
    rows = rows_of_fact(document, fact, editor.workspace)
    moved = take(document, rows)
    archive(editor, moved, successor)
    rewrite(editor, document, remove_rows(document, [rows]))
    return " ".join([moved.text, *moved.below])


def rewrite(editor: Editor, before: Document, after: Document) -> None:
    """Replace a file of any kind. A change to the state moves its stamp."""
    if after.file.role is Role.STATE and after.data != before.data:
        after = with_fresh_stamp(after, editor.workspace)
    editor.replace(before, after)


def choose(name: str, among: Sequence[_Item], text_of: Callable[[_Item], str], what: str) -> _Item:
    """The item that `name` means. If it means none or several, the error lists them as `what`."""
    found = matching(name, among, text_of)
    if _is_one(found, text_of):
        return found[0]
    fault = f"matches {len(found):,} of them" if found else "matches none"
    cure = "There is none."
    if among:
        cure = "Name one of these:" + as_list([text_of(item) for item in found or among])
    raise BookendError(f'{what}: "{excerpt(name)}" {fault}, so nothing was written. {cure}')


def matching(name: str, among: Sequence[_Item], text_of: Callable[[_Item], str]) -> list[_Item]:
    """The items whose whole text is `name`, or else those that have its words. The last may be cut short."""
    wanted, wanted_with_signs = _spaced(name), same_words(name)
    whole, in_part = [], []
    for item in among:
        text = text_of(item)
        spaced = _spaced(text)
        if spaced == wanted and (wanted or same_words(text) == wanted_with_signs):
            whole.append(item)
        elif _starts_a_word_in(spaced, wanted):
            in_part.append(item)
    found = whole or in_part
    # Signs and symbols need not be typed, but they tell two items apart.
    exact = [item for item in found if same_words(text_of(item)) == wanted_with_signs]
    close = [item for item in found if _starts_a_word_in(same_words(text_of(item)), wanted_with_signs)]
    return exact or close or found


def has_words(text: str, given: str) -> bool:
    """Whether the text has these words in this order. The last may be cut short."""
    return _starts_a_word_in(_spaced(text), _spaced(given))


def _is_one(found: Sequence[_Item], text_of: Callable[[_Item], str]) -> bool:
    """Whether these are one item, or copies of one."""
    return len({same_words(text_of(item)) for item in found}) == 1


def as_list(texts: Sequence[str]) -> str:
    """Texts on lines of their own, for the end of an error."""
    lines = first_few([excerpt(text, 140) for text in dict.fromkeys(texts)], _MOST_LISTED)
    return "".join(f"\n  {line}" for line in lines)


def _starts_a_word_in(text: str, part: str) -> bool:
    return bool(part) and f" {part}" in f" {text}"


def _spaced(text: str) -> str:
    return " ".join(words(text))
