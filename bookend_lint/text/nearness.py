"""Finding the text that is most like another. The answer is a guess, so it only ever suggests."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import sqrt
from typing import TypeVar

from bookend_lint.text.dates import find_dates
from bookend_lint.text.keywords import keyword_stems
from bookend_lint.text.words import blanked

_TWIN = 0.7  # two of three words are not enough: "pay invoice 41" is not "pay invoice 42"
_Item = TypeVar("_Item")


def closest(text: str, among: Sequence[_Item], text_of: Callable[[_Item], str]) -> _Item | None:
    """Return the text's nearest twin, if one is near."""
    twins = [item for item in among if _nearness(text, text_of(item)) >= _TWIN]
    return next(iter(nearest_first(text, twins, text_of)), None)


def nearest_first(text: str, among: Sequence[_Item], text_of: Callable[[_Item], str]) -> list[_Item]:
    return sorted(among, key=lambda item: _nearness(text, text_of(item)), reverse=True)


def _nearness(one: str, other: str) -> float:
    """The cosine of two texts' stems."""
    own, theirs = _stems(one), _stems(other)
    return len(own & theirs) / sqrt(len(own) * len(theirs) or 1)


@lru_cache(maxsize=8192)  # many texts are compared with the same few
def _stems(text: str) -> frozenset[str]:
    """Without dates, in which twins often differ."""
    for mention in find_dates(text):
        text = blanked(text, mention.start, mention.end)
    return keyword_stems(text)
