"""The only code that starts git."""

import os
import re
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

from bookend_lint.core.errors import CannotJudgeError

# The newest option that we pass is `rev-parse --end-of-options`.
_OLDEST = (2, 30)
_VERSION = re.compile(r"git version (?P<major>\d+)\.(?P<minor>\d+)")
# The user's settings must not change what we parse, start a program or reach for the network.
_SETTINGS = (
    "log.showRoot=true",
    "log.follow=false",
    "log.showSignature=false",
    "log.diffMerges=separate",
    "core.fsmonitor=false",
)
Process = subprocess.Popen[bytes]


class GitError(CannotJudgeError):
    """Git is missing, or could not answer."""


def run(folder: Path, *arguments: str, stdin: bytes = b"", accept: Sequence[int] = (0,)) -> bytes:
    """Run git in a folder and return what it prints. An exit status outside `accept` is a GitError."""
    return finish(start(folder, arguments, environment_for(folder)), stdin, accept)


def require_recent() -> None:
    """Raise GitError, with the cure, if git is missing or older than Bookend needs."""
    said, _ = start(Path(os.sep), ["--version"], dict(os.environ)).communicate()
    match = _VERSION.match(said.decode(errors="replace"))
    if match and (int(match["major"]), int(match["minor"])) < _OLDEST:
        oldest = ".".join(map(str, _OLDEST))
        raise GitError(f"{match[0]} is too old: install {oldest} or later")


def find_top(folder: Path) -> Path | None:
    """The top of the working tree that holds this real path."""
    if os.environ.get("GIT_DIR") and os.environ.get("GIT_WORK_TREE"):
        top = Path(os.path.realpath(os.environ["GIT_WORK_TREE"]))
        if folder.is_relative_to(top) and not (top / ".git").exists():
            return top
    for above in (folder, *folder.parents):
        if (above / ".git").exists():
            return above
    return None


def environment_for(folder: Path) -> dict[str, str]:
    """The environment, without the variables that would tie git to the folder where a hook started."""
    environment = {**os.environ, "GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1", "GIT_FLUSH": "1"}
    for name in ("INDEX_FILE", "DIR", "WORK_TREE", "LITERAL_PATHSPECS", "GLOB_PATHSPECS", "ICASE_PATHSPECS"):
        environment.pop(f"GIT_{name}", None)
    top = find_top(folder)
    if top and not (top / ".git").exists():
        environment.update(GIT_DIR=os.path.abspath(os.environ["GIT_DIR"]), GIT_WORK_TREE=str(top))
    return environment


def start(folder: Path, arguments: Sequence[str], environment: dict[str, str]) -> Process:
    """Start git with all three streams piped. End it with `finish` or `stop`."""
    settings = [word for setting in _SETTINGS for word in ("-c", setting)]
    command, pipe = ["git", *settings, *arguments], subprocess.PIPE
    try:
        return subprocess.Popen(command, cwd=folder, env=environment, stdin=pipe, stdout=pipe, stderr=pipe)
    except FileNotFoundError:
        raise GitError("git is not on PATH: install it") from None
    except OSError as error:
        raise GitError(f"git cannot be started: {error.strerror}") from None


def finish(process: Process, stdin: bytes, accept: Sequence[int]) -> bytes:
    """Wait for git and return what it printed. An exit status outside `accept` is a GitError."""
    output, complaint = process.communicate(stdin)
    if process.returncode not in accept:
        require_recent()
        reason = _reason(complaint.decode(errors="replace")) or f"exit status {process.returncode}"
        raise GitError(f"git failed: {reason}")
    return output


def _reason(complaint: str) -> str:
    """The first line of git's complaint, and the commands that it offers as the cure."""
    first, *rest = complaint.strip().split("\n")
    reason = first.removeprefix("fatal: ")
    cures = [f"`{line.strip()}`" for line in rest if line.lstrip().startswith("git ")]
    if cures:
        return f"{reason}; git suggests {' and '.join(cures)}"
    return reason


def stop(process: Process) -> None:
    with suppress(BrokenPipeError), process:
        process.kill()


def pipes(process: Process) -> tuple[IO[bytes], IO[bytes]]:
    """The standard input and output of a running git."""
    assert process.stdin
    assert process.stdout
    return process.stdin, process.stdout


def send(process: Process, data: bytes) -> None:
    """Give a running git all of its input, before its output is read."""
    requests, _ = pipes(process)
    with suppress(BrokenPipeError), requests:
        requests.write(data)
    process.stdin = None  # or `finish` would flush the closed pipe


def join_fields(fields: Iterable[str]) -> bytes:
    """Input for git, with a NUL after each field."""
    return b"".join(os.fsencode(f"{field}\0") for field in fields)


def split_fields(output: bytes) -> list[str]:
    """The NUL-terminated fields of git's output."""
    return os.fsdecode(output).split("\0")[:-1]


def stream(output: IO[bytes]) -> Iterator[str]:
    """The NUL-separated fields of a pipe, as they arrive."""
    rest = b""
    while chunk := os.read(output.fileno(), 65536):
        *fields, rest = (rest + chunk).split(b"\0")
        yield from map(os.fsdecode, fields)
