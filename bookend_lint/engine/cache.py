"""What the file rules found last time, for the files that have not changed. It can be deleted at any time."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import suppress
from datetime import date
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


class Cache:
    """It holds the version of each file that was read and, for the few that had any, the findings."""

    def __init__(self, source: Source) -> None:
        self._source, workspace = source, source.workspace
        self._salt = fingerprint(repr(workspace.config), *sorted(_code_marks(bookend_lint.__path__[0])))
        self._versions: dict[str, str] = {}
        self._found: dict[str, Any] = {}
        header, _, content = workspace.read_local(CACHE, _MAX_BYTES).decode(errors="replace").partition("\n")
        # One comparison rules out another version, another config and any damage.
        if header == fingerprint(self._salt, content):
            day, stored, self._found = json.loads(content)
            current = stored.items() & source.versions.items()
            self._versions = dict(self._still_true(current, date.fromisoformat(day)))

    @property
    def covered(self) -> Set[str]:
        """The paths that need not be read again."""
        return self._versions.keys()

    def readings(self) -> dict[str, Reading]:
        """Of the covered files, those that had something to say."""
        return {path: _unpacked(*found) for path, found in self._found.items() if path in self._versions}

    def update(self, readings: Mapping[str, Reading]) -> None:
        """Add new readings. A cache that cannot be written is no reason to fail a check."""
        workspace, today = self._source.workspace, self._source.workspace.clock.today
        if readings.keys() <= {workspace.layout.note_path(today)}:
            return  # it will have changed again, and reading it is quicker than storing ten years
        read = {path: reading for path, reading in readings.items() if not reading.refusal}
        versions = self._versions | {path: self._source.versions[path] for path in read}
        found = {
            path: _packed(one) for path, one in (self.readings() | read).items() if one.raised or one.excuses
        }
        content = json.dumps([str(today), versions, found], separators=(",", ":"))
        with suppress(BookendError, OSError):
            data = f"{fingerprint(self._salt, content)}\n{content}".encode()
            files.replace(workspace.local(CACHE, create=True), data, durable=False)

    def _still_true(self, versions: Iterable[tuple[str, str]], then: date) -> Iterable[tuple[str, str]]:
        """On another day, only a dated file's reading holds, and only if it is as past as it was."""
        workspace = self._source.workspace
        if (today := workspace.clock.today) == then:
            return versions
        days = ((path, version, workspace.layout.classify(path).day) for path, version in versions)
        return ((path, version) for path, version, day in days if day and (day < then) == (day < today))


def _packed(reading: Reading) -> list[object]:
    """Of a fix, only what the report needs is kept: that there is one, and its new name for the file."""
    problems = [
        (rule, one.fix.rename if one.fix else None, one._replace(fix=None)) for rule, one in reading.raised
    ]
    return [problems, reading.excuses]


def _unpacked(problems: list[Any], excuses: list[Any]) -> Reading:
    raised = [
        Raised(rule, Problem(*fields)._replace(fix=None if rename is None else Fix(rename=rename)))
        for rule, rename, fields in problems
    ]
    return Reading(raised, [Excuse(*fields) for fields in excuses])


def _code_marks(folder: str) -> Iterator[str]:
    """Bookend is installed from commits, so its version number does not tell one from the next."""
    for entry in os.scandir(folder):
        if entry.name.endswith(".py"):
            status = entry.stat()
            yield f"{entry.path} {status.st_size} {status.st_mtime_ns}"
        elif entry.name[0] != "_" and entry.is_dir():
            yield from _code_marks(entry.path)
