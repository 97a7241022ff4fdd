"""The one place that starts a program which a workspace names. Nothing that it starts outlives the run."""

import os
import signal
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from bookend_lint.core.environment import UNATTENDED
from bookend_lint.core.errors import BookendError
from bookend_lint.core.files import MAX_FILE_BYTES
from bookend_lint.core.roots import CONFIG
from bookend_lint.hosts.base.host import PROMPT_ARGUMENT

GRACE_SECONDS = 5


class Ended(NamedTuple):
    """`status` is None if Bookend stopped the program: at the time limit, or when it was `interrupted`."""

    status: int | None
    interrupted: bool
    output: str
    errors: str


def supervise(command: Sequence[str], prompt: str, folder: Path, limit: timedelta) -> Ended:
    """Run a command until it exits or its time is up, and then stop all that it started.

    The prompt takes the place of `{prompt}`. If no argument has that, it goes to standard input.
    """
    if os.name != "posix":
        raise BookendError("`nightly run` needs process groups, which this system lacks. Use WSL.")
    arguments = [argument.replace(PROMPT_ARGUMENT, prompt) for argument in command]
    # Files, since a full pipe would stall the assistant, and one that a stray child holds would stall us.
    with TemporaryFile() as given, TemporaryFile() as output, TemporaryFile() as errors, _interruptible():
        if arguments == list(command):
            given.write(prompt.encode())
            given.seek(0)
        try:
            process = subprocess.Popen(
                arguments,
                cwd=folder,
                env={**os.environ, UNATTENDED: "1"},
                stdin=given,
                stdout=output,
                stderr=errors,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            raise BookendError(
                f"cannot start `{command[0]}`: {getattr(error, 'strerror', error)}. "
                f"Put it on PATH, or fix `nightly` in {CONFIG}."
            ) from None
        status, interrupted = None, False
        try:
            with suppress(subprocess.TimeoutExpired):
                status = process.wait(limit.total_seconds())
        except KeyboardInterrupt:
            interrupted = True
        finally:
            _end_group(process)
        return Ended(status, interrupted, _tail(output), _tail(errors))


@contextmanager
def _interruptible() -> Iterator[None]:
    """Treat a shutdown or a closed terminal as Ctrl-C, unless we were told to ignore it, as nohup does."""
    before = {}
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            before[number] = signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _end_group(process: "subprocess.Popen[bytes]") -> None:
    """Stop the process group. Ask first, so that a write can finish; a second Ctrl-C cuts the wait short."""
    with suppress(OSError, subprocess.TimeoutExpired, KeyboardInterrupt):
        os.killpg(process.pid, signal.SIGTERM)
        process.wait(GRACE_SECONDS)
    with suppress(OSError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def _tail(stream: IO[bytes]) -> str:
    size = stream.seek(0, os.SEEK_END)
    stream.seek(max(0, size - MAX_FILE_BYTES))
    return stream.read(MAX_FILE_BYTES).decode(errors="replace")
