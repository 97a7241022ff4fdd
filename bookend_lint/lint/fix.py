"""Writing the fixes that the rules offer, or only showing them."""

from collections.abc import Sequence
from typing import NamedTuple

from bookend_lint.core.reply import Data
from bookend_lint.history.subject import working_tree
from bookend_lint.lint.engine import Options
from bookend_lint.lint.fix_plan import FixedFile, plan_fixes
from bookend_lint.markdown.diff import diff
from bookend_lint.workspace.editor import Editor
from bookend_lint.workspace.workspace import Workspace


class FixPreview(NamedTuple):
    files: Sequence[FixedFile]

    def lines(self) -> list[str]:
        lines = []
        for file in self.files:
            lines += diff(file.before, file.after, file.path)
        return lines

    def data(self) -> Data:
        return {"paths": [file.path for file in self.files], "diff": self.lines()}


def preview_fixes(workspace: Workspace, options: Options) -> FixPreview:
    """Work out what `apply_fixes` would change."""
    return FixPreview(_plan(workspace, options))


def apply_fixes(workspace: Workspace, options: Options) -> list[str]:
    """Write every fix, and return the files' paths. Writes nothing if one of them has a merge conflict."""

    def change(editor: Editor) -> list[str]:
        files = _plan(editor.workspace, options)
        for file in files:
            editor.replace(file.before, file.after)
            if file.is_renamed:
                editor.rename(file.before.path, file.path)
        return [file.path for file in files]

    return workspace.edit(change, set_up=False)


def _plan(workspace: Workspace, options: Options) -> list[FixedFile]:
    with working_tree(workspace) as subject:
        return plan_fixes(subject, options)
