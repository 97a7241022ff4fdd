"""What the file rules found last time, for the files that have not changed. It can be deleted at any time."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import bookend_lint
from bookend_lint.core import files
from bookend_lint.core.errors import BookendError
from bookend_lint.engine.files import Raised, Reading
from bookend_lint.rules.rule import Fix, Problem
from bookend_lint.workspace.baseline import fingerprint
from bookend_lint.workspace.excuses import Excuse
from bookend_lint.workspace.source import Source

CACHE = "check-cache.json"
_MAX_BYTES = 30_000_000  # room for as many files as a workspace may have
_CLEAN = Reading()


class Cache:
    def __init__(self, source: Source) -> None:
        self._source, workspace = source, source.workspace
        self._today = workspace.clock.today
        self._salt = fingerprint(repr(workspace.config), *sorted(_code_marks(bookend_lint.__path__[0])))
        self._stored: dict[str, Any] = {}
        header, _, content = workspace.read_local(CACHE, _MAX_BYTES).decode(errors="replace").partition("\n")
        # One comparison rules out another version, another config and any damage.
        if header == fingerprint(self._salt, content):
            self._stored = json.loads(content)

    def get(self, path: str) -> Reading | None:
        mark, *found = self._stored.get(path, [None])
        if mark != self._mark(path):
            return None
        if not found:
            return _CLEAN
        raised = [
            Raised(rule, Problem(*fields)._replace(fix=None if rename is None else Fix(rename=rename)))
            for rule, rename, fields in found[0]
        ]
        return Reading(raised, [Excuse(*fields) for fields in found[1]])

    def update(self, readings: Mapping[str, Reading]) -> None:
        """Add new readings. A cache that cannot be written is no reason to fail a check."""
        stored = {path: entry for path, entry in self._stored.items() if path in self._source.versions}
        for path, (raised, excuses, refusal) in readings.items():
            problems = [
                (rule, problem.fix.rename if problem.fix else None, problem._replace(fix=None))
                for rule, problem in raised
            ]
            if not refusal:
                stored[path] = [self._mark(path), *([problems, excuses] if raised or excuses else [])]
        content = json.dumps(stored, separators=(",", ":"))
        with suppress(BookendError, OSError):
            data = f"{fingerprint(self._salt, content)}\n{content}".encode()
            files.replace(self._source.workspace.local(CACHE, create=True), data, durable=False)

    def _mark(self, path: str) -> str:
        day = self._source.files[path].day
        return f"{self._source.versions[path]} {day < self._today if day else self._today}"


def _code_marks(folder: str) -> Iterator[str]:
    """Bookend is installed from commits, so its version number does not tell one from the next."""
    for entry in os.scandir(folder):
        if entry.name.endswith(".py"):
            status = entry.stat()
            yield f"{entry.path} {status.st_size} {status.st_mtime_ns}"
        elif entry.name[0] != "_" and entry.is_dir():
            yield from _code_marks(entry.path)
