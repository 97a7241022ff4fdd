"""The end of a host's transcript. The host may change its format, so finding nothing is not a failure."""

from bookend_lint.core import files
from bookend_lint.core.errors import BookendError
from bookend_lint.core.payload import Payload

_TAIL_BYTES = 500_000


def last(path: str, key: str) -> Payload:
    """The last line that has this key anywhere in it."""
    try:
        tail = files.read_end(path, _TAIL_BYTES) or b""
    except (BookendError, OSError, ValueError):
        return Payload()
    position = tail.rfind(f'"{key}":'.encode())
    if position < 0:
        return Payload()
    line_start = tail.rfind(b"\n", 0, position) + 1
    line, _, _ = tail[line_start:].partition(b"\n")
    return Payload.parse(line) or Payload()
