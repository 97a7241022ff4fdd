"""A lock between processes. The system drops it when its holder dies, so it cannot get stuck."""

from __future__ import annotations

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from bookend_lint.core.errors import BookendError
from bookend_lint.core.files import FilePath

_POLL_SECONDS = 0.02
_NO_LOCKS = (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP, errno.ENOTSUP)


@contextmanager
def hold(file: FilePath, wait: float) -> Iterator[None]:
    """Hold a lock file. If another process holds it, wait at most so many seconds.

    Where the file system has no locks it warns and goes on. An append or a checked swap loses nothing then.
    """
    with ExitStack() as held:
        try:
            held.enter_context(_lock(file, wait))
        except TimeoutError:
            raise BookendError(f"another process holds {file}. Try again when it has ended.") from None
        except OSError as error:
            if error.errno not in _NO_LOCKS:
                raise
            _warn(os.path.dirname(file), error.strerror)
        yield


@cache
def _warn(folder: str, reason: str) -> None:
    import logging

    logging.getLogger("bookend").warning(
        f"bookend: warning: {folder} has no file locks ({reason}), so run one command at a time."
    )


if sys.platform == "win32":
    from filelock import FileLock as _lock  # noqa: N813
else:
    # It is the same lock that filelock takes, whose import costs more than the rest of a `note`.
    import fcntl

    @contextmanager
    def _lock(file: FilePath, wait: float) -> Iterator[None]:
        descriptor = os.open(file, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o666)
        try:
            deadline = time.monotonic() + wait
            while not _take(descriptor):
                if time.monotonic() >= deadline:
                    raise TimeoutError
                time.sleep(_POLL_SECONDS)
            yield
        finally:
            os.close(descriptor)

    def _take(descriptor: int) -> bool:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True
