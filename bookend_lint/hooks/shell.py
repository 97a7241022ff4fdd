"""Splitting a shell line into its commands and their words, without running any of it."""

from __future__ import annotations

import re

# What stands in a word for a part that only the shell can work out, such as a variable.
UNKNOWN = "\0"

_SUBSTITUTION = r"\$\((?:[^()]|\([^()]*\))*\)|`[^`]*`"
_VARIABLE = r"\$\{[^}]*\}|\$[\w@*]+"
_ESCAPED = r"\\."
_SINGLE_QUOTED = r"'[^']*'"
_DOLLAR_QUOTED = r"\$'(?:\\.|[^'\\])*'"
_DOUBLE_QUOTED = r'\$?"(?:\\.|[^"\\])*"'
_PLAIN = r"""[^\s;&|()<>'"\\]"""
_WORD_PART = "|".join(
    (_SUBSTITUTION, _VARIABLE, _ESCAPED, _DOLLAR_QUOTED, _SINGLE_QUOTED, _DOUBLE_QUOTED, _PLAIN)
)
_WORD = f"(?:{_WORD_PART})+"
_TOKEN = re.compile(
    "|".join(
        (
            r"(?P<ignored>\\\n|#[^\n]*)",
            rf"<<-?[ \t]*(?P<here_document>{_WORD})",
            rf"(?P<redirection>(?:\d*|&)(?:<<<|>>|[<>])[&|]?[ \t]*{_WORD})",
            rf"(?P<word>{_WORD})",
            r"(?P<separator>[;&|()\n])",
        )
    ),
    re.DOTALL,
)


def split_commands(line: str) -> list[list[str]]:
    """The words of each command, without quotes, comments, redirections and here-documents.

    The commands inside a `$(...)` are listed too. A quote that is never closed is ignored.
    """
    commands: list[list[str]] = []
    words: list[str] = []
    end_markers = []
    line += "\n"
    token = _TOKEN.search(line)
    while token:
        position = token.end()
        if token["word"]:
            words.append(_unquote(token["word"], commands))
        elif token["here_document"]:
            end_markers.append(_unquote(token["here_document"], commands))
        elif token["separator"] and words:
            commands.append(words)
            words = []
        while token["separator"] == "\n" and end_markers:
            position = _skip_here_document(line, position, end_markers.pop(0))
        token = _TOKEN.search(line, position)
    if words:
        commands.append(words)
    return commands


def _unquote(word: str, commands: list[list[str]]) -> str:
    """A word as its program gets it. The commands that are substituted in it are added to `commands`."""
    text = ""
    for part in re.findall(_WORD_PART, word, re.DOTALL):
        if part.startswith(('"', '$"')):
            inside = part.removeprefix("$")[1:-1]
            for piece in re.findall(rf"{_SUBSTITUTION}|{_VARIABLE}|{_ESCAPED}|[^$`\\]+|.", inside, re.DOTALL):
                text += _expand(piece, commands)
        elif part.startswith("$'"):
            text += part[2:-1].replace("\\", UNKNOWN)
        elif part.startswith("'"):
            text += part[1:-1]
        elif part in ("*", "?", "[", "{") and word != "{":  # a pattern, and not the start of a group
            text += UNKNOWN
        else:
            text += _expand(part, commands)
    return text


def _expand(part: str, commands: list[list[str]]) -> str:
    if part == "\\\n":
        return ""
    if part.startswith("\\"):
        return part[1:]
    if part in ("$PWD", "${PWD}", "$(pwd)"):
        return "."
    if part in ("$HOME", "${HOME}"):
        return "~"
    if re.fullmatch(_SUBSTITUTION, part):
        commands += split_commands(part.removeprefix("$")[1:-1])
        return UNKNOWN
    if re.fullmatch(_VARIABLE, part):
        return UNKNOWN
    return part


def _skip_here_document(line: str, start: int, end_marker: str) -> int:
    """The position after the line that ends a here-document."""
    end = re.compile(rf"^\t*{re.escape(end_marker)}$", re.MULTILINE).search(line, start)
    return end.end() if end else len(line)
