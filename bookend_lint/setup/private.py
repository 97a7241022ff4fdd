"""Keeping files out of git: all of a private workspace, or a team member's own half."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from bookend_lint.core import files
from bookend_lint.core.roots import OWN_FOLDER
from bookend_lint.core.store import EXCLUDE, private_heading
from bookend_lint.setup.project import Project, is_personal, read_lines
from bookend_lint.setup.steps import Action, Step, ensure, ensure_lines
from bookend_lint.workspace import Layout, Workspace

# Where the protocol goes if git tracks AGENTS.md.
INSTRUCTIONS = "CLAUDE.local.md"
_COMMITTED = "it is committed, so it is not private. See `git rm --cached`."


def is_private(project: Project) -> bool:
    return is_hidden(project, private_heading(project.subfolder))


def is_hidden(project: Project, heading: str) -> bool:
    return heading in read_lines(project.git_file(EXCLUDE))


def hide(project: Project, heading: str, patterns: Iterable[str]) -> Iterator[Step]:
    """Have this clone ignore these, on every branch and in every worktree."""
    yield from ensure_lines(project.git_file(""), EXCLUDE, [heading, *patterns], "Bookend's files")


def hide_all(project: Project, layout: Layout, ours: Iterable[Path], *, everything: bool) -> Iterator[Step]:
    """List the memory and our files in git's local ignore file, and name what it is too late to hide.

    `everything` is for a repository that `init` has started among other files, which may be keys.
    """
    root = project.root
    lines = [f"{project.pattern(root / OWN_FOLDER)}/"]
    lines += project.memory_patterns(layout)
    lines += [project.pattern(file) for file in sorted(ours) if not project.tracks(file)]

    if everything:
        lines.append("*")
    for path in project.tracked(layout.roots):
        if is_personal(layout, path):
            yield Step(Action.LEAVE, root / path, _COMMITTED)
    yield from hide(project, private_heading(project.subfolder), lines)


def leave_tracked(project: Project, steps: Iterable[Step]) -> Iterator[Step]:
    """The same steps, except that a file that git tracks is left alone."""
    for step in steps:
        if step.action != Action.LEAVE and project.tracks(step.file):
            yield Step(Action.LEAVE, step.file, "it is committed, and this workspace is private.")
        else:
            yield step


def wire_worktree(worktree: Path, workspace: Workspace, ours: Iterable[Path]) -> Iterator[Step]:
    """Copy the protocol and the hosts' settings to a linked worktree, for which git does not bring them."""
    for file in ours:
        path, content = files.relative_path(workspace.root, str(file)) or "", files.read(file)
        stays_at_home = path.startswith((OWN_FOLDER, ".copier")) or workspace.layout.classify(path).is_memory
        if path and content and not stays_at_home:
            yield from ensure(worktree, path, content)
