"""Text as words, in any script."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

# Chinese and Japanese put no space between words, so each of their characters counts as one.
UNSPACED = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff"
_WORD = re.compile(r"[^\W_]+")
_WORD_OR_CHARACTER = rf"[^\W_{UNSPACED}]+|[^\W_]"


def words(text: str) -> list[str]:
    """Lower-case words, without punctuation or markup."""
    if text.isascii():
        return _WORD.findall(text.lower())
    return re.findall(_WORD_OR_CHARACTER, unicodedata.normalize("NFKC", text).casefold())


def fold(text: str) -> str:
    """Lower case, with every character in its place: "İ" alone would become two."""
    return text.replace("İ", "I").lower()


def occurrences(parts: Iterable[str], text: str) -> Iterator[int]:
    """The offset after each place where one of the parts stands. It is quicker than a pattern."""
    for part in filter(text.__contains__, parts):
        end = 0
        while (start := text.find(part, end)) >= 0:
            yield (end := start + len(part))


def word_set(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


def name_key(name: str) -> str:
    """What two spellings of a heading share: no case, emoji, numbering, hyphens or remark in brackets."""
    bare = re.sub(r"^\W*\d{1,2}[.)]\s", "", re.split(r"(?<=.)[(\[（{]| [-–—|] ", name, maxsplit=1)[0])
    return "".join(words(bare))


def is_misspelling(word: str, of: str) -> bool:
    """Whether a lower-case word is a slip of the fingers away from another."""
    if word == of or word[:1] != of[:1] or abs(len(word) - len(of)) > 1:
        return False
    if len(word) == len(of) < 8:
        return sorted(word) == sorted(of)  # one other letter makes another word: "lessor", "Evert"
    from difflib import SequenceMatcher

    return sorted(word) == sorted(of) or SequenceMatcher(None, word, of).ratio() >= 0.8
