"""One run of a hook: its event, and the little that it needs to know before it opens the workspace."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from functools import cached_property

from bookend_lint.core import files, local
from bookend_lint.core.clock import seconds_now
from bookend_lint.core.payload import Payload
from bookend_lint.core.scope import Scope
from bookend_lint.hooks.records import Session, Watchlist
from bookend_lint.hosts.base.host import Event, Moment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bookend_lint.workspace import Workspace

_BETWEEN_WORDS = r"""[\s"'<>|;&=()]+"""
_MAX_WORDS = 100
_MAX_PATH_LENGTH = 1000


class Hook:
    """An event in the workspace at the real path `root`. Times are in seconds, and paths start at the root.

    The settings come from their cache, except at a start or when the config has changed.
    """

    def __init__(self, event: Event, root: str, errors: list[Exception]) -> None:
        self.event = event
        self.root = root
        self.now = seconds_now()
        self.is_echo = False  # whether another hook has answered the same event
        self._errors = errors
        settings = self._read_settings()
        self.is_on = settings.has("hooks")
        self.prompt_recall = settings.has("prompt_recall")
        self.capture = settings.has("capture")
        self.checkpoint_interval = settings.number("checkpoint_interval")
        self.takes_checkpoints = settings.has("takes_checkpoints")
        self.state = settings.text("state")  # it may lead to another worktree
        self.notes = settings.text("notes")
        self.checked = Scope(**settings.part("checked").fields)  # memory, and the assistant's instructions
        self.memory = Scope(**settings.part("memory").fields)

    def attempt(self, step: Callable[[Hook], str | None]) -> str:
        """What a step has to say. One that fails adds its error to the `errors`, and the others go on."""
        try:
            return step(self) or ""
        except Exception as error:
            self._errors.append(error)
            return ""

    @cached_property
    def workspace(self) -> Workspace:
        """The whole workspace. Its imports cost more than all of a quiet hook."""
        from bookend_lint.workspace import open_workspace

        return open_workspace(self.root)

    @cached_property
    def session(self) -> Session:
        """Use it only while `decide` holds its lock."""
        return Session(self.root, self.event.session)

    @cached_property
    def watchlist(self) -> Watchlist:
        """Use it only after the files have been watched, which changes it."""
        return Watchlist(self.root)

    @cached_property
    def written(self) -> list[str]:
        """The paths that a file tool writes. One outside the workspace is empty."""
        return [self.locate(write.path) for write in self.event.writes]

    @cached_property
    def named(self) -> list[str]:
        """The files of Bookend's that a file tool writes, or that exist and a shell command mentions."""
        found = [path for path in self.written if path in self.checked]
        words = words_in(self.event.command) if ".md" in self.event.command else []
        file_names = [word for word in words if word.endswith(".md") and len(word) < _MAX_PATH_LENGTH]
        for word in file_names[:_MAX_WORDS]:
            # An absolute path may have been cut at a space, and a relative one may follow a `cd`.
            for path in (self.locate(word), f"{self.notes}/{os.path.basename(word)}"):
                if path not in found and path in self.checked and os.path.isfile(self.file(path)):
                    found.append(path)
        return found

    def file(self, path: str) -> str:
        return os.path.join(self.root, path)

    def locate(self, path: str) -> str:
        """The workspace's name for a path that the tool used. Empty for one that lies outside."""
        if not files.can_exist(path):
            return ""
        real = files.true_path(os.path.join(self.event.folder, os.path.expanduser(path)))
        return files.relative_path(self.root, real) or ""

    def _read_settings(self) -> Payload:
        cached = local.read_record(self.root, local.SETTINGS, local.config_version(self.root))
        if cached.fields and self.event.moment != Moment.START:
            return cached.part("for_hooks")
        from bookend_lint.workspace import settings_for_hooks

        return Payload(settings_for_hooks(self.workspace))


def words_in(command: str) -> list[str]:
    """Each word of a shell command that might name a file, whether or not it is in quotes."""
    return list(dict.fromkeys(re.split(_BETWEEN_WORDS, command)))
