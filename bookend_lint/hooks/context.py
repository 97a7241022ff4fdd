"""Where and when a hook runs: the little that it needs to know before it opens the workspace."""

from __future__ import annotations

import os
from functools import cached_property

from bookend_lint.core import files, local
from bookend_lint.core.clock import seconds_now
from bookend_lint.core.files import true_path
from bookend_lint.core.payload import Payload
from bookend_lint.core.scope import Scope

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bookend_lint.workspace import Workspace


class HookContext:
    """The workspace at the real path `root`. Times are in seconds, and paths relative to the root.

    The settings come from their cache, unless `refresh` is set or the config has changed.
    """

    def __init__(self, root: str, *, refresh: bool = False) -> None:
        self.root = root
        self.now = seconds_now()
        settings = self._read_settings(refresh)
        self.is_on = settings.has("hooks")
        self.prompt_recall = settings.has("prompt_recall")
        self.capture = settings.has("capture")
        self.checkpoint_interval = settings.number("checkpoint_interval")
        self.takes_checkpoints = settings.has("takes_checkpoints")
        self.state = settings.text("state")  # it may lead to another worktree
        self.notes = settings.text("notes")
        self.checked = Scope.from_json(settings.part("checked"))  # memory, and the assistant's instructions
        self.memory = Scope.from_json(settings.part("memory"))

    @cached_property
    def workspace(self) -> Workspace:
        """The whole workspace. Its imports cost more than all of a quiet hook."""
        from bookend_lint.workspace import open_workspace

        return open_workspace(self.root)

    def file(self, path: str) -> str:
        return os.path.join(self.root, path)

    def locate(self, folder: str, path: str) -> str:
        """The workspace's name for a path that a tool used in `folder`. Empty for one that lies outside."""
        try:
            real = true_path(os.path.join(folder, os.path.expanduser(path)))
        except ValueError:  # no file can have such a name
            return ""
        return files.relative_path(self.root, real) or ""

    def _read_settings(self, refresh: bool) -> Payload:
        cached = local.read_record(self.root, local.SETTINGS, local.config_version(self.root))
        if cached.fields and not refresh:
            return cached.part("for_hooks")
        from bookend_lint.workspace import settings_for_hooks

        return Payload(settings_for_hooks(self.workspace))
