"""Markers such as "[... rest unchanged ...]", which an assistant writes in place of text that it skips."""

import re
from collections.abc import Iterator

from bookend_lint.text.words import occurrences

_LONGEST = 120
_THE_REST = r"(?:rest|remainder|remaining|existing|previous|earlier|original|other|everything else)"
_LEFT_OUT = r"(?:unchanged|omitted|truncated|preserved|the same|as before|as (?:it was|they were|is)|here)"
_CONTENT = r"(?:content|entries|text|sections?|notes|lines|items|file)"
_OPENING = r"(?:[\[(<]|\.\.\.|…|//)"
_SOME_WORDS = r"(?:[\w.']+ ){0,5}"

_MARKER = "(?i)" + "|".join(
    [
        rf"\W*{_OPENING}\W*{_SOME_WORDS}{_THE_REST} {_SOME_WORDS}(?:{_LEFT_OUT}|{_CONTENT})\b.*",
        rf"\W*(?:the |all )?{_THE_REST} {_SOME_WORDS}{_LEFT_OUT}\W*",
        rf"\W*(?:{_CONTENT} )?(?:unchanged|omitted|truncated|same as before)(?: for brevity)?\W*",
    ]
)
_TASK_OR_LINK = r"^\W*\[[ xX]\] |\]\(|\[\["  # their brackets open no marker

_ELLIPSIS = r"(?:\.\.\.|…)"
_SKIPPED_PHRASES = (
    *("unchanged", "omitted", "preserved", "the same"),
    *("as before", "as it was", "as they were", "as is"),
)
_SKIPPED = f"(?:{'|'.join(_SKIPPED_PHRASES)})"
_IN_EVERY_CERTAIN_MARKER = (*_SKIPPED_PHRASES, "...", "…", "<!--", "for brevity")
_CERTAIN = "(?i)" + "|".join(
    [
        rf"^\W*(?:{_ELLIPSIS}|<!--|\[).*\b{_SKIPPED}\W*$",
        rf"^\W*(?:{_ELLIPSIS}|<!--).*\b{_THE_REST} .*{_CONTENT}(?: here| truncated)?\W*$",
        rf"\b(?:{_CONTENT}|memory|document) (?:\w+ ){{0,2}}{_SKIPPED}\W*$",
        rf"^\W*(?:the )?(?:rest|remainder) (?:is )?{_SKIPPED}\W*$",
        r"for brevity\W*$",
    ]
)


def is_marker(line: str) -> bool:
    """Whether a line only says that other text belongs in its place."""
    if len(line) > _LONGEST or not re.fullmatch(_MARKER, line.replace("_", " ")):
        return False
    return not re.search(_TASK_OR_LINK, line)


def possible_certain_markers(folded: str) -> Iterator[int]:
    """An offset in each line of a lower-cased text that may be a certain marker."""
    for end in occurrences(_IN_EVERY_CERTAIN_MARKER, folded.replace("_", " ")):
        yield end - 1


def is_certain_marker(line: str) -> bool:
    """Whether it is a marker even if nothing is known to be lost. "Other settings unchanged" may be news."""
    return is_marker(line) and bool(re.search(_CERTAIN, line.replace("_", " ")))
