"""What a shell will make of a line: its commands, and the arguments that `bookend` gets."""

from __future__ import annotations

import os
import re
from itertools import dropwhile

_TAKE_A_FOLDER = ("check", "audit")
_TAKE_A_VALUE = ("--format", "--rev", "--range", "--select", "--ignore")  # so the next word is not a folder
PROGRAMS = ("bookend", "bookend.exe", "bookend_lint")
SHELLS = ("sh", "bash", "dash", "zsh", "eval")
# What can come before a program's name: a keyword of the shell, or a program that starts another.
_LEADING = (
    *("!", "{", "if", "then", "elif", "else", "while", "until", "do", "time"),
    *("command", "env", "exec", "nice", "nohup", "stdbuf", "sudo", "timeout", "xargs", "pipx", "uv", "uvx"),
)

# What stands in a word for a part that only the shell can work out, such as a variable.
UNKNOWN = "\0"

_SYNTAX = set("'\"\\$`*?[{#;&|()<>\n")  # without any of it, a line is one command and its words
_IN_PARENTHESES = r"\$\((?:[^()]|\([^()]*\))*\)"
_SUBSTITUTION = rf"{_IN_PARENTHESES}|`[^`]*`"
_VARIABLE = r"\$\{[^}]{0,500}\}|\$[\w@*]+"
_ESCAPED = r"\\."
_SINGLE_QUOTED = r"'[^']*'"
_DOLLAR_QUOTED = r"\$'(?:\\.|[^'\\])*'"
_DOUBLE_QUOTED = rf'\$?"(?:{_IN_PARENTHESES}|\\.|(?!{_IN_PARENTHESES})[^"\\])*"'
_PIECE_IN_QUOTES = rf"(?s){_SUBSTITUTION}|{_VARIABLE}|{_ESCAPED}|[^$`\\]+|."
_PLAIN = r"""[^\s;&|()<>'"\\]"""
_WORD_PART = "|".join(
    (_SUBSTITUTION, _VARIABLE, _ESCAPED, _DOLLAR_QUOTED, _SINGLE_QUOTED, _DOUBLE_QUOTED, _PLAIN)
)
_OPERATOR = r"(?P<here_document><<-?)|(?P<redirection>(?:\d*|&)(?:<<<|>>|[<>])[&|]?)"
_SEPARATOR = r"(?P<separator>\|\||[;&|()\n])"
_TOKEN = rf"(?s)\\\n|#[^\n]*|(?:(?:{_OPERATOR})[ \t]*)?(?P<word>(?:{_WORD_PART})+)|{_SEPARATOR}"


def without_prefix(words: list[str]) -> list[str]:
    """The program's bare name and its arguments, without assignments or the likes of `env` before them."""
    names = [os.path.basename(word) for word in words]
    if _is_assignment(words[0]) or _is_leading(names[0]):
        for position, name in enumerate(names):
            if name in (*PROGRAMS, *SHELLS, "cd") and not _is_assignment(words[position]):
                from_input = [UNKNOWN] if "xargs" in names[:position] else []
                return [name, *words[position + 1 :], *from_input]
    return [names[0], *words[1:]]


def from_the_program(words: list[str]) -> list[str]:
    """A command's words, without the assignments, keywords and starters such as `sudo` that lead it."""
    return list(dropwhile(lambda word: _is_assignment(word) or _is_leading(word) or word in SHELLS, words))


def _is_assignment(word: str) -> bool:
    return "=" in word and bool(re.match(r"\w+=", word))


def _is_leading(name: str) -> bool:
    return name in _LEADING or name.rstrip("0123456789.") == "python"


