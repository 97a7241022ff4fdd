"""Recognising UTF-8 that was decoded with a code page. ftfy is slow to import, so it is asked last."""

import re
from functools import cache

from bookend_lint.text.credentials import mask

# Windows reads the five bytes that cp1252 lacks as Latin-1 does.
_CODE_PAGES = (("cp1252", "latin-1"), ("cp1251",), ("cp1250",), ("cp437",), ("mac-roman",))
_RUN_OF_CODE_PAGE_CHARACTERS = "[\x80-\u25ff][\x80-\u25ff]+"
_LONGEST = 20_000  # characters of one line; no entry that a command writes is longer


def could_be_garbled(text: str) -> bool:
    """Tell whether any characters would be a UTF-8 sequence in one of the code pages."""
    if text.isascii():
        return False
    runs = set(re.findall(_RUN_OF_CODE_PAGE_CHARACTERS, text))
    return any(_utf8_sequence().search(run) for run in runs)


def find_garbled(line: str) -> str | None:
    """Return what a garbled line said, from the first garbled word on. None if it is not garbled."""
    if not could_be_garbled(line):
        return None
    import ftfy

    words = mask(line[:_LONGEST]).split(" ")  # masked first, since a label may be cut off below
    meant = ftfy.fix_encoding(" ".join(words)).split(" ")
    for position, (word, fixed) in enumerate(zip(words, meant, strict=False)):
        if word != fixed:
            return " ".join(meant[position:])
    return None


@cache
def _utf8_sequence() -> re.Pattern[str]:
    patterns = []
    for codecs in _CODE_PAGES:
        first_of_two = _characters(range(0xC2, 0xE0), codecs)
        first_of_more = _characters(range(0xE0, 0xF5), codecs)
        following = _characters(range(0x80, 0xC0), codecs)
        patterns += [first_of_two + following, first_of_more + following + following]
    return re.compile("|".join(patterns))


def _characters(byte_values: range, codecs: tuple[str, ...]) -> str:
    """Return a character class of what these bytes are in any of the codecs."""
    return "[" + "".join(bytes(byte_values).decode(codec, "ignore") for codec in codecs) + "]"
