"""When two texts have the same words, and when one has the words that were given. Nothing here is a guess."""

import re
import unicodedata
from functools import lru_cache

from bookend_lint.text.languages import listed
from bookend_lint.text.words import UNSPACED

_SIGN = r"(?<![\w)\]-])[-−]"
_PUNCTUATION = ".,;:!?'\"`()/\\\\‘’“”„«»…—–。、「」-"
_SYMBOL = rf"!=|[^\w\s{_PUNCTUATION}]"
_TOKEN = rf"(?:{_SIGN})?\d+(?:[.,/]\d+)*|[^\W\d]+|{_SYMBOL}"
FILLER = frozenset(listed("filler"))

# "Two" is not in "network", nor "18" in "-18", "18.5" or "18:30". Chinese has no such edges.
LETTER = rf"[^\W_{UNSPACED}]"
_EDGE = rf"(?!(?<={LETTER}){LETTER})"
_NUMBER_STARTS = rf"(?:(?<!\d[.,:/-])(?<!{_SIGN})|(?!\d))"
_NUMBER_ENDS = r"(?!(?<=\d)[.,:/-]\d)"
_BETWEEN_WORDS = rf"{_NUMBER_ENDS}[\W_]*{_EDGE}{_NUMBER_STARTS}"
_WORD = rf"(?:{_SIGN}(?=\d))?(?:{LETTER}|(?<=\d)[.,:/-](?=\d))+|[^\W_]"
# Nor is "Anne" in "Anne-Marie", "can" in "can't", or "C" in "C++".
_NOT_JOINED_BEFORE = rf"(?<!{LETTER}[-_])"
_NOT_JOINED_AFTER = rf"(?![-_]{LETTER}|['’]t\b|(?<=[^\W\d])[+#])"


def same_words(text: str) -> str:
    """A key that two texts share if they differ only in case, spacing, bold type and punctuation.

    Signs, symbols, brackets and underscores count: "-18" is not "18", and "__init__" is not "init".
    """
    return " ".join(re.findall(_TOKEN, _plain(text))) or " ".join(text.split())


def without_filler(text: str) -> str:
    """The `same_words`, without those such as "the" and "please", which a person may not quote."""
    key = same_words(text)
    return " ".join(word for word in key.split() if word not in FILLER) or key


def as_whole_words(pattern: str) -> str:
    return f"{_NOT_JOINED_BEFORE}{_EDGE}{_NUMBER_STARTS}(?:{pattern}){_NUMBER_ENDS}{_EDGE}{_NOT_JOINED_AFTER}"


def has_words(text: str, given: str) -> bool:
    """Whether the text has these whole words in a row. Its symbols need not be given, but any given count."""
    text, given = _plain(text), _plain(given).strip()
    has_symbols = all(symbol in text for symbol in re.findall(_SYMBOL, given))
    return bool(given) and has_symbols and _pattern_for(given).search(text) is not None


@lru_cache(maxsize=8)
def _pattern_for(given: str) -> re.Pattern[str]:
    words = [re.escape(word) for word in re.findall(_WORD, given)]
    if not words:
        return re.compile(re.escape(given))
    ending = re.escape(given[len(given.rstrip("+#")) :])
    return re.compile(as_whole_words(_BETWEEN_WORDS.join(words) + ending))


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().replace("**", "")
