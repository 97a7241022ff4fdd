"""Whether two entries are the same: word for word, or in meaning.

The only other notion of "the same line" is whether one survives an edit, in `losses/matching.py`.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from bookend_lint.text.languages import listed
from bookend_lint.text.words import words

_SIGNED_NUMBER = r"(?:(?<![\w)\]-])[-−])?\d+(?:[.,]\d+)*"
_PUNCTUATION = ".,;:!?'\"`()/\\\\‘’“”„«»…—–。、「」-"
_TOKEN = rf"{_SIGNED_NUMBER}|[^\W\d]+|[^\w\s{_PUNCTUATION}]"
# In meaning, markup does not count, and a symbol such as € or % does.
_MARKUP = frozenset("*[]{}|~·•\ufe0f")

_FILLER = frozenset(listed("filler"))
NEGATIONS = frozenset(listed("negations"))
NUMBER_WORDS = frozenset(listed("numbers"))
# Dropping one of these changes what an entry says.
_DECISIVE = NEGATIONS | NUMBER_WORDS | set(listed("qualifiers"))
NEAR = range(6, 80)  # content words: below, each word matters; above, only an exact repeat is looked for

_Gist = tuple[str, ...]
_Value = TypeVar("_Value")


def same_words(text: str) -> str:
    """A key that two texts share if they differ only in case, spacing, bold type and punctuation.

    Signs, symbols, brackets and underscores count: "-18" is not "18", and "__init__" is not "init".
    """
    return " ".join(_tokens(text)) or " ".join(text.split())


def content_words(text: str) -> list[str]:
    """A text's words, without filler such as "the" and "please"."""
    return [word for word in words(text) if word not in _FILLER]


class SameMeaning(Generic[_Value]):
    """Values filed under texts, to be found by any text that means the same.

    Texts mean the same if their content words are the same and in the same order, give or take one that
    is not a number, name or negation. A lookup costs the same however many texts there are.
    """

    def __init__(self) -> None:
        # By hash: the variants themselves would take eighty times the memory of the text.
        self._whole: dict[int, list[_Value]] = defaultdict(list)
        self._shortened: dict[int, list[_Value]] = defaultdict(list)

    def add(self, text: str, value: _Value) -> None:
        gist = _gist(text)
        if not gist:
            return
        self._whole[hash(gist)].append(value)
        for variant in _one_word_less(text, gist):
            self._shortened[hash(variant)].append(value)

    def find(self, text: str) -> Iterator[_Value]:
        """The values of the texts that mean the same: the closest first, and among those the oldest."""
        if not self._whole:
            return
        gist = _gist(text)
        yield from self._whole.get(hash(gist), ())
        yield from self._shortened.get(hash(gist), ())
        for variant in _one_word_less(text, gist):
            yield from self._whole.get(hash(variant), ())

    def has(self, text: str) -> bool:
        return any(True for _ in self.find(text))


def says_the_same(one: str, other: str) -> bool:
    """Whether two texts mean the same, as `SameMeaning` defines it."""
    return any(repeats([one, other]))


def repeats(texts: Iterable[str]) -> Iterator[tuple[int, int]]:
    """The position of each text that means the same as an earlier one, with that one's position."""
    seen: SameMeaning[int] = SameMeaning()
    for position, text in enumerate(texts):
        first = next(seen.find(text), None)
        if first is not None:
            yield position, first
        seen.add(text, position)


def _tokens(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKC", text).casefold().replace("**", "")
    return re.findall(_TOKEN, plain)


def _gist(text: str) -> _Gist:
    """An entry's content words and symbols, in order: "tea over coffee" is not "coffee over tea"."""
    text = re.sub(r"(?<=\w )A\b", "letterA", text)  # a lone capital is a name, as in "plan A"
    gist: list[str] = []
    for token in _tokens(text.replace("_", " ").replace("&", " and ")):
        if token.isalpha():
            gist += map(_singular, content_words(token))
        elif token not in _MARKUP:
            gist.append(token)
    return tuple(gist)


def _one_word_less(text: str, gist: _Gist) -> Iterator[_Gist]:
    """The gist without each word in turn that could be left out with no change of meaning."""
    if len(gist) not in NEAR:
        return
    names: set[str] = set()
    for not_lower_case in re.findall(r"(?<=\s)[^\sa-z]\S*", text):
        names.update(map(_singular, words(not_lower_case)))
    for position, word in enumerate(gist):
        has_case = word != word.upper()
        if word.isalpha() and word not in _DECISIVE and not (has_case and word in names):
            yield gist[:position] + gist[position + 1 :]


def _singular(word: str) -> str:
    if len(word) > 4 and word not in _DECISIVE:
        return word.removesuffix("s")
    return word
