"""Cutting the sentences that hold some words out of a text."""

import re

from bookend_lint.facts import ERASED
from bookend_lint.text.likeness import has_words

# Where a sentence may end, it does: erasing too little can be put right, and too much cannot.
_BETWEEN_SENTENCES = r"(?:(?<=[.!?])|(?<=[.!?][\"')”’*]))\s+|(?<=[。！？])\s*"
_UNINDENTED_LINE = r"\n(?=\S)"
_LABEL = re.compile(r"[^.!?:\n]{1,80}:\** ")  # as in "**Roof** [HIGH]: " and "description: "


def cut(text: str, words: str, *, by_line: bool = False, keep_label: bool = False) -> str:
    """The text with a mark for each sentence that has the words. It is only the mark if nothing else is left.

    With `by_line`, a line that is not indented starts a sentence. A label stays if anything after it does,
    or if it is asked for.
    """
    label = _LABEL.match(text)
    if label and not has_words(label[0], words) and has_words(text[label.end() :], words):
        rest = _cut_sentences(text[label.end() :], words, by_line)
        return label[0] + rest if keep_label or rest != ERASED else ERASED
    return _cut_sentences(text, words, by_line)


def _cut_sentences(text: str, words: str, by_line: bool) -> str:
    between = f"{_BETWEEN_SENTENCES}|{_UNINDENTED_LINE}" if by_line else _BETWEEN_SENTENCES
    parts = re.split(f"({between})", text)  # sentences, and at the odd positions what is between them
    holding = [position for position in range(0, len(parts), 2) if has_words(parts[position], words)]
    for position in holding:
        parts[position] = ERASED
    if has_words("".join(parts), words) and not holding:
        first, last = _span_of(parts, words)
        parts[first : last + 1] = [ERASED]
    return ERASED if all(part == ERASED or not part.strip() for part in parts) else "".join(parts)


def _span_of(parts: list[str], words: str) -> tuple[int, int]:
    """The first and the last of the sentences through which the words run."""
    last = next(end for end in range(0, len(parts), 2) if has_words("".join(parts[: end + 1]), words))
    first = next(start for start in range(last, -1, -2) if has_words("".join(parts[start : last + 1]), words))
    return first, last
