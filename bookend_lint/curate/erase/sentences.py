"""Cutting sentences out of a text."""

import re
from bisect import bisect_left
from collections.abc import Callable

from bookend_lint.facts import ERASED

# Where a sentence may end, it does: erasing too little can be put right, and too much cannot.
_CLOSED = r"[\"')”’*_]"
_AFTER_A_STOP = rf"(?:(?<=[.!?])|(?<=[.!?]{_CLOSED})|(?<=[.!?]{_CLOSED}{_CLOSED}))\s+|(?<=[。！？])\s*"
_NEW_LINE = r"\n(?=[^\W_a-z])"
_BETWEEN_CELLS = r"(?:^| )\|(?: |$)"
_BETWEEN = f"({_BETWEEN_CELLS}|{_AFTER_A_STOP}|{_NEW_LINE})"
_LABEL = r"[^.!?:|\n]{1,80}:\** "  # as in "**Roof** [HIGH]: " and "description: "
_DATES = r"(?: \((?:due|until|noted|every) [^()]*\)){1,3}$"

IsUnwanted = Callable[[str], bool]


def sentences(text: str) -> list[str]:
    return list(filter(None, re.split(_BETWEEN, text)[::2]))


def cut(text: str, is_unwanted: IsUnwanted, *, keep_label: bool = False) -> str:
    """The text with a mark for each unwanted sentence. It is only the mark if nothing else is left.

    A label at its start and dates at its end belong to all of it, and stay if anything does.
    """
    label, dates = re.match(_LABEL, text), re.search(_DATES, text)
    start = label.end() if label and not is_unwanted(label[0]) else 0
    end = dates.start() if dates and not is_unwanted(dates[0]) else len(text)
    if not is_unwanted(text[start:end]):
        start, end = 0, len(text)
    left = _cut_sentences(text[start:end], is_unwanted)
    return left if left == ERASED and not keep_label else text[:start] + left + text[end:]


def _cut_sentences(text: str, is_unwanted: IsUnwanted) -> str:
    parts = re.split(_BETWEEN, text)  # sentences, and at the odd positions what is between them
    starts = range(0, len(parts), 2)
    unwanted = [start for start in starts if is_unwanted(parts[start])]
    for start in unwanted:
        parts[start] = ERASED
    if not unwanted and is_unwanted(text):  # the words run through several
        last = starts[bisect_left(starts, True, key=lambda end: is_unwanted("".join(parts[: end + 1])))]
        back = range(last, -1, -2)
        first = back[bisect_left(back, True, key=lambda start: is_unwanted("".join(parts[start : last + 1])))]
        parts[first : last + 1] = [ERASED]
    return ERASED if set(parts[::2]) <= {ERASED, ""} else "".join(parts)
