"""Finding the text that is most like a new one. The answer is a guess, so it never changes a file."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from math import sqrt
from typing import TypeVar

from bookend_lint.text.dates import find_dates
from bookend_lint.text.keywords import STOP_WORDS, keywords, stem
from bookend_lint.text.languages import listed, numbered
from bookend_lint.text.words import blanked, word_set, words

_NEGATIONS = frozenset(listed("negations"))
_NUMBER_WORDS = numbered("counts").keys() - STOP_WORDS
_TWIN = 0.7  # two of three words are not enough: "pay invoice 41" is not "pay invoice 42"
_RESTATED = 0.75  # the share of a text's words that the other must have
_WEAK_WORDS = word_set(
    "always also just very really use uses used using need needs due please all every each"
)
# With one of these, the order of the words is the meaning: "tea over coffee".
_ORDERING = frozenset(listed("ordering"))
_Item = TypeVar("_Item")
_CAPITALISED = re.compile(r"(?<=[^.!?:] )[^\W\da-z_]\w*")


def closest(text: str, among: Sequence[_Item], text_of: Callable[[_Item], str]) -> _Item | None:
    """Return the text's nearest twin, if one is near."""
    for item in nearest_first(text, among, text_of)[:1]:
        if _nearness(text, text_of(item)) >= _TWIN:
            return item
    return None


def nearest_first(text: str, among: Sequence[_Item], text_of: Callable[[_Item], str]) -> list[_Item]:
    return sorted(among, key=lambda item: _nearness(text, text_of(item)), reverse=True)


def _nearness(one: str, other: str) -> float:
    """The cosine of two texts' stems. Dates are ignored."""
    own, theirs = (set(_stems(_without_dates(text))) for text in (one, other))
    return len(own & theirs) / sqrt(len(own) * len(theirs) or 1)


def restated(text: str, among: Sequence[str]) -> int | None:
    """Return the position of the first that says what the text says, perhaps in other words or with more.

    One with a different number, name or negation does not.
    """
    own = _stems(text)
    for position, other in enumerate(among):
        theirs = _stems(other)
        shared = set(own).intersection(theirs)
        if len(shared) < 2 or len(shared) < _RESTATED * len(own):
            continue
        if shared.issuperset(_particulars(text)) and not _contradicts(text, other):
            return position
    return None


@lru_cache(maxsize=8192)  # many texts are compared with the same few
def _stems(text: str) -> tuple[str, ...]:
    stems = [stem(word) for word in keywords(text) if word not in _WEAK_WORDS and word not in _NEGATIONS]
    return tuple(dict.fromkeys(stems))


def _without_dates(text: str) -> str:
    for mention in find_dates(text):
        text = blanked(text, mention.start, mention.end)
    return text


def _particulars(text: str) -> set[str]:
    """The stems of a text's numbers and names."""
    capitalised = [word for word in _CAPITALISED.findall(text) if word != word.lower()]
    particulars = set(_stems(" ".join(capitalised)))
    for word in words(text):
        if word in _NUMBER_WORDS or not word.isalpha():
            particulars.add(stem(word))
    return particulars


def _contradicts(text: str, other: str) -> bool:
    """Whether two texts with much the same words say different things."""
    if _NEGATIONS.isdisjoint(words(text)) != _NEGATIONS.isdisjoint(words(other)):
        return True
    own, theirs = _stems(text), _stems(other)
    shared = set(own).intersection(theirs)
    same_order = [word for word in own if word in shared] == [word for word in theirs if word in shared]
    if not same_order:
        return bool(_ORDERING.intersection(words(text), words(other)))
    # One sentence with a word swapped, as in "indent with tabs" and "indent with spaces"
    return any(shared.isdisjoint(pair) for pair in zip(own, theirs, strict=False))
