"""A team's workspace: what lasts is committed, and each person's working memory is theirs alone."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from bookend_lint.core import git
from bookend_lint.core.roots import CONFIG
from bookend_lint.history import Source
from bookend_lint.markdown import Document, Edit
from bookend_lint.setup import private
from bookend_lint.setup.project import Project, literal_pattern
from bookend_lint.setup.steps import Action, Step, ensure, ensure_lines
from bookend_lint.text.encoding import decode_lines
from bookend_lint.text.wording import count
from bookend_lint.workspace import OWN_CODE, Workspace, read_settings

IGNORE_FILE = ".gitignore"
_ANY_DAY = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]"  # in a pattern for git
_SETTING = re.compile(r"team\s*:")
_SETTING_LINES = 3  # with which the template's config ends


def is_new_clone(project: Project) -> bool:
    """Whether the team has been set up and committed, and `init` has yet to run in this clone."""
    is_a_team = read_settings(project.root).get("team") and project.tracks(project.root / CONFIG)
    return bool(is_a_team) and not private.is_hidden(project, _heading(project))


def steps(project: Project, workspace: Workspace, rendered_config: bytes) -> Iterator[Step]:
    """Turn the mode on, and take the own files out of git. They stay on disk as they are."""
    setting = decode_lines(rendered_config)[-_SETTING_LINES:]
    if project.has_config and not read_settings(project.root).get("team"):
        yield from ensure(project.root, CONFIG, rendered_config, partial(_turned_on, setting), setting[-1])

    # The committed lists are for teammates without Bookend, and this clone's for branches that lack them.
    everywhere = []
    for folder, patterns in _patterns(workspace).items():
        yield from ensure_lines(project.root, posixpath.join(folder, IGNORE_FILE), patterns, "your own files")
        everywhere += [project.pattern(project.root / folder) + pattern for pattern in patterns]
    yield from private.hide(project, _heading(project), everywhere)

    tracked = list(filter(workspace.layout.is_own, project.tracked(workspace.layout.roots)))
    if tracked:
        names = git.join_fields(f":(literal){path}" for path in tracked)
        command = ("rm", "--cached", "--quiet", "--pathspec-from-file=-", "--pathspec-file-nul")
        detail = f"git rm --cached, for {count(len(tracked), 'file')} of your own"
        yield Step(
            Action.RUN, project.top / ".git", detail, partial(git.run, project.root, *command, stdin=names)
        )


def ignore_files(workspace: Workspace) -> list[Path]:
    return [workspace.root / folder / IGNORE_FILE for folder in _patterns(workspace)]


def _patterns(workspace: Workspace) -> dict[str, list[str]]:
    """The patterns of the own files, by the folder whose ignore file lists them."""
    layout = workspace.layout
    patterns = defaultdict(list)
    for path in filter(layout.is_own, layout.named):
        folder, name = posixpath.split(path)
        patterns[folder].append(f"/{literal_pattern(name)}")
    patterns[layout.notes] += [f"/{_ANY_DAY}*.md", f"/{posixpath.basename(layout.code)}/*{OWN_CODE}"]
    # Notes may have other names or subfolders, and their successors will differ only in their digits.
    for _, note in Source.on_disk(workspace).notes():
        name = note.path.removeprefix(f"{layout.notes}/")
        pattern = "/" + re.sub("[0-9]", "[0-9]", literal_pattern(name))
        if not re.match(f"{_ANY_DAY}[^/]*\\.md$", name) and pattern not in patterns[layout.notes]:
            patterns[layout.notes].append(pattern)
    return patterns


def _turned_on(setting: Sequence[str], config: Document) -> Document:
    """The same lines in the same place as the template has them, so that `copier update` agrees."""
    for row, line in enumerate(config.lines):
        if _SETTING.match(line):
            return config.edited([Edit(row, row + 1, setting[-1:])])
    return config.edited([Edit(len(config.lines), len(config.lines), setting)])


def _heading(project: Project) -> str:
    return f"# Your own part of the team's memory in ./{project.subfolder}"
