"""Finding the text that is most like a new one. The answer is a guess, so it never changes a file."""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import sqrt

from bookend_lint.text.dates import find_dates
from bookend_lint.text.keywords import keywords, stem
from bookend_lint.text.languages import listed
from bookend_lint.text.likeness import NEGATIONS, NUMBER_WORDS
from bookend_lint.text.words import blanked, word_set, words

_TWIN = 0.7  # two of three words are not enough: "pay invoice 41" is not "pay invoice 42"
_RESTATED = 0.75  # the share of a text's words that the other must have
_WEAK_WORDS = word_set(
    "always also just very really use uses used using need needs due please all every each"
)
# With one of these, the order of the words is the meaning: "tea over coffee".
_ORDERING = frozenset(listed("ordering"))
_CAPITALISED = re.compile(r"(?<=[^.!?:] )[^\W\da-z_]\w*")


def closest(text: str, among: Sequence[str]) -> int | None:
    """Return the position of the text's nearest twin, if one is near. Dates are ignored."""
    own = set(_stems(_without_dates(text)))
    best, best_score = None, 0.0
    for position, other in enumerate(among):
        theirs = set(_stems(_without_dates(other)))
        if not own or not theirs:
            continue
        score = len(own & theirs) / sqrt(len(own) * len(theirs))
        if score >= _TWIN and score > best_score:
            best, best_score = position, score
    return best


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
    stems = [stem(word) for word in keywords(text) if word not in _WEAK_WORDS and word not in NEGATIONS]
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
        if word in NUMBER_WORDS or not word.isalpha():
            particulars.add(stem(word))
    return particulars


def _contradicts(text: str, other: str) -> bool:
    """Whether two texts with much the same words say different things."""
    if NEGATIONS.isdisjoint(words(text)) != NEGATIONS.isdisjoint(words(other)):
        return True
    own, theirs = _stems(text), _stems(other)
    shared = set(own).intersection(theirs)
    same_order = [word for word in own if word in shared] == [word for word in theirs if word in shared]
    if not same_order:
        return bool(_ORDERING.intersection(words(text), words(other)))
    # One sentence with a word swapped, as in "indent with tabs" and "indent with spaces"
    return any(shared.isdisjoint(pair) for pair in zip(own, theirs, strict=False))
