"""The only code that starts git."""

import os
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

from bookend_lint.core.errors import CannotJudgeError

# The user's settings must not change what we parse, start a program or reach for the network.
_SETTINGS = (
    *("log.showRoot=true", "log.follow=false", "log.showSignature=false", "log.diffMerges=separate"),
    "core.fsmonitor=false",
)


class GitError(CannotJudgeError):
    """Git is missing, or could not answer."""


def run(folder: Path, *arguments: str, stdin: bytes = b"", accept: Sequence[int] = (0,)) -> bytes:
    """Run git in a folder and return what it prints. An exit status outside `accept` is a GitError."""
    return finish(start(folder, arguments, environment_for(folder)), stdin, accept)


def find_top(folder: Path) -> Path | None:
    """The top of the working tree that holds this real path."""
    if os.environ.get("GIT_DIR") and (given := os.environ.get("GIT_WORK_TREE")):
        top = Path(os.path.realpath(given))
        if folder.is_relative_to(top) and not (top / ".git").exists():
            return top
    return next((above for above in (folder, *folder.parents) if (above / ".git").exists()), None)


def environment_for(folder: Path) -> dict[str, str]:
    """Ours, without the variables that would tie git to the place where a hook happened to start."""
    environment = {**os.environ, "GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1", "GIT_FLUSH": "1"}
    for name in ("INDEX_FILE", "DIR", "WORK_TREE", "LITERAL_PATHSPECS", "GLOB_PATHSPECS", "ICASE_PATHSPECS"):
        environment.pop(f"GIT_{name}", None)
    top = find_top(folder)
    if top and not (top / ".git").exists():
        environment.update(GIT_DIR=os.path.abspath(os.environ["GIT_DIR"]), GIT_WORK_TREE=str(top))
    return environment


def start(folder: Path, arguments: Sequence[str], environment: dict[str, str]) -> "subprocess.Popen[bytes]":
    settings = [part for setting in _SETTINGS for part in ("-c", setting)]
    pipe = subprocess.PIPE
    try:
        return subprocess.Popen(
            ["git", *settings, *arguments], cwd=folder, env=environment, stdin=pipe, stdout=pipe, stderr=pipe
        )
    except FileNotFoundError:
        raise GitError("git is not on PATH: install it") from None
    except OSError as error:
        raise GitError(f"git cannot be started: {error.strerror}") from None


def finish(process: "subprocess.Popen[bytes]", stdin: bytes, accept: Sequence[int]) -> bytes:
    output, complaint = process.communicate(stdin)
    if process.returncode not in accept:
        reason = complaint.decode(errors="replace").strip().partition("\n")[0].removeprefix("fatal: ")
        raise GitError(f"git failed: {reason or f'exit status {process.returncode}'}")
    return output


def stop(process: "subprocess.Popen[bytes]") -> None:
    with suppress(BrokenPipeError), process:
        process.kill()


def pipes(process: "subprocess.Popen[bytes]") -> tuple[IO[bytes], IO[bytes]]:
    assert process.stdin
    assert process.stdout
    return process.stdin, process.stdout


def stream(output: IO[bytes]) -> Iterator[str]:
    """The NUL-separated fields of a pipe, as they arrive."""
    rest = b""
    while chunk := os.read(output.fileno(), 65536):
        *fields, rest = (rest + chunk).split(b"\0")
        yield from map(os.fsdecode, fields)
