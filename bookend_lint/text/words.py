"""Text as words, in any script."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

# Chinese and Japanese put no space between words, so each of their characters counts as one.
UNSPACED = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff"
_WORD = re.compile(r"[^\W_]+")
_WORD_OR_CHARACTER = rf"[^\W_{UNSPACED}]+|[^\W_]"
_START_OF_REMARK = r"(?<=.)[(\[（{]| [-–—|] "
_NUMBERING = r"^\W*\d{1,2}[.)]\s"

# The reach is bounded, or a line of opening marks would take quadratic time.
_IN_DOUBLE_QUOTES = r"\"[^\"]{0,500}\"|“[^”]{0,500}”|„[^“”]{0,500}[“”]|«[^»]{0,500}»"
_IN_CJK_QUOTES = r"「[^」]{0,500}」|『[^』]{0,500}』|《[^》]{0,500}》"
_IN_SINGLE_QUOTES = r"(?<!\w)['‘].{0,500}?['’](?!\w)"  # an apostrophe inside a word is not a quote
QUOTATION = f"{_IN_DOUBLE_QUOTES}|{_IN_CJK_QUOTES}|{_IN_SINGLE_QUOTES}"


def words(text: str) -> list[str]:
    """Lower-case words, without punctuation or markup."""
    if text.isascii():
        return _WORD.findall(text.lower())
    return re.findall(_WORD_OR_CHARACTER, unicodedata.normalize("NFKC", text).casefold())


class WordSets:
    """The words of many texts. Asking about all of them costs about as much as asking about one."""

    def __init__(self, texts: Iterable[Iterable[str]]) -> None:
        self._all = list(map(set, texts))
        self._having: dict[str, list[set[str]]] = defaultdict(list)
        for text in self._all:
            for word in text:
                self._having[word].append(text)

    def any_has(self, wanted: Collection[str]) -> bool:
        """Whether one of the texts has all of these words."""
        candidates = min((self._having[word] for word in wanted), key=len, default=self._all)
        return any(text.issuperset(wanted) for text in candidates)


def is_unspaced(text: str) -> bool:
    """Whether it starts in a script that puts no space between words."""
    return "\u3040" <= text[:1] <= "\u9fff" or "\uf900" <= text[:1] <= "\ufaff"


def fold(text: str) -> str:
    """Lower case, with every character in its place: "İ" alone would become two."""
    return text.replace("İ", "I").lower()


def occurrences(parts: Iterable[str], text: str) -> Iterator[int]:
    """The offset after each occurrence of one of the parts. It is quicker than a pattern."""
    for part in parts:
        start = text.find(part)
        while start >= 0:
            end = start + len(part)
            yield end
            start = text.find(part, end)


def search_before(pattern: str, text: str, end: int, reach: int = 40) -> re.Match[str] | None:
    """Search only the last `reach` characters before `end`, so that a long text costs no more."""
    return re.compile(pattern).search(text, max(0, end - reach), end)


def blanked(text: str, start: int, end: int) -> str:
    """The text with spaces in place of one part, so that every other offset stays as it is."""
    return text[:start] + " " * (end - start) + text[end:]


def word_set(listing: str) -> frozenset[str]:
    """The words of a listing that is separated by white space."""
    return frozenset(listing.split())


@lru_cache(maxsize=1024)  # the same few names are looked for in every file
def name_key(name: str) -> str:
    """What two spellings of a heading share: no case, emoji, numbering, hyphens or remark in brackets."""
    without_remark, *_ = re.split(_START_OF_REMARK, name, maxsplit=1)
    return whole_name_key(without_remark)


def whole_name_key(name: str) -> str:
    return "".join(words(re.sub(_NUMBERING, "", name)))


def is_misspelling(word: str, of: str) -> bool:
    """Whether a lower-case word is a typo of another."""
    if word == of or word[:1] != of[:1] or abs(len(word) - len(of)) > 1:
        return False
    if len(word) == len(of) < 8:
        return sorted(word) == sorted(of)  # one other letter makes another word: "lessor", "Evert"
    from difflib import SequenceMatcher

    return sorted(word) == sorted(of) or SequenceMatcher(None, word, of).ratio() >= 0.8
