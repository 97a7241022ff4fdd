"""Choosing the kind of commit hook, and installing it next to any that is there."""

import os
import posixpath
import re
import shlex
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from bookend_lint.core.errors import BookendError
from bookend_lint.core.roots import CONFIG
from bookend_lint.markdown import Document, Edit
from bookend_lint.setup import runners
from bookend_lint.setup.programs import PROBE, shell_loop
from bookend_lint.setup.project import Project, read_lines
from bookend_lint.setup.steps import Action, Step, ensure

NAME = "pre-commit"
AUTO, PLAIN, UNATTENDED, NONE = "auto", "git", "unattended", "none"
RUNNERS = (runners.PRE_COMMIT, runners.PREK)
HOOK_KINDS = (AUTO, *RUNNERS, PLAIN, UNATTENDED, NONE)

_MARKER = "# bookend:"
_END = f"{_MARKER}end"
_SHELL_SHEBANG = re.compile(r"#!.*\b(?:ba|da|k|z)?sh\b")

# The block is a subshell, so it leaves no variable behind and ends the script only to refuse a commit.
# It skips a branch that has no workspace. A broken Python fails too, often with status 1, so a failure
# counts only if the same program then passes the probe. Otherwise the next program is tried.
_SCRIPT = """\
(
  [ -e {config} ] || exit 0
  {for_each_program}
    [ -x "$bookend" ] || continue
    "$bookend" {arguments} && exit 0
    status=$?
    "$bookend" {probe} >/dev/null 2>&1 || continue
    {after_failure}
  done
  {without_bookend}
) || exit"""
_STRICT = {
    "after_failure": 'exit "$status"',
    "without_bookend": (
        "echo \"bookend: missing or broken. Install it and run 'bookend init' (if its clone has moved: "
        "'NEW-PLACE/bin/bookend init'), or commit with --no-verify.\" >&2\n  exit 1"
    ),
}
# With --unattended, status 1 means a new credential and nothing else.
_UNATTENDED = {
    "after_failure": '[ "$status" = 1 ] && exit 1 || exit 0',
    "without_bookend": 'echo "bookend: missing or broken, so this commit was not checked." >&2',
}


def usual_file(project: Project) -> Path:
    """Where the hook is, unless core.hooksPath is set."""
    return project.git_file(f"hooks/{NAME}")


def configured_file(project: Project) -> Path:
    """The hook that git starts, wherever core.hooksPath has put it."""
    folder = project.ask_git("rev-parse", "--git-path", "hooks")
    return project.top / folder / NAME if folder else usual_file(project)


def husky_file(project: Project) -> Path | None:
    """The user's script, if the hook is one of husky 9's, which starts that script and then exits."""
    folder = configured_file(project).parent
    if folder.name == "_" and (folder / "h").is_file():
        return folder.parent / NAME
    return None


def installed_block(project: Project) -> list[str]:
    """The lines of this workspace's block in the hook. Empty if it has none."""
    lines = read_lines(usual_file(project))
    rows = _find_block(project.subfolder, lines)
    return lines[rows] if rows else []


def installed(project: Project) -> str | None:
    """The kind of hook that is in place: one of ours, or a runner's."""
    block = installed_block(project)
    if any("--unattended" in line for line in block):
        return UNATTENDED
    if block:
        return PLAIN
    return runners.generated_by(read_lines(usual_file(project)))


def choose(project: Project, *, strict: bool, runner_can_work: bool) -> str:
    """The kind that `auto` means here. A choice that was made before stands."""
    present = installed(project)
    if present in (PLAIN, UNATTENDED):
        return present
    if not strict:
        return UNATTENDED
    if not runner_can_work:
        return PLAIN
    if present:
        return present
    if read_lines(usual_file(project)):
        return PLAIN  # a runner would rename the user's own hook, and a script can depend on its name
    for runner in RUNNERS:
        if shutil.which(runner) and not runners.too_old(runner, hook=[]):
            return runner
    return PLAIN


def outdated_runner(project: Project, kind: str) -> str:
    """Why the runner that would read the config here cannot take Bookend's entry. Empty if it can."""
    hook = read_lines(usual_file(project))
    runner = runners.generated_by(hook)
    if not runner:
        runner = kind if kind in RUNNERS else runners.PRE_COMMIT  # the user may start that one by hand
    problem = runners.too_old(runner, hook)
    if not problem:
        return ""
    if runners.has_entry(project.top):
        return f"{problem}. Upgrade it, or run `pre-commit uninstall` and then `bookend init`."
    return f"{problem}, so the entry is not added."


