"""The calls of `bookend` that need the user's approval, although the routines are pre-approved.

A host's patterns see only how a command is spelt, and cannot tell one workspace from another. This
narrows what Bookend's own allow rules let through. It is not a sandbox.
"""

from __future__ import annotations

import os
import re

from bookend_lint.core.files import true_path

_RISKY_FLAGS = {
    "--write-baseline": "accepts every finding, lost text included",
    "--dismiss": "gives up lost text for good",
    "--erase": "removes a fact from every memory file",
    "--personal": "changes what every project is told",
    "--verbatim": "stores what looks like a password",
}
_RESTORE_ALL = "`bookend restore --all` brings back everything that a file ever lost"
_IMPORT = "`bookend import` copies text from elsewhere into the memory"
_UNCLEAR = "Bookend cannot tell what the shell will make of this call's arguments"

_TAKE_A_FOLDER = ("check", "audit")
_TAKE_A_VALUE = ("--format", "--rev", "--range", "--select", "--ignore")  # so the next word is not a folder
_CAN_DROP_TEXT = ("check", "forget", "restore")
_PROGRAMS = ("bookend", "bookend.exe", "bookend_lint")
_SHELLS = ("sh", "bash", "dash", "zsh", "eval")
# What can come before a program's name: a keyword of the shell, or a program that starts another.
_KEYWORD = r"[!{]|if|then|elif|else|while|until|do|time"
_STARTER = r"command|env|exec|nice|nohup|stdbuf|sudo|timeout|xargs|pipx|uvx?|python[\d.]*"
_ASSIGNMENT = r"\w+="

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


def reason_to_ask(command: str, folder: str, root: str) -> str:
    """Why a shell line needs approval when it is run in `folder`; empty if it does not.

    `root` is the real path of the session's own workspace.
    """
    reason = _check_line(command, folder, ".", root)
    if not reason:
        return ""
    return f"{reason}, so it needs the user's approval."


def _check_line(line: str, folder: str, moved_to: str, root: str) -> str:
    """`folder` is where the session is, and `moved_to` where the line has gone from there with `cd`."""
    for words in _split_commands(line):
        program, *arguments = _without_prefix(words)
        reason = ""
        if program in ("cd", "pushd") and arguments:
            moved_to = os.path.join(moved_to, os.path.expanduser(arguments[-1]))
        elif program in _SHELLS and arguments:
            reason = _check_line(arguments[-1], folder, moved_to, root)
        elif program in _PROGRAMS:
            call = _Call(arguments)
            reason = _check_flags(call, line) or _check_folders(call, folder, moved_to, root)
        if reason:
            return reason
    return ""


def _without_prefix(words: list[str]) -> list[str]:
    """The program's bare name and its arguments, without assignments or the likes of `env` before them."""
    names = [os.path.basename(word) for word in words]
    if re.match(_ASSIGNMENT, words[0]) or re.fullmatch(f"{_KEYWORD}|{_STARTER}", names[0]):
        for position, name in enumerate(names):
            if name in (*_PROGRAMS, *_SHELLS, "cd") and not re.match(_ASSIGNMENT, words[position]):
                from_input = [UNKNOWN] if "xargs" in names[:position] else []
                return [name, *words[position + 1 :], *from_input]
    return [names[0], *words[1:]]


class _Call:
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


def _check_flags(call: _Call, line: str) -> str:
    if "--help" in call.flags or "-h" in call.flags:
        return ""
    if UNKNOWN in "".join([call.command, *call.flags, *call.folders]):
        return _UNCLEAR
    for flag in call.flags:
        if flag in _RISKY_FLAGS:
            return f"`bookend {call.command} {flag}` {_RISKY_FLAGS[flag]}"
    if call.command == "restore" and "--all" in call.flags:
        return _RESTORE_ALL
    if call.command == "import":
        return _IMPORT
    # `bookend note "$text"` is ordinary, unless the line itself could have put a flag into the variable.
    if call.is_unclear and (call.command in _CAN_DROP_TEXT or "--verbatim" in line or "-C" in line):
        return _UNCLEAR
    return ""


def _check_folders(call: _Call, start: str, moved_to: str, root: str) -> str:
    for named in call.folders or ["."]:
        folder = os.path.join(start, moved_to, os.path.expanduser(named))
        if UNKNOWN not in folder and _is_in_another_workspace(folder, start, root):
            return f"This call works on another workspace, in {os.path.realpath(folder)}"
    return ""


def _is_in_another_workspace(folder: str, start: str, root: str) -> bool:
    if true_path(folder) in (root, true_path(start)):
        return False
    from bookend_lint.core.errors import BookendError
    from bookend_lint.workspace import find_root

    try:
        return str(find_root(folder)) != root
    except BookendError:
        return False  # the call itself will fail in the same way


def _split_commands(line: str) -> list[list[str]]:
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
        commands += _split_commands(part.removeprefix("$")[1:-1])
        return UNKNOWN
    if re.fullmatch(_VARIABLE, part):
        return UNKNOWN
    return part


def _skip_here_document(line: str, start: int, end_marker: str) -> int:
    """The position after the line that ends a here-document."""
    end = re.compile(rf"^\t*{re.escape(end_marker)}$", re.MULTILINE).search(line, start)
    return end.end() if end else len(line)
