"""The quick test of whether any memory file has changed. If one has, `alarms.py` looks closer."""

from __future__ import annotations

import os
import re

from bookend_lint.core import local
from bookend_lint.core.payload import Payload
from bookend_lint.core.versions import checksum, has_changed
from bookend_lint.hooks.context import HookContext
from bookend_lint.hosts.base.host import Event

NAMED_KEPT = 10
_RECORD = "hooks/watchlist.json"
_BETWEEN_WORDS = r"""[\s"'<>|;&=()]+"""
_MAX_WORDS = 100
_MAX_PATH_LENGTH = 1000


class Watchlist:
    """What the hooks last saw. It can be deleted: every file is then compared with its kept version.

    `versions` has the watched files, and their folders, which change when a file is added. `named` are
    the files that tools mentioned last. `elsewhere` says where those of another worktree are.
    """

    def __init__(self, versions: dict[str, str], named: list[str], elsewhere: dict[str, str]) -> None:
        self.versions = versions
        self.named = named
        self.elsewhere = elsewhere
        # The numbers of kept versions: the newest that may have saved anything, the newest of those that a
        # command wrote, and the last for which no alarm is due.
        self.last = self.last_command = self.judged = 0.0

    @classmethod
    def read(cls, root: str) -> Watchlist:
        record = local.read_record(root, _RECORD)
        watchlist = cls(
            _texts(record.part("versions")), record.texts("named"), _texts(record.part("elsewhere"))
        )
        watchlist.last, watchlist.last_command = record.number("last"), record.number("last_command")
        watchlist.judged = record.number("judged")
        return watchlist

    @staticmethod
    def version(root: str) -> str:
        """A value that changes when the hooks have seen a change of any memory file."""
        return checksum(local.read(root, _RECORD))

    def save(self, root: str) -> None:
        local.write_record(root, _RECORD, vars(self))

    def is_current(self, context: HookContext, named: list[str]) -> bool:
        """Whether there is nothing to look at, even for a tool that names these files."""
        if not self.versions or self.judged < self.last:
            return False
        if any(path not in self.versions for path in named[-NAMED_KEPT:]):
            return False
        return not any(self.has_changed(context, path) for path in self.versions)

    def has_changed(self, context: HookContext, path: str) -> bool:
        file = context.file(self.elsewhere.get(path, path))
        return path not in self.versions or has_changed(file, self.versions[path])


def _texts(stored: Payload) -> dict[str, str]:
    return {key: stored.text(key) for key in stored.fields}


def written_by_tool(event: Event, context: HookContext) -> list[str]:
    """The paths that a file tool writes. One outside the workspace is empty."""
    return [context.locate(event.folder, write.path) for write in event.writes]


def named_by_tool(event: Event, context: HookContext) -> list[str]:
    """The files of Bookend's that a file tool writes or a shell command mentions."""
    written = [path for path in written_by_tool(event, context) if path in context.checked]
    return written + named_in_command(event, context)


def words_in(command: str) -> list[str]:
    """Each word of a shell command that might name a file, whether or not it is in quotes."""
    return list(dict.fromkeys(re.split(_BETWEEN_WORDS, command)))


def named_in_command(event: Event, context: HookContext) -> list[str]:
    """The files of Bookend's that a shell command mentions, if they exist."""
    if ".md" not in event.command:
        return []
    words = words_in(event.command)
    file_names = [word for word in words if word.endswith(".md") and len(word) < _MAX_PATH_LENGTH]
    found = []
    for word in file_names[:_MAX_WORDS]:
        # An absolute path may have been cut at a space, and a relative one may follow a `cd`.
        among_notes = f"{context.notes}/{os.path.basename(word)}"
        for path in (context.locate(event.folder, word), among_notes):
            if path not in found and path in context.checked and os.path.isfile(context.file(path)):
                found.append(path)
    return found
