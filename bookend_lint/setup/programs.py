"""The `bookend` programs that git can start: where this one is, and whether one still works."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig

from bookend_lint.core.errors import BookendError

# Arguments with which every working Bookend exits with 0 and changes nothing.
PROBE = ("check", "--help")
_PROBE_SECONDS = 30
_ON_PATH = '"$(command -v bookend)"'
_LOOP = re.compile(rf"for bookend in (?P<paths>.*){re.escape(_ON_PATH)}; do")


def own_paths() -> list[str]:
    """The absolute paths that start this Bookend, best first. A cron job has next to no PATH."""
    launcher = os.environ.get("BOOKEND_LAUNCHER")
    if launcher:
        return launcher.split(os.pathsep)
    started_as = os.path.abspath(sys.argv[0])
    if os.path.basename(started_as) == "bookend":
        return [started_as]
    found = shutil.which("bookend", path=sysconfig.get_path("scripts")) or shutil.which("bookend")
    return [os.path.abspath(found)] if found else []


def shell_loop() -> str:
    """The start of a shell loop that sets `$bookend` to each of our own paths, and then to that on PATH."""
    return f"for bookend in {shlex.join(own_paths())} {_ON_PATH}; do"


def finds_one_that_works(script: str) -> bool:
    """Whether a script's `shell_loop` finds a `bookend` that starts. None does once its Python has gone."""
    match = _LOOP.search(script)
    try:
        listed = shlex.split(match["paths"]) if match else []
    except ValueError:
        raise BookendError("Bookend's lines have an unclosed quote; run `bookend init`") from None
    found = filter(None, map(shutil.which, [*listed, "bookend"]))
    return any(output_of(program, *PROBE) is not None for program in found)


def output_of(*command: str) -> str | None:
    """What a quick command prints. None if it fails or cannot start."""
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_PROBE_SECONDS, check=True
        )
    except (OSError, subprocess.SubprocessError):
        return None
    return done.stdout.decode(errors="replace")
