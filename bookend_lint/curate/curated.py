"""The reply of the commands that change MEMORY.md."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bookend_lint.core.reply import Data
from bookend_lint.facts.budget import Budget, budget
from bookend_lint.workspace.editor import Editor
from bookend_lint.writing.outdated import Related, related_lines


class Curated(NamedTuple):
    """What was `done` at `path`. The `budget` is MEMORY.md's, and `archive` is set if it was used."""

    path: str
    done: str
    budget: Budget
    archive: str | None = None
    remarks: Sequence[str] = ()
    related: Sequence[Related] = ()

    def lines(self) -> Iterator[str]:
        room = f" Room left: {self.budget.room}." if self.budget.room else ""
        yield f"{self.path}: {self.done}.{room}"
        yield from self.remarks
        yield from related_lines(self.related)

    def data(self) -> Data:
        return self._asdict()


def memory_budget(editor: Editor, changed: str = "") -> Budget:
    """That of MEMORY.md, unless the `changed` file is one for preferences, which has its own."""
    config = editor.workspace.config
    path = changed if changed and changed == config.preset.preferences else config.paths.memory
    return budget(editor.read(path), config.limits)
