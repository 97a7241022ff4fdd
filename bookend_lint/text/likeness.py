"""When two texts have the same words, and when one has the words that were given. Nothing here is a guess."""

import re
import unicodedata

from bookend_lint.text.languages import listed
from bookend_lint.text.words import UNSPACED

_SIGN = r"(?<![\w)\]-])[-−]"
_PUNCTUATION = ".,;:!?'\"`()/\\\\‘’“”„«»…—–。、「」-"
_SYMBOL = rf"[^\w\s{_PUNCTUATION}]"
_TOKEN = rf"(?:{_SIGN})?\d+(?:[.,]\d+)*|[^\W\d]+|{_SYMBOL}"
# A number is one word with its sign and all of its parts: "-18", "4,200", "8:30", "2031-04-09".
_WHOLE_WORD = rf"(?:{_SIGN}(?=\d))?(?:[^\W_{UNSPACED}]|(?<=\d)[.,:/-](?=\d))+|[^\W_]"
FILLER = frozenset(listed("filler"))


def same_words(text: str) -> str:
    """A key that two texts share if they differ only in case, spacing, bold type and punctuation.

    Signs, symbols, brackets and underscores count: "-18" is not "18", and "__init__" is not "init".
    """
    return " ".join(re.findall(_TOKEN, _plain(text))) or " ".join(text.split())


def without_filler(text: str) -> str:
    """The `same_words`, without those such as "the" and "please", which a person may not quote."""
    key = same_words(text)
    return " ".join(word for word in key.split() if word not in FILLER) or key


def has_words(text: str, given: str) -> bool:
    """Whether the text has these whole words in a row. Its symbols need not be given, but any given count."""
    text, given = _plain(text), _plain(given)
    wanted = " ".join(re.findall(_WHOLE_WORD, given))
    if not wanted:
        return bool(given.strip()) and given.strip() in text
    has_symbols = all(symbol in text for symbol in re.findall(_SYMBOL, given))
    return has_symbols and f" {wanted} " in f" {' '.join(re.findall(_WHOLE_WORD, text))} "


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().replace("**", "")
