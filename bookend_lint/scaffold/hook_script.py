"""The lines that a plain git hook runs, as a marked block that can sit inside the user's own script."""

import os
import posixpath
import re
import shlex
import shutil
import sys
import sysconfig
from collections.abc import Sequence

from bookend_lint.core.errors import BookendError
from bookend_lint.workspace.config import CONFIG
from bookend_lint.workspace.document import Document, Edit

SHEBANG = "#!/bin/sh"
_END = "# bookend:end"
_SHELL = re.compile(r"#!.*\b(?:ba|da|k|z)?sh\b")

# Both run in a subshell, so they leave no variable behind and end the script only to refuse a commit.
# A branch that has no workspace is none of their business.
_STRICT = """\
(
  [ -e {config} ] || exit 0
  for bookend in {commands} "$(command -v bookend)"; do
    [ -x "$bookend" ] && exec "$bookend" check --staged {folder}
  done
  echo "bookend: not found. Install it and run 'bookend init', or commit with --no-verify." >&2
  exit 1
) || exit"""
# A broken Python exits with 1 too, so the status alone does not show that a credential was found.
_UNATTENDED = """\
(
  [ -e {config} ] || exit 0
  for bookend in {commands} "$(command -v bookend)"; do
    [ -x "$bookend" ] || continue
    report=$("$bookend" check --staged --unattended {folder} 2>&1) && status=0 || status=$?
    [ -z "$report" ] || printf '%s\\n' "$report" >&2
    case "$status $report" in "1 "*": error secret: "*) exit 1 ;; *) exit 0 ;; esac
  done
  echo "bookend: not found, so this commit was not checked." >&2
) || exit"""


def block(subfolder: str, *, unattended: bool) -> list[str]:
    script = (_UNATTENDED if unattended else _STRICT).format(
        folder=shlex.quote(f"./{subfolder}"),
        config=shlex.quote(posixpath.join(".", subfolder, CONFIG)),
        commands=shlex.join(commands()),
    )
    return [_start(subfolder), *script.split("\n"), _END]


def commands() -> list[str]:
    """The absolute paths that start this Bookend, best first. A cron job has next to no PATH."""
    if launcher := os.environ.get("BOOKEND_LAUNCHER"):
        return launcher.split(os.pathsep)
    started_as = os.path.abspath(sys.argv[0])
    if os.path.basename(started_as) == "bookend":
        return [started_as]
    found = shutil.which("bookend", path=sysconfig.get_path("scripts")) or shutil.which("bookend")
    return [os.path.abspath(found)] if found else []


def find_block(subfolder: str, lines: Sequence[str]) -> slice | None:
    if _start(subfolder) not in lines:
        return None
    start = lines.index(_start(subfolder))
    later = [row for row in range(start + 1, len(lines)) if lines[row].startswith("# bookend:")]
    if not later or lines[later[0]] != _END:
        raise BookendError(f"Bookend's block has lost its last line, `{_END}`. Put that back.")
    return slice(start, later[0] + 1)


def set_block(subfolder: str, lines: Sequence[str], script: Document) -> Document:
    """Ours goes first, since the user's script may end in `exit` or `exec`."""
    if found := find_block(subfolder, script.lines):
        return script.edited([Edit(found.start, found.stop, lines)])
    has_shebang = script.text.startswith("#!")
    if "\0" in script.text or (has_shebang and not _SHELL.match(script.text)):
        raise BookendError(f"it is no shell script. Make it run `{call(subfolder)}`.")
    row = int(has_shebang)
    return script.edited([Edit(row, row, lines)])


def call(subfolder: str) -> str:
    return shlex.join(["bookend", "check", "--staged", *([subfolder] if subfolder else [])])


def _start(subfolder: str) -> str:
    return f"# bookend:start {subfolder}".rstrip()
