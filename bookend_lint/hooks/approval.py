"""The calls of `bookend` that need the user's approval, although the routines are pre-approved.

A host's patterns see only how a command is spelt, and cannot tell one workspace from another. This
narrows what Bookend's own allow rules let through. It is not a sandbox.
"""

import os

from bookend_lint.core.errors import BookendError
from bookend_lint.core.files import can_exist, true_path
from bookend_lint.hooks.shell import PROGRAMS, SHELLS, UNKNOWN, Call, split_commands, without_prefix

_RISKY_FLAGS = {
    "--write-baseline": "accepts every finding, lost text included",
    "--dismiss": "gives up lost text for good",
    "--erase": "removes a fact from every memory file",
    "--personal": "changes what every project is told",
    "--verbatim": "stores what looks like a password",
}
_UNCLEAR = "Bookend cannot tell what the shell will make of this call's arguments"

_LONGEST_PATH = 1_000
_CAN_DROP_TEXT = ("check", "forget", "restore")


def reason_to_ask(command: str, folder: str, root: str) -> str:
    """Why a shell line needs approval when it is run in `folder`; empty if it does not.

    `root` is the real path of the session's own workspace.
    """
    reason = _check_line(command, folder, ".", root)
    return f"{reason}, so it needs the user's approval." if reason else ""


def _check_line(line: str, folder: str, moved_to: str, root: str) -> str:
    """`folder` is where the session is, and `moved_to` where the line has gone from there with `cd`."""
    for command in split_commands(line):
        program, *arguments = without_prefix(command.words)
        reason = ""
        if program in ("cd", "pushd") and arguments:
            moved_to = _joined(moved_to, arguments[-1])
        elif program in SHELLS and arguments:
            reason = _check_line(arguments[-1], folder, moved_to, root)
        elif program in PROGRAMS:
            call = Call(arguments)
            reason = _check_flags(call, line) or _check_folders(call, folder, moved_to, root)
        if reason:
            return reason
    return ""


def _check_flags(call: Call, line: str) -> str:
    if "--help" in call.flags or "-h" in call.flags:
        return ""
    if UNKNOWN in "".join([call.command, *call.flags, *call.folders]):
        return _UNCLEAR
    for flag in call.flags:
        if flag in _RISKY_FLAGS:
            return f"`bookend {call.command} {flag}` {_RISKY_FLAGS[flag]}"
    if call.command == "restore" and "--all" in call.flags:
        return "`bookend restore --all` brings back everything that a file ever lost"
    if call.command == "import":
        return "`bookend import` copies text from elsewhere into the memory"
    # `bookend note "$text"` is ordinary, unless the line itself could have put a flag into the variable.
    if call.is_unclear and (call.command in _CAN_DROP_TEXT or "--verbatim" in line or "-C" in line):
        return _UNCLEAR
    return ""


def _check_folders(call: Call, start: str, moved_to: str, root: str) -> str:
    for named in call.folders or ["."]:
        folder = os.path.join(start, _joined(moved_to, named))
        if UNKNOWN not in folder and can_exist(folder) and _is_in_another_workspace(folder, start, root):
            return f"This call works on another workspace, in {os.path.realpath(folder)}"
    return ""


def _joined(folder: str, named: str) -> str:
    """Where a name leads from a folder. After more moves than a real line makes, that is unknown."""
    path = os.path.join(folder, named if UNKNOWN in named else os.path.expanduser(named))
    return path if len(path) <= _LONGEST_PATH else UNKNOWN


def _is_in_another_workspace(folder: str, start: str, root: str) -> bool:
    if true_path(folder) in (root, true_path(start)):
        return False
    from bookend_lint.workspace import find_root

    try:
        return str(find_root(folder)) != root
    except BookendError:
        return False  # the call itself will fail in the same way
