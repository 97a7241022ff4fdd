"""The words that Bookend knows: a file for each language, named for its code. See references/languages.md.

Memory often mixes languages, so all are in use at once. They are JSON because every command reads them, and
no other format is read as quickly.
"""

import json
import os
import re
from functools import cache
from typing import Any
from unicodedata import normalize

from bookend_lint.core import files
from bookend_lint.text.words import is_unspaced


@cache
def all_languages() -> dict[str, dict[str, Any]]:
    """The listings of each language, by its code."""
    codes = [name.removesuffix(".json") for name in sorted(os.listdir(__path__[0])) if name.endswith(".json")]
    return {code: json.loads(files.read(f"{__path__[0]}/{code}.json") or b"") for code in codes}


def listings(name: str) -> list[Any]:
    """One listing, from each language that has it."""
    found = [language[name] for language in all_languages().values() if name in language]
    assert found, name
    return found


def listed(name: str) -> list[str]:
    """The entries of one listing in all languages."""
    return list(dict.fromkeys(entry for listing in listings(name) for entry in listing))


def in_both_forms(name: str) -> list[str]:
    """The same, and each also as some editors save it: with its accents as characters of their own."""
    return list(dict.fromkeys(normalize(form, entry) for entry in listed(name) for form in ("NFC", "NFD")))


def numbered(name: str, start: int = 0) -> dict[str, int]:
    """Each spelling of a month, a weekday or a count, with its number."""
    numbers = {}
    for listing in listings(name):
        for number, spellings in enumerate(listing, start):
            numbers.update(dict.fromkeys(spellings.split(), number))
    return numbers


def meanings(name: str) -> dict[str, str]:
    """Each entry of a table, with the key that it is listed under."""
    keys = {}
    for table in listings(name):
        for key, entries in table.items():
            keys.update(dict.fromkeys(entries, key))
    return keys


def pattern_of(phrases: list[str]) -> str:
    """A pattern for any one of these entries. It prefers the longest."""
    escaped = "|".join(map(re.escape, sorted(phrases, key=len, reverse=True))) or "(?!)"
    return "(?:" + escaped.replace(r"\*", r"\w*").replace("'", "['’]") + ")"


def any_of(name: str) -> str:
    return pattern_of(listed(name))


def any_word(name: str, then: str = "") -> str:
    """A pattern for an entry as whole words, and `then` what must follow. An unspaced one may be anywhere."""
    phrases = listed(name)
    spaced = [phrase for phrase in phrases if not is_unspaced(phrase)]
    return rf"(?:\b{pattern_of(spaced)}\b{then}|{pattern_of(list(filter(is_unspaced, phrases)))})"
