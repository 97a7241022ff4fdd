"""When each host's hook last fired, and how it last failed. `bookend status` shows both."""

from __future__ import annotations

from bookend_lint.core import local

FOLDER = "hooks/fired"
_FAILURES_KEPT = 5


class Firings:
    """One host's log in the workspace at `root`. Times are seconds since 1970, and 0 means never."""

    def __init__(self, root: str, host: str) -> None:
        self._root = root
        self._name = f"{FOLDER}/{host}.json"
        record = local.read_record(root, self._name)
        self.last_fired = record.number("fired")
        self.failures: dict[str, float] = {}  # when each message was last seen, oldest first
        for failure in record.parts("failures"):
            self.failures[failure.text("message")] = failure.number("at")

    def add(self, now: float, failures: list[str]) -> None:
        """Log one firing. A log that cannot be written is left as it is."""
        self.last_fired = int(now)
        for message in failures:
            self.failures.pop(message, None)
            self.failures[message] = now
        rows = [{"at": at, "message": message} for message, at in self.failures.items()]
        fields = {"fired": self.last_fired, "failures": rows[-_FAILURES_KEPT:]}
        local.write_record(self._root, self._name, fields)
