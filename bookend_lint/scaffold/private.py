"""A private workspace: git ignores all of it on this machine alone, and no shared file is touched."""

import os
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from bookend_lint.core.roots import OWN_FOLDER
from bookend_lint.hosts import all_hosts
from bookend_lint.scaffold.additions import add_missing
from bookend_lint.scaffold.project import Project, read_lines
from bookend_lint.scaffold.steps import Action, Step, ensure
from bookend_lint.workspace.layout import Layout

# Where the protocol goes if git tracks AGENTS.md.
INSTRUCTIONS = "CLAUDE.local.md"
_EXCLUDE = "info/exclude"
_HEARTBEAT = "HEARTBEAT.md"  # instructions, but about the user and not about the project
_COMMITTED = "it is committed, so it is not private. See `git rm --cached`."


def is_private(project: Project) -> bool:
    return _heading(project) in read_lines(project.git_file(_EXCLUDE))


def local_files() -> dict[str, str]:
    """The file that each host reads as well as a shared one, by the path of the shared one."""
    found: dict[str, str] = {}
    for host in all_hosts().values():
        found.update(host.local_files)
    return found


def hide(project: Project, layout: Layout, ours: Iterable[Path]) -> Iterator[Step]:
    """List the memory and our files in git's local ignore file, and name what it is too late to hide."""
    root = project.root
    lines = [_heading(project), f"{project.pattern(root / OWN_FOLDER)}/"]
    for folder in layout.folders:
        # Only Markdown: the project may keep code of its own in a folder of that name.
        lines.append(f"{project.pattern(root / folder)}/**/*.[mM][dD]")
    for glob in layout.include:
        lines.append(f"{project.pattern(root)}/{glob}")
    personal = [root / path for path in layout.named if _is_personal(layout, path)]
    for file in sorted({*ours, *personal}):
        if not project.tracks(file):
            lines.append(project.pattern(file))

    for path in project.tracked(layout.roots):
        if _is_personal(layout, path):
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


def _is_personal(layout: Layout, path: str) -> bool:
    return layout.classify(path).holds_facts or path == _HEARTBEAT


def _heading(project: Project) -> str:
    return f"# Bookend's private workspace in ./{project.subfolder}"
