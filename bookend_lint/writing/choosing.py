"""Finding the one item that a few words mean."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from bookend_lint.core.errors import BookendError
from bookend_lint.text.likeness import same_words
from bookend_lint.text.wording import excerpt
from bookend_lint.text.words import words

_MOST_LISTED = 20
_Item = TypeVar("_Item")


def choose(name: str, among: Sequence[_Item], text_of: Callable[[_Item], str], what: str) -> _Item:
    """The item that `name` means. If it means none or several, the error lists them as `what`."""
    found = matching(name, among, text_of)
    if is_one(found, text_of):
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


def is_one(found: Sequence[_Item], text_of: Callable[[_Item], str]) -> bool:
    """Whether these are one item, or copies of one."""
    return len({same_words(text_of(item)) for item in found}) == 1


def as_list(texts: Sequence[str]) -> str:
    """Texts on lines of their own, for the end of an error."""
    distinct = list(dict.fromkeys(texts))
    lines = [excerpt(text, 140) for text in distinct[:_MOST_LISTED]]
    if len(distinct) > _MOST_LISTED:
        lines.append(f"and {len(distinct) - _MOST_LISTED:,} more")
    return "".join(f"\n  {line}" for line in lines)


def _starts_a_word_in(text: str, part: str) -> bool:
    return bool(part) and f" {part}" in f" {text}"


def _spaced(text: str) -> str:
    return " ".join(words(text))
