"""The lines that a plain git hook runs, as a marked block that can sit inside the user's own script."""

import posixpath
import re
import shlex
from collections.abc import Sequence

from bookend_lint.core.errors import BookendError
from bookend_lint.core.roots import CONFIG
from bookend_lint.markdown.document import Document, Edit
from bookend_lint.setup.programs import PROBE, shell_loop

SHEBANG = "#!/bin/sh"
_MARKER = "# bookend:"
_END = f"{_MARKER}end"
_SHELL_SHEBANG = re.compile(r"#!.*\b(?:ba|da|k|z)?sh\b")

# The block is a subshell, so it leaves no variable behind and ends the script only to refuse a commit.
# It skips a branch that has no workspace. A broken Python fails too, often with status 1, so a failure
# counts only if the same program then passes the probe. Otherwise the next program is tried.
_SCRIPT = """\
(
  [ -e {config} ] || exit 0
  {for_each_program}
    [ -x "$bookend" ] || continue
    "$bookend" {arguments} && exit 0
    status=$?
    "$bookend" {probe} >/dev/null 2>&1 || continue
    {after_failure}
  done
  {without_bookend}
) || exit"""
_STRICT = {
    "after_failure": 'exit "$status"',
    "without_bookend": (
        "echo \"bookend: missing or broken. Install it and run 'bookend init' (if its clone has moved: "
        "'NEW-PLACE/bin/bookend init'), or commit with --no-verify.\" >&2\n  exit 1"
    ),
}
# With --unattended, status 1 means a new credential and nothing else.
_UNATTENDED = {
    "after_failure": '[ "$status" = 1 ] && exit 1 || exit 0',
    "without_bookend": 'echo "bookend: missing or broken, so this commit was not checked." >&2',
}


def block(subfolder: str, *, unattended: bool) -> list[str]:
    """The block that checks the workspace in this subfolder, markers included."""
    arguments = ["check", "--staged"]
    if unattended:
        arguments.append("--unattended")
    script = _SCRIPT.format(
        config=shlex.quote(posixpath.join(".", subfolder, CONFIG)),
        for_each_program=shell_loop(),
        arguments=shlex.join([*arguments, f"./{subfolder}"]),
        probe=shlex.join(PROBE),
        **(_UNATTENDED if unattended else _STRICT),
    )
    return [_start(subfolder), *script.split("\n"), _END]


def find_block(subfolder: str, lines: Sequence[str]) -> slice | None:
    """The rows of this workspace's block in a script, if it has one."""
    if _start(subfolder) not in lines:
        return None
    start = lines.index(_start(subfolder))
    for row in range(start + 1, len(lines)):
        if lines[row] == _END:
            return slice(start, row + 1)
        if lines[row].startswith(_MARKER):
            break
    raise BookendError(f"Bookend's block has lost its last line, `{_END}`. Put that back.")


def set_block(subfolder: str, lines: Sequence[str], script: Document) -> Document:
    """Replace our block in a script. A new one goes first, since the script may end in `exit` or `exec`."""
    rows = find_block(subfolder, script.lines)
    if rows:
        return script.edited([Edit(rows.start, rows.stop, lines)])
    has_shebang = script.text.startswith("#!")
    if "\0" in script.text or (has_shebang and not _SHELL_SHEBANG.match(script.text)):
        raise BookendError(f"it is not a shell script. Make it run `{check_command(subfolder)}`.")
    row = 1 if has_shebang else 0
    return script.edited([Edit(row, row, lines)])


def check_command(subfolder: str) -> str:
    """What a hook of the user's own should run."""
    words = ["bookend", "check", "--staged"]
    if subfolder:
        words.append(subfolder)
    return shlex.join(words)


def _start(subfolder: str) -> str:
    return f"{_MARKER}start {subfolder}".rstrip()
