"""Keeping all but the memory and Bookend's files out of a repository that `init` starts among other files.

An assistant's home folder also holds its keys and chats, and gains more of them every day. So the ignore
file lists what may be committed, and not what may not.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from pathlib import Path

from bookend_lint.core.roots import OWN_FOLDER
from bookend_lint.markdown import Document, Edit
from bookend_lint.setup.project import Project
from bookend_lint.setup.steps import Step, add_missing, ensure
from bookend_lint.text.encoding import encode, split_lines
from bookend_lint.workspace import BASELINE, DISMISSED, Layout, Workspace, text_of

NAME = ".gitignore"
_START = ["# Git ignores all but the memory and Bookend's files. To commit more, add a line: !/NAME", "*"]


def is_needed(project: Project, ours: Collection[Path]) -> bool:
    """Whether the workspace has the list already, or is about to get a repository among other files."""
    if project.has_git:
        return _has_list(project.root)
    for file in project.root.rglob("*"):
        if not file.is_dir() and file not in ours and not file.is_relative_to(project.root / OWN_FOLDER):
            return True
    return False


def is_outdated(workspace: Workspace) -> bool:
    """Whether the workspace has the list, and that lacks a place where the memory is by now."""
    root = workspace.root
    return _has_list(root) and any(steps(Project(root, root), workspace.layout, ()))


def steps(project: Project, layout: Layout, ours: Collection[Path]) -> Iterator[Step]:
    """The step, if one is needed, that lets git see the memory and these files of ours."""
    own = [project.root / path for path in (NAME, BASELINE)]
    patterns = [*project.memory_patterns(layout), *map(project.pattern, sorted({*own, *ours}))]
    if layout.is_shared(DISMISSED):
        patterns.append(f"{project.pattern(project.root / DISMISSED)}/*")
    lines = []
    for pattern in patterns:
        lines += _allowing(pattern)
    lines = list(dict.fromkeys(lines))
    seed = encode("\n".join([*_START, *lines, ""]))
    yield from ensure(project.root, NAME, seed, partial(_with_lines, lines), "what git may commit")


def shut(project: Project) -> Iterator[Step]:
    """For a workspace that turns private: the step, if it has the list, that lets git see nothing."""
    if _has_list(project.root):
        yield from ensure(project.root, NAME, b"", partial(add_missing, ["/**"]), "a line that ignores all")


def _has_list(root: Path) -> bool:
    return _START[0] in split_lines(text_of(root, NAME))


def _allowing(pattern: str) -> list[str]:
    """Git does not look into an ignored folder, so each folder on the way must be allowed too."""
    folders = [pattern[: end + 1] for end, sign in enumerate(pattern) if sign == "/" and end]
    return [f"!{place}" for place in (*folders, pattern)]


def _with_lines(lines: Sequence[str], ignore_file: Document) -> Document:
    """Our lines go first. The last line that matches wins, so what the user ignores stays ignored."""
    missing = [line for line in lines if line not in ignore_file.lines]
    if _START[0] not in ignore_file.lines:
        return ignore_file.edited([Edit(0, 0, [*_START, *missing, ""])])
    row = ignore_file.lines.index(_START[0]) + len(_START)
    return ignore_file.edited([Edit(row, row, missing)])
