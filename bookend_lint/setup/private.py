"""A private workspace: git ignores all of it on this machine alone, and no shared file is touched."""

import os
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from bookend_lint.core.roots import OWN_FOLDER
from bookend_lint.hosts import all_hosts
from bookend_lint.setup.project import Project, is_personal, read_lines
from bookend_lint.setup.steps import Action, Step, add_missing, ensure
from bookend_lint.workspace import Layout

# Where the protocol goes if git tracks AGENTS.md.
INSTRUCTIONS = "CLAUDE.local.md"
_EXCLUDE = "info/exclude"
_COMMITTED = "it is committed, so it is not private. See `git rm --cached`."


def is_private(project: Project) -> bool:
    return _heading(project) in read_lines(project.git_file(_EXCLUDE))


def local_files() -> dict[str, str]:
    """The file that each host reads as well as a shared one, by the path of the shared one."""
    found: dict[str, str] = {}
    for host in all_hosts().values():
        found.update(host.local_files)
    return found


def hide(project: Project, layout: Layout, ours: Iterable[Path], *, everything: bool) -> Iterator[Step]:
    """List the memory and our files in git's local ignore file, and name what it is too late to hide.

    `everything` is for a repository that `init` has started among other files, which may be keys.
    """
    root = project.root
    lines = [_heading(project), f"{project.pattern(root / OWN_FOLDER)}/"]
    lines += project.memory_patterns(layout)
    lines += [project.pattern(file) for file in sorted(ours) if not project.tracks(file)]

    if everything:
        lines.append("*")
    for path in project.tracked(layout.roots):
        if is_personal(layout, path):
            yield Step(Action.LEAVE, root / path, _COMMITTED)
    seed = os.fsencode("\n".join([*lines, ""]))
    yield from ensure(project.git_file(""), _EXCLUDE, seed, partial(add_missing, lines), "Bookend's files")


def leave_tracked(project: Project, steps: Iterable[Step]) -> Iterator[Step]:
    """The same steps, except that a file that git tracks is left alone."""
    for step in steps:
        if step.action != Action.LEAVE and project.tracks(step.file):
            yield Step(Action.LEAVE, step.file, "it is committed, and this workspace is private.")
        else:
            yield step


def _heading(project: Project) -> str:
    return f"# Bookend's private workspace in ./{project.subfolder}"
