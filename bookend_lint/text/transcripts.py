"""Telling a pasted conversation from notes about one."""

import re
from collections.abc import Sequence

_PERSON = "user|human|you|me|benutzer|utilisateur|usuario|пользователь|用户|ユーザー"
_MODEL = (
    "assistant",
    "assistent",
    "asistente",
    "ассистент",
    "助手",
    "アシスタント",
    "claude",
    "chatgpt",
    "gemini",
)
_TURN = (
    r"(?i)(?P<bullet>[-*+] )?[>#*_\s]{0,8}(?:\[?[\d: -]{4,19}\]? )?[*_]{0,2}"
    rf"(?:(?P<person>{_PERSON})|{'|'.join(_MODEL)}|ai)[*_]{{0,2}}[:：]"
)


def find_transcript(lines: Sequence[str], folded: str) -> tuple[int, int] | None:
    """The first row and the number of turns. `folded` is the whole text in lower case."""
    if "ai:" not in folded and not any(name in folded for name in _MODEL):
        return None
    turn = re.compile(_TURN)
    turns = [(row, match) for row, line in enumerate(lines) if (match := turn.match(line))]
    # A list with "User:" and "Assistant:" in it is more often a session's particulars.
    needed = 5 if any(match["bullet"] for _, match in turns) else 2
    by_person = sum(bool(match["person"]) for _, match in turns)
    return (turns[0][0], len(turns)) if min(by_person, len(turns) - by_person) >= needed else None
