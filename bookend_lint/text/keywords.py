"""The words of a text that tell what it is about."""

import re

from bookend_lint.text.languages import listed
from bookend_lint.text.words import is_unspaced, words

STOP_WORDS = frozenset(listed("stop_words"))
# These take several characters, each of which may be part of another word, so they go before the split.
_UNSPACED_STOP_WORDS = [word for word in listed("stop_words") if is_unspaced(word) and len(word) > 1]
_ENDINGS = ("s", "ing", "ed", "e", "y", "i")  # taken off in this order
_SHORTEST_STEM, _LONGEST_STEM = 3, 6
SMALL_TALK = frozenset(listed("small_talk"))
_FORMS = {form: forms for forms in map(str.split, listed("irregular_forms")) for form in forms}


def forms_of(word: str) -> list[str]:
    """Return a word's irregular forms, its base form first. Most words have only themselves."""
    return _FORMS.get(word, [word])


def stem(word: str) -> str:
    """Return a rough key that the forms of a word share, in any language that changes a word's end."""
    if not word.isalpha():
        return word
    base, *_ = forms_of(word)
    for ending in _ENDINGS:
        if base.endswith(ending) and len(base) - len(ending) >= _SHORTEST_STEM:
            base = base.removesuffix(ending)
    return re.sub(r"(.)\1$", r"\1", base)[:_LONGEST_STEM]  # "shipped" has one p more than "ship"


def keyword_runs(text: str) -> list[list[str]]:
    """Return the stretches of words between the stop words."""
    for stop_word in _UNSPACED_STOP_WORDS:
        text = text.replace(stop_word, " the ")
    runs: list[list[str]] = [[]]
    for word in words(text):
        if word in STOP_WORDS:
            runs.append([])
        else:
            runs[-1].append(word)
    return [run for run in runs if run]


def keywords(text: str) -> list[str]:
    """Return each word but the stop words once. Chinese and Japanese come as pairs, such as "传 感"."""
    found = []
    for run in keyword_runs(text):
        for position, word in enumerate(run):
            before = run[position - 1] if position else ""
            after = run[position + 1] if position + 1 < len(run) else ""
            if is_unspaced(word) and is_unspaced(after):
                found.append(f"{word} {after}")
            elif not (is_unspaced(word) and is_unspaced(before)):
                found.append(word)
    return list(dict.fromkeys(found))


def keyword_stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, keywords(text)))


def is_small_talk(prompt: str) -> bool:
    """Whether no word of it could name anything, as in "Thanks, that looks good to me"."""
    return all(word in SMALL_TALK or word.isdigit() for word in keywords(prompt))
