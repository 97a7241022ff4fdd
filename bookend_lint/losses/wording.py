"""A line as the words that it is recognised by, and a search for lines in many texts."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, pairwise
from typing import Generic, NamedTuple, TypeVar

from bookend_lint.facts import read_line
from bookend_lint.text.words import words

Pair = tuple[str, str]
_Key = TypeVar("_Key")

_MOST = 0.8
_SIGN_NAMES = {
    "-": "minus",
    "−": "minus",
    "+": "plus",
    "<": "under",
    ">": "over",
    "%": "percent",
    "$": "dollar",
    "€": "euro",
    "£": "pound",
    "¥": "yen",
}
_SIGN_BEFORE_NUMBER = r"[-−+<>](?=[\d$€£¥])(?<![\w)\]=-].)"  # not the hyphen of a date, a range or an arrow
_SIGN = rf"{_SIGN_BEFORE_NUMBER}|[%$€£¥]"
_WORD_INSIDE_SENTENCE = r"(?<=[\w,] )[^\W\d_a-z]\w+"


class Wording(NamedTuple):
    """A line without its bullet, box, time and kind, which every entry has.

    `pairs` are its adjacent words, so a line of one word has none. `details` are its numbers, signs and
    names: a line that lacks one of them says something else, however alike the rest is.
    """

    words: tuple[str, ...]
    pairs: frozenset[Pair]
    details: frozenset[str]
    time: str


def tokens(text: str) -> list[str]:
    """Lower-case words, with each sign spelt out as one, so that "-18" is not "18"."""
    return words(re.sub(_SIGN, lambda sign: f" {_SIGN_NAMES[sign[0]]} ", text))


@lru_cache(maxsize=10_000)
def wording(line: str) -> Wording:
    """Cached, since the versions of a file share most of their lines."""
    parts = read_line(line)
    found = tokens(parts.text)
    if len(found) < 2 and parts.time:
        found = tokens(line)
    details = {word for word in found if not word.isalpha()}
    details.update(_SIGN_NAMES[sign] for sign in re.findall(_SIGN, parts.text))
    for word in re.findall(_WORD_INSIDE_SENTENCE, parts.text):
        if word[0].isupper():
            details.update(words(word))
    return Wording(tuple(found), frozenset(pairwise(found)), frozenset(details), parts.time)


class _Text(NamedTuple):
    pairs: frozenset[Pair]  # only those that are wanted
    joined: str


class Haystack(Generic[_Key]):
    """Texts under keys, indexed so that looking for a line in all of them costs about as much as in one.

    Only the `wanted` lines can be looked for. A line is found across line breaks too.
    """

    def __init__(self, texts: Iterable[tuple[_Key, Iterable[str]]], wanted: Iterable[str]) -> None:
        self._holders: dict[Pair, list[tuple[_Key, _Text]]] = defaultdict(list)
        self._with_detail: dict[str, list[tuple[_Key, _Text]]] = defaultdict(list)
        wordings = list(map(wording, wanted))
        wanted_pairs = frozenset(chain.from_iterable(line.pairs for line in wordings))
        details = frozenset(chain.from_iterable(line.details for line in wordings))
        if not wanted_pairs:
            return
        for key, lines in texts:
            found = tokens("\n".join(lines))
            text = _Text(wanted_pairs.intersection(pairwise(found)), _joined(found))
            for pair in text.pairs:
                self._holders[pair].append((key, text))
            for detail in details.intersection(found):
                self._with_detail[detail].append((key, text))

    def with_all_of(self, wanted: str) -> Iterator[_Key]:
        """The keys of the texts that hold a line word for word."""
        line = wording(wanted)
        joined = _joined(line.words)
        for key, text in self._candidates(line, missing_pairs=0):
            if line.pairs <= text.pairs and joined in text.joined:
                yield key

    def with_most_of(self, wanted: str, share: float = _MOST) -> Iterator[_Key]:
        """The keys of the texts that hold this share of a line's pairs, and all of its details."""
        line = wording(wanted)
        needed = share * len(line.pairs)
        for key, text in self._candidates(line, missing_pairs=int(len(line.pairs) - needed)):
            shared = line.pairs & text.pairs
            if len(shared) >= needed and line.details.issubset(chain.from_iterable(shared)):
                yield key

    def _candidates(self, line: Wording, missing_pairs: int) -> Iterator[tuple[_Key, _Text]]:
        # A text that misses only so many pairs has one of any set that is one larger. Take the rarest.
        by_pairs = sorted((self._holders[pair] for pair in line.pairs), key=len)[: missing_pairs + 1]
        # It has each detail too. Among lines of one pattern, only those are rare.
        by_details = ([self._with_detail[detail]] for detail in line.details)
        return chain.from_iterable(min([by_pairs, *by_details], key=lambda lists: sum(map(len, lists))))


def _joined(found: Iterable[str]) -> str:
    return f" {' '.join(found)} "