class Call:
    """The arguments of `bookend`, sorted into its command, its flags and the folders that it names."""

    def __init__(self, arguments: list[str]) -> None:
        self.command = ""
        self.flags: list[str] = []
        self.folders: list[str] = []
        self.is_unclear = False  # the shell may yet turn an argument into a flag
        only_text_follows = False
        remaining = iter(arguments)
        for word in remaining:
            if only_text_follows:
                self._add_positional(word)
            elif not word.startswith("-") or word.startswith("- "):
                self._add_positional(word)
                if word.startswith(UNKNOWN):
                    self.is_unclear = True
            elif word == "--":
                only_text_follows = True
            elif word.startswith("-C"):
                self.folders.append(word[2:].removeprefix("=") or next(remaining, "."))
            else:
                self.flags.append(word.partition("=")[0])
                if word in _TAKE_A_VALUE:
                    next(remaining, "")

    def _add_positional(self, word: str) -> None:
        if not self.command:
            self.command = word
        elif self.command in _TAKE_A_FOLDER:
            self.folders.append(word)


class Command:
    """A command's `words`, without quotes, comments, redirections and here-documents."""

    def __init__(self, *words: str) -> None:
        self.words = list(words)
        self.inner: list[Command] = []  # those inside a `$(...)`
        self.expanded: list[str] = []  # what the shell replaces in its words and its input

    def unquote(self, word: str) -> str:
        """A word as its program gets it."""
        if _SYNTAX.isdisjoint(word):
            return word
        text = ""
        for part in re.findall(_WORD_PART, word, re.DOTALL):
            if part.startswith(('"', '$"')):
                text += self.expand_all(part.removeprefix("$")[1:-1])
            elif part.startswith("$'"):
                text += part[2:-1].replace("\\", UNKNOWN)
            elif part.startswith("'"):
                text += part[1:-1]
            elif part in ("*", "?", "[", "{") and word != "{":  # a pattern, and not the start of a group
                text += UNKNOWN
            else:
                text += self._expand(part)
        return text

    def expand_all(self, text: str) -> str:
        """What becomes of the text in double quotes, or of a here-document whose marker has none."""
        return "".join(map(self._expand, re.findall(_PIECE_IN_QUOTES, text)))

    def _expand(self, part: str) -> str:
        if part == "\\\n":
            return ""
        if part.startswith("\\"):
            return part[1:]
        if part in ("$PWD", "${PWD}", "$(pwd)"):
            return "."
        if part in ("$HOME", "${HOME}"):
            return "~"
        if re.fullmatch(_SUBSTITUTION, part):
            self.inner += split_commands(part.removeprefix("$")[1:-1])
        elif not re.fullmatch(_VARIABLE, part):
            return part
        self.expanded.append(part)
        return UNKNOWN


def split_commands(line: str) -> list[Command]:
    """The commands of a line, and those inside them. A quote that is never closed is ignored."""
    if line.split() and _SYNTAX.isdisjoint(line):
        return [Command(*line.split())]
    commands, here_documents = [Command()], []
    tokens = re.compile(_TOKEN)  # only now, since it takes a twentieth of a quiet hook's time
    token = tokens.search(line)
    while token:
        position, command = token.end(), commands[-1]
        if token["here_document"]:
            here_documents.append((command, token["word"]))
        elif token["redirection"]:
            if token["redirection"].startswith("<<<"):
                command.unquote(token["word"])
        elif token["word"]:
            command.words.append(command.unquote(token["word"]))
        elif token["separator"] and command.words:
            commands.append(Command())
            if token["separator"] == "|":
                commands[-1].expanded = command.expanded  # its text is the next one's input
        while token["separator"] == "\n" and here_documents:
            position = _read_here_document(line, position, *here_documents.pop(0))
        token = tokens.search(line, position)
    return [found for command in commands for found in (*command.inner, command) if found.words]


def _read_here_document(line: str, start: int, command: Command, marker: str) -> int:
    """The position after the line that ends a here-document."""
    end_marker = command.unquote(marker)
    end = re.compile(rf"^\t*{re.escape(end_marker)}$", re.MULTILINE).search(line, start)
    position = end.end() if end else len(line)
    if marker == end_marker:
        command.expand_all(line[start:position])
    return position