def steps(project: Project, kind: str) -> Iterator[Step]:
    """The step, if one is needed, that installs this kind of hook or says why it cannot."""
    if kind == NONE:
        return
    file = usual_file(project)
    configured, husky = configured_file(project), husky_file(project)
    if husky:
        yield from _leave_shared(project, husky, kind, "husky runs it")
    elif configured.parent.resolve() != file.parent.resolve():
        yield from _leave_shared(project, configured, kind, "core.hooksPath is set")
    elif kind in RUNNERS and installed(project) in RUNNERS:
        return
    elif file.is_symlink() or not file.parent.resolve().is_relative_to(project.git_file("")):
        yield from _leave_shared(project, file, kind, "it is a link")
    elif kind in RUNNERS:
        yield Step(Action.RUN, file, f"{kind} install", partial(_install_runner, project, kind))
    elif file.exists() and not os.access(file, os.X_OK):
        yield Step(
            Action.LEAVE, file, "it is switched off. Remove it or make it executable, and run this again."
        )
    else:
        yield from _plain_steps(project, unattended=kind == UNATTENDED)


def _leave_shared(project: Project, file: Path, kind: str, reason: str) -> Iterator[Step]:
    if runners.mentions(file, "bookend check"):
        return
    command = _check_command(project.subfolder)
    if kind == UNATTENDED:
        command += " --unattended"
    # A line at the end would never run if the script ends in `exit` or `exec`.
    yield Step(Action.LEAVE, file, f"{reason}, so others may use this hook. Make it run `{command}` first.")


def _plain_steps(project: Project, *, unattended: bool) -> Iterator[Step]:
    block = _new_block(project.subfolder, unattended=unattended)
    seed = os.fsencode("\n".join(["#!/bin/sh", *block, ""]))
    merge = partial(_set_block, project.subfolder, block)
    for step in ensure(usual_file(project).parent.resolve(), NAME, seed, merge, "Bookend's check"):
        yield step if step.action == Action.LEAVE else step._replace(take=partial(_write_executable, step))


def _write_executable(step: Step) -> None:
    step.take()
    step.file.chmod(step.file.stat().st_mode | 0o100)


def _install_runner(project: Project, runner: str) -> None:
    program = shutil.which(runner)
    if not program:
        raise BookendError(f"{runner} is not on PATH. Install it, or use `--hook git`.")
    # A runner keeps the hook that it finds and goes on running it, so our block would check twice.
    if installed_block(project):
        remove_block = partial(_set_block, project.subfolder, [])
        for step in ensure(usual_file(project).parent.resolve(), NAME, b"", remove_block):
            step.take()
    done = subprocess.run(
        [program, "install"], cwd=project.top, stdin=subprocess.DEVNULL, capture_output=True, check=False
    )
    if done.returncode:
        reason = " ".join((done.stderr or done.stdout).decode(errors="replace").split())
        raise BookendError(f"`{runner} install` failed ({reason}). Run `bookend init --hook git` instead.")


def _new_block(subfolder: str, *, unattended: bool) -> list[str]:
    """The block that checks the workspace in this subfolder, markers included."""
    arguments = ["check", "--staged"]
    if unattended:
        arguments.append("--unattended")
    script = _SCRIPT.format(
        config=shlex.quote(posixpath.join(".", subfolder, CONFIG)),
        for_each_program=shell_loop(),
        arguments=shlex.join([*arguments, f"./{subfolder}"]),
        probe=shlex.join(PROBE),
        **(_UNATTENDED if unattended else _STRICT),
    )
    return [_start(subfolder), *script.split("\n"), _END]


def _find_block(subfolder: str, lines: Sequence[str]) -> slice | None:
    """The rows of this workspace's block in a script, if it has one."""
    if _start(subfolder) not in lines:
        return None
    start = lines.index(_start(subfolder))
    for row in range(start + 1, len(lines)):
        if lines[row] == _END:
            return slice(start, row + 1)
        if lines[row].startswith(_MARKER):
            break
    raise BookendError(f"Bookend's block has lost its last line, `{_END}`. Put that back.")


def _set_block(subfolder: str, lines: Sequence[str], script: Document) -> Document:
    """Replace our block in a script. A new one goes first, since the script may end in `exit` or `exec`."""
    rows = _find_block(subfolder, script.lines)
    if rows:
        return script.edited([Edit(rows.start, rows.stop, lines)])
    has_shebang = script.text.startswith("#!")
    if "\0" in script.text or (has_shebang and not _SHELL_SHEBANG.match(script.text)):
        raise BookendError(f"it is not a shell script. Make it run `{_check_command(subfolder)}`.")
    row = 1 if has_shebang else 0
    return script.edited([Edit(row, row, lines)])


def _check_command(subfolder: str) -> str:
    """What a hook of the user's own should run."""
    return f"bookend check --staged {shlex.quote(subfolder)}" if subfolder else "bookend check --staged"


def _start(subfolder: str) -> str:
    return f"{_MARKER}start {subfolder}".rstrip()
