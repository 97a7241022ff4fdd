"""A private workspace: git ignores all of it on this machine alone, and no shared file is touched."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from bookend_lint.core import files
from bookend_lint.scaffold.merges import add_at_end
from bookend_lint.scaffold.project import Project
from bookend_lint.scaffold.steps import LEAVE, Step, ensure
from bookend_lint.text.encoding import decode, split_lines
from bookend_lint.workspace.config import Paths
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.workspace import OWN_FOLDER

INSTRUCTIONS = "CLAUDE.local.md"
_EXCLUDE = "info/exclude"


def is_private(project: Project) -> bool:
    return _heading(project) in split_lines(decode(files.read(project.git_file(_EXCLUDE)) or b"")[0])


def hide(project: Project, paths: Paths, ours: Iterable[Path]) -> Iterator[Step]:
    """List our files in git's local ignore file, and name those that it is too late to hide."""
    root = project.root
    memory = [root / path for key, path in paths._asdict().items() if key != "notes"]
    lines = [_heading(project), f"{_pattern(project, root / OWN_FOLDER)}/"]
    # Only Markdown: the project may keep code of its own in a folder of that name.
    lines.append(f"{_pattern(project, root / paths.notes)}/**/*.md")
    for file in sorted({*memory, *ours}):
        if not project.tracks(file):
            lines.append(_pattern(project, file))
        elif file in memory and file != root / paths.agents:
            yield Step(LEAVE, file, "it is committed, so it is not private. See `git rm --cached`.")
    seed = "\n".join([*lines, ""]).encode(errors="surrogateescape")
    yield from ensure(project.git_file(""), _EXCLUDE, seed, partial(_add_missing, lines), "Bookend's files")


def spare_shared(project: Project, steps: Iterable[Step]) -> Iterator[Step]:
    for step in steps:
        shared = step.verb != LEAVE and project.tracks(step.file)
        yield Step(LEAVE, step.file, "it is committed, and this workspace is private.") if shared else step


def _add_missing(lines: list[str], exclude: Document) -> Document:
    missing = [line for line in lines if line not in exclude.lines]
    return add_at_end(exclude, missing) if missing else exclude


def _pattern(project: Project, file: Path) -> str:
    return "/" + re.sub(r"[*?[\\ ]", r"\\\g<0>", file.relative_to(project.top).as_posix())


def _heading(project: Project) -> str:
    return f"# Bookend's private workspace in ./{project.subfolder}"
