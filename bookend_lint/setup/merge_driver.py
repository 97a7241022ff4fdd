"""Registering `bookend merge` with git.

Both the command and the files that it is for are recorded in git's own folder. So no tracked file
changes, and a clone that has not run `bookend init` merges as git always does.
"""

import glob
import shlex
from collections.abc import Iterator, Sequence
from functools import partial

from bookend_lint.core import git
from bookend_lint.core.scope import Scope
from bookend_lint.markdown import Role
from bookend_lint.merge import can_merge
from bookend_lint.setup import programs
from bookend_lint.setup.project import Project
from bookend_lint.setup.steps import Action, Step, ensure_lines
from bookend_lint.workspace import BASELINE, Layout, Workspace, note_names

NAME = "bookend"
SETTING = f"merge.{NAME}.driver"
_ATTRIBUTES = "info/attributes"

# Status 1 means conflicts only from a program that passes the probe, since a broken Python gives it too.
# If no Bookend can merge the file, git's own merge does.
_COMMAND = (
    "{for_each_program} "
    '[ -x "$bookend" ] || continue; '
    '"$bookend" merge -- %O %A %B %P && exit 0; '
    '[ $? = 1 ] && "$bookend" {probe} >/dev/null 2>&1 && exit 1; '
    "done; "
    "git merge-file -L ours -L base -L theirs %A %O %B || exit 1"
)


def steps(project: Project, workspace: Workspace) -> Iterator[Step]:
    """The steps, if any are needed, that make git merge this workspace's memory with Bookend."""
    for_each_program = programs.shell_loop().replace("%", "%%")
    command = _COMMAND.format(for_each_program=for_each_program, probe=shlex.join(programs.PROBE))
    if project.ask_git("config", SETTING) != command:
        register = partial(git.run, project.top, "config", "--local", SETTING, command)
        yield Step(Action.RUN, project.git_file("config"), f"git config {SETTING}", register)
    yield from attribute_steps(project, workspace)


def attribute_steps(project: Project, workspace: Workspace) -> Iterator[Step]:
    """The step, if one is needed, that tells git which files the driver is for."""
    escaped = [one.replace("\\", "\\\\").replace('"', '\\"') for one in _patterns(project, workspace)]
    lines = [f'"{pattern}" merge={NAME}' for pattern in escaped]
    yield from ensure_lines(project.git_file(""), _ATTRIBUTES, lines, "the merge driver")


def _patterns(project: Project, workspace: Workspace) -> Iterator[str]:
    """The patterns of all memory files. One that would cover a file with a rule of the user's is left out."""
    layout = workspace.layout
    named = [path for path in (*layout.named, BASELINE) if can_merge(layout.classify(path))]
    next_note = layout.note_path(workspace.clock.today)
    chosen = _with_own_rule(project, layout, [*named, next_note, *project.tracked(layout.memory_roots)])
    yield from (project.pattern(project.root / path) for path in named if path not in chosen)

    notes = f"{glob.escape(layout.notes)}/**/{note_names.glob_for(workspace.config.preset.note_name)}.md"
    folders = [f"{glob.escape(folder)}/**/*.md" for folder in layout.folders]
    for pattern in (notes.removeprefix("./"), *folders, *layout.include):
        covered = Scope(files=(), folders=(), exclude=(), include=[pattern])
        if not any(path in covered for path in chosen):
            yield f"{project.pattern(project.root)}/{pattern}"


def _with_own_rule(project: Project, layout: Layout, paths: Sequence[str]) -> set[str]:
    """The template's union for notes is not the user's choice: it is for clones that lack the driver."""
    if not project.has_git or not project.root.is_dir():
        return set()
    names = git.join_fields(paths)
    answer = git.split_fields(git.run(project.root, "check-attr", "-z", "--stdin", "merge", stdin=names))
    chosen = set()
    for path, rule in zip(answer[::3], answer[2::3], strict=True):
        is_the_templates = rule == "union" and layout.classify(path).role is Role.NOTE
        if rule not in ("unspecified", NAME) and not is_the_templates:
            chosen.add(path)
    return chosen
