"""Show the items that are waiting for a night."""

from typing import NamedTuple

from bookend_lint.core.reply import Data
from bookend_lint.night.backlog import Item, open_items
from bookend_lint.workspace.workspace import Workspace


class Waiting(NamedTuple):
    path: str
    items: list[Item]

    def lines(self) -> list[str]:
        if not self.items:
            return [f"{self.path} has no open item."]
        return [item.describe(self.path) for item in self.items]

    def data(self) -> Data:
        return self._asdict()


def list_items(workspace: Workspace) -> Waiting:
    """The backlog's open items, in the order of their turns."""
    path = workspace.config.paths.backlog
    return Waiting(path, open_items(workspace, workspace.read(path)))
