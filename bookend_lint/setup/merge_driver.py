"""Registering `bookend merge` with git.

Both the command and the files that it is for are recorded in git's own folder. So no tracked file
changes, and a clone that has not run `bookend init` merges as git always does.
"""

import shlex
from collections.abc import Iterator
from functools import partial

from bookend_lint.core import git
from bookend_lint.setup import programs
from bookend_lint.setup.project import ANY_DAY, Project
from bookend_lint.setup.steps import Action, Step, ensure_lines
from bookend_lint.workspace import BASELINE, Paths

NAME = "bookend"
_SETTING = f"merge.{NAME}.driver"
_ATTRIBUTES = "info/attributes"
_SOME_DAY = "2000-01-01.md"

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


def steps(project: Project, paths: Paths) -> Iterator[Step]:
    """The steps, if any are needed, that make git merge this workspace's memory with Bookend."""
    for_each_program = programs.shell_loop().replace("%", "%%")
    command = _COMMAND.format(for_each_program=for_each_program, probe=shlex.join(programs.PROBE))
    if _registered(project) != command:
        register = partial(git.run, project.top, "config", "--local", _SETTING, command)
        yield Step(Action.RUN, project.git_file("config"), f"git config {_SETTING}", register)

    lines = [_attribute_line(pattern) for pattern in _patterns(project, paths)]
    yield from ensure_lines(project.git_file(""), _ATTRIBUTES, lines, "the merge driver")


def listed_programs(project: Project) -> list[str] | None:
    """The paths that the driver tries before the `bookend` on PATH. None if it is not registered."""
    command = _registered(project)
    return programs.listed_in(command.replace("%%", "%")) if command else None


def rule_for(project: Project, path: str) -> str:
    """The merge rule that git applies to a path of the workspace. Empty if it has none."""
    answer = project.ask_git("check-attr", "merge", "--", str(project.root / path))
    return answer.rpartition(": ")[-1].replace("unspecified", "")


def _registered(project: Project) -> str:
    return project.ask_git("config", _SETTING)


def _patterns(project: Project, paths: Paths) -> Iterator[str]:
    """The patterns of the files to merge. One for which the user has chosen a rule keeps that."""
    for path in (paths.state, paths.memory, paths.archive, paths.backlog, paths.builds, BASELINE):
        if rule_for(project, path) in ("", NAME):
            yield project.pattern(project.root / path)
    # The template's union is for clones that lack the driver.
    if rule_for(project, f"{paths.notes}/{_SOME_DAY}") in ("", NAME, "union"):
        yield f"{project.pattern(project.root / paths.notes)}/{ANY_DAY}.md"


def _attribute_line(pattern: str) -> str:
    quoted = pattern.replace("\\", "\\\\").replace('"', '\\"')
    return f'"{quoted}" merge={NAME}'
