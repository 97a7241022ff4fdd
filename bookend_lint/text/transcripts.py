"""Telling a pasted conversation from notes about one."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bookend_lint.text.languages import any_of, listed

_MODELS = listed("models")
_BULLET = r"(?P<bullet>[-*+] )?"
_MARKUP = r"[>#*_\s]{0,8}"
_TIME = r"(?:\[?[\d: -]{4,19}\]? )?"
_SPEAKER = rf"(?:(?P<person>{any_of('people')})|{any_of('models')}|ai)"
_TURN = rf"(?i){_BULLET}{_MARKUP}{_TIME}[*_]{{0,2}}{_SPEAKER}[*_]{{0,2}}[:：]"


class Transcript(NamedTuple):
    first_row: int
    turns: int


def is_turn(line: str) -> bool:
    """Whether a line starts as a turn of a chat does, such as "User:" or "**Assistant:**"."""
    return bool(re.match(_TURN, line))


def find_transcript(lines: Sequence[str], folded: str) -> Transcript | None:
    """The conversation in these lines, if there is one. `folded` is the whole text in lower case."""
    if "ai:" not in folded and not any(name in folded for name in _MODELS):
        return None
    matches = enumerate(map(re.compile(_TURN).match, lines))
    turns = {row: match for row, match in matches if match}
    # A list with "User:" and "Assistant:" in it is more often a session's details.
    needed = 5 if any(match["bullet"] for match in turns.values()) else 2
    by_person = sum(bool(match["person"]) for match in turns.values())
    if min(by_person, len(turns) - by_person) < needed:
        return None
    return Transcript(min(turns), len(turns))
