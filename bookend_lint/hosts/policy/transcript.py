"""The end of a host's transcript. Its format is the host's own affair, so finding nothing is no failure."""

import json

from bookend_lint.hosts.policy.event import Payload
from bookend_lint.hosts.policy.records import read_end

_TAIL_BYTES = 500_000


def last(path: str, key: str) -> Payload:
    """The last line that has this key anywhere in it."""
    try:
        tail = read_end(path, _TAIL_BYTES)
        if (position := tail.rfind(f'"{key}":'.encode())) >= 0:
            return Payload(json.loads(tail[tail.rfind(b"\n", 0, position) + 1 :].partition(b"\n")[0]))
    except (OSError, ValueError, RecursionError):
        pass
    return Payload(None)
