"""Telling what somebody wrote in a note from what its template put there."""

import glob
import re
from collections.abc import Sequence
from datetime import date
from fnmatch import fnmatchcase
from functools import lru_cache
from itertools import zip_longest
from pathlib import PurePosixPath

from bookend_lint.facts.fact import Fact, Form
from bookend_lint.markdown import Document
from bookend_lint.workspace import note_names

# What Obsidian or its Templater plug-in fills in.
_VARIABLE = r"\{\{[^{}\n]*\}\}|<%(?:(?!<%).)*?%>"
_LABEL_WITHOUT_VALUE = r"[:：—–][*_\s]*$"
_BLANK_TO_FILL = r"(?<![\w_])__+(?![\w_])"
_UNFILLED = f"{_LABEL_WITHOUT_VALUE}|{_BLANK_TO_FILL}"
_LONGEST_UNFILLED = 50  # characters
_MOST_WITH_VARIABLES = 200  # lines; each is tried on every line of every note
_QUOTE_MARKS = "> \t"


def without_template(facts: Sequence[Fact], note: Document, template: str) -> list[Fact]:
    """The facts of a note, except for entries that are still as the template left them."""
    kept = []
    for fact, following in zip_longest(facts, facts[1:]):
        has_children = following is not None and following.depth > fact.depth
        lines = note.lines[fact.row : fact.end]
        is_untouched = all(is_from_template(line, template) for line in lines)
        if fact.form not in (Form.ENTRY, Form.CODE) or has_children or not is_untouched:
            kept.append(fact)
    return kept


def new_note(template: str, path: str, day: date) -> list[str]:
    """The lines that a day's note starts with. A template that only Obsidian can fill in gives a title."""

    def fill(variable: re.Match[str]) -> str:
        name, _, pattern = variable[0].strip("{ }").partition(":")
        if name == "title":
            return PurePosixPath(path).stem
        if name == "date" and not note_names.unknown_token(pattern):
            return note_names.name_for(pattern.strip() or note_names.USUAL, day)
        return variable[0]

    text = re.sub(_VARIABLE, fill, template).rstrip()
    if not text or "{{" in text or "<%" in text:
        return [f"# {day}"]
    return text.splitlines()


def is_from_template(line: str, template: str) -> bool:
    """Whether the template has this line, or the line still waits to be filled in, as "Mood:" does."""
    line = line.strip(_QUOTE_MARKS)
    if not line or (len(line) <= _LONGEST_UNFILLED and re.search(_UNFILLED, line)):
        return True
    plain, with_variables = _read_template(template)
    return line in plain or any(fnmatchcase(line, pattern) for pattern in with_variables)


@lru_cache(maxsize=4)
def _read_template(template: str) -> tuple[set[str], list[str]]:
    """Its plain lines, and the others with a * for each variable. With no word, that would fit anything."""
    plain, with_variables = set(), []
    for line in dict.fromkeys(template.splitlines()):
        pieces = re.split(_VARIABLE, line.strip(_QUOTE_MARKS))
        if len(pieces) == 1:
            plain.update(pieces)
        elif re.search(r"[^\W\d_]{2}", "".join(pieces)):
            with_variables.append("*".join(map(glob.escape, pieces)))
    return plain, with_variables[:_MOST_WITH_VARIABLES]
