"""From the id or the words that name a fact to that fact."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.facts import BETWEEN_NAMES, Fact, Form, read_id, read_line
from bookend_lint.history import Source
from bookend_lint.markdown import Role
from bookend_lint.search import Index, consult, nearest_entries
from bookend_lint.text.likeness import has_words, same_words
from bookend_lint.text.nearness import nearest_first
from bookend_lint.text.wording import excerpt, first_few, series
from bookend_lint.workspace import Workspace

_MOST_LISTED = 20

_TextOf = Callable[[Fact], str]


class Found(NamedTuple):
    """The `copies` of a fact start with the `fact` itself. Its `namesakes` only have the same words."""

    fact: Fact
    copies: list[Fact]
    namesakes: list[Fact]

    def remarks(self) -> list[str]:
        remarks = [
            f"Another entry has the same words, and stays: {listed(other)}" for other in self.namesakes
        ]
        if len(self.copies) > 1:
            places = first_few([copy.place for copy in self.copies[1:]], _MOST_LISTED)
            remarks.insert(0, f"Its copies are retired with it: {series(places)}.")
        return remarks


def _says(fact: Fact) -> str:
    return fact.says


def find_fact(
    workspace: Workspace, name: str, path: str | None = None, *, only_current: bool = False
) -> Found:
    """The fact in force that an id or some words mean, in the file at `path` if one is given.

    In force is what is current and, unless `only_current` is asked for, whatever a curated file still holds.
    """
    name = read_line(name.strip()).text or name  # whoever copies a line may bring its "Decision:" along

    def find(index: Index) -> Found:
        def in_force(facts: Iterable[Fact], only_in: str | None = None) -> list[Fact]:
            entries = [fact for fact in facts if fact.form is Form.ENTRY and fact.role is not Role.ARCHIVE]
            return [
                fact
                for fact in entries
                if (only_in is None or only_in in (fact.path, workspace.layout.classify(fact.path).part_of))
                and (index.resolver.is_current(fact) or not (only_current or fact.is_logged))
            ]

        among = in_force([*index.with_id(read_id(name)), *index.with_words(name)], path)
        if not matching(name, among):
            index.require_every_file()
            among = in_force(nearest_entries(index, name), path)
        fact = choose(name, among, f"entries in {path or 'the memory'}")
        alike = [
            other for other in in_force(index.with_words(fact.says)) if other.key.words == fact.key.words
        ]
        copies = copies_of(fact, alike)
        return Found(fact, copies, distinct([other for other in alike if other not in copies]))

    return consult(Source.on_disk(workspace), find)


def choose(name: str, among: Sequence[Fact], what: str, text_of: _TextOf = _says) -> Fact:
    """The one fact that `name` means. If it means none or several, the error lists them as `what`."""
    found = distinct(matching(name, among, text_of))
    if len(found) == 1:
        return found[0]
    if found:
        raise BookendError(
            f'"{excerpt(name)}" fits {len(found):,} {what}, so nothing was written. '
            f"Give the id of one:{as_list(found)}"
        )
    raise none_fits(name, nearest_first(name, among, text_of), what)


def none_fits(name: str, nearest: Sequence[Fact], what: str) -> BookendError:
    cure = f"The nearest are:{as_list(nearest)}" if nearest else "`bookend recall` finds its id."
    if read_id(name):
        cure = "An id ends when its fact is changed or retired. `bookend recall` gives the present one."
    return BookendError(f'"{excerpt(name)}" fits none of the {what}, so nothing was written. {cure}')


def matching(name: str, among: Sequence[Fact], text_of: _TextOf = _says) -> list[Fact]:
    """The facts with this id, or else those whose whole text it is, or else those that have its words."""
    return (
        [fact for fact in among if fact.id == read_id(name)]
        or [fact for fact in among if same_words(text_of(fact)) == same_words(name)]
        or [fact for fact in among if has_words(text_of(fact), name)]
    )


def distinct(facts: Sequence[Fact]) -> list[Fact]:
    """One copy of each fact: a curated file's, or else the state's, or else the newest note's."""
    curated = {(fact.key, _home(fact)): fact for fact in facts if fact.is_curated}
    keys = {fact.key for fact in curated.values()}
    others = {}
    for fact in sorted(facts, key=lambda fact: not fact.is_logged):
        if fact.key not in keys:
            others[fact.key] = fact
    return [*curated.values(), *others.values()]


def copies_of(fact: Fact, among: Iterable[Fact]) -> list[Fact]:
    """The fact, and the others that are the same fact."""
    key = fact.key
    same = [other for other in among if other != fact and other.key == key and not _rivals(fact, other)]
    return [fact, *same]


def _rivals(one: Fact, other: Fact) -> bool:
    """The same words may mean the opposite under "Patterns That Work" and under "Anti-Patterns"."""
    return one.is_curated and other.is_curated and _home(one) != _home(other)


def _home(fact: Fact) -> tuple[Role, tuple[str, ...]]:
    """A topic file is part of a fact's key. Its path is not asked, since an entry file has its own."""
    return fact.role, fact.context


def listed(fact: Fact) -> str:
    """A fact as a line of a list from which to choose."""
    where = BETWEEN_NAMES.join(fact.subject or (fact.context[-1:] if fact.is_curated else ()))
    about = f" ({excerpt(where)})" if where else ""
    return f"[{fact.id}] {fact.place}{about}: {excerpt(fact.says, 140)}"


def as_list(facts: Sequence[Fact]) -> str:
    """One copy of each fact on a line of its own, for the end of an error."""
    return "".join(f"\n  {line}" for line in first_few(list(map(listed, distinct(facts))), _MOST_LISTED))
