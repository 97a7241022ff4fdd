"""What a person should know and do once `bookend init` has run."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from bookend_lint import hosts
from bookend_lint.core import git
from bookend_lint.core.roots import CONFIG
from bookend_lint.history import working_tree
from bookend_lint.setup import allowlist, commit_hook, private, programs
from bookend_lint.setup.account import Done
from bookend_lint.setup.changes import files_to_commit, our_files
from bookend_lint.setup.origin import is_gone, is_remote
from bookend_lint.setup.plan import Plan
from bookend_lint.setup.project import is_personal, read_lines
from bookend_lint.setup.runners import PRE_COMMIT_CONFIG
from bookend_lint.setup.steps import Action
from bookend_lint.setup.workflow import workflow_path
from bookend_lint.text.wording import first_few, series
from bookend_lint.workspace import BASELINE

_GIVE_URL = "run `bookend init --data repo_url=URL`, with the git URL of Bookend's repository"


def next_steps(plan: Plan, written: Sequence[str]) -> Iterator[str]:
    """A line for each thing that is left to do: a command to type, or a sentence."""
    if not shutil.which("bookend"):
        yield f"`bookend` is not on PATH, where your assistant looks for it. {_path_cure()}"
    if not written:
        return
    if plan.choices.personal:
        yield "bookend remember --personal 'A fact that is true in every project.'"
        return
    if str(plan.project.root) != os.getcwd():
        yield f"cd {shlex.quote(str(plan.project.root))}"
    yield from _committing(plan)
    is_a_start = plan.is_new and not plan.is_upgrade
    for host in map(hosts.load, plan.answers["assistants"]):
        for path, sentence in host.left_to_do.items():
            if is_a_start or any(one.startswith(path) for one in written):
                yield sentence
    with_a_server = [host.title for host in map(hosts.load, plan.choices.hosts) if host.mcp_settings]
    if with_a_server:  # its first start may have to install its library
        yield f"For {series(with_a_server)}: run `bookend mcp` once, end it with Ctrl-C, and restart the app."
    if is_a_start and plan.answers.get("auto_memory"):
        yield "Optional: Claude Code keeps a second memory. To stop it, have it turn autoMemoryEnabled off."
    if not plan.is_upgrade:
        yield 'Start your assistant in that folder, agree if it asks for your trust, and say "good morning".'
    if is_a_start and plan.answers["commit"]:
        yield "To see what it remembers, at any time: `bookend view`."


def _path_cure() -> str:
    found = programs.own_paths()
    if not found:
        return "Install it there."
    folder = os.path.dirname(found[0])
    if sys.platform == "win32":
        return f"Add {folder} to PATH."
    profile = "~/.zshrc" if os.environ.get("SHELL", "").endswith("zsh") else "~/.bashrc"
    setting = shlex.quote(f'export PATH={shlex.quote(folder)}:"$PATH"')
    return f"Run `echo {setting} >> {profile}`, and open a new terminal."


def _committing(plan: Plan) -> Iterator[str]:
    """The command that commits the memory and our files, and nothing else."""
    if plan.choices.private:
        return
    if plan.answers["commit"] and not plan.project.ask_git("rev-parse", "-q", "--verify", "HEAD"):
        return  # the first wrap will
    wanted, others = _uncommitted(plan)
    # There may be years of notes, and git takes a pattern as well.
    patterns = dict.fromkeys(re.sub(r"\d{4}-\d\d-\d\d(?=\.md$)", "????-??-??", path) for path in wanted)
    message = "Upgrade Bookend" if plan.is_upgrade else "Set up Bookend"
    if wanted:
        yield f'git add {shlex.join(patterns) if others else "-A"} && git commit -m "{message}"'


def _uncommitted(plan: Plan) -> tuple[list[str], list[str]]:
    """The paths that `git add -A` would take: the memory and our files, and any others."""
    project, layout = plan.project, plan.workspace.layout
    ours = {*our_files(plan), project.top / PRE_COMMIT_CONFIG}
    ours.update(project.root / path for path in (BASELINE, *plan.preset.settings))
    if allowlist.is_needed(project, ours):
        ours.add(project.root / allowlist.NAME)
    listing = git.run(project.top, "status", "--porcelain", "-z", "--untracked-files=all", "--no-renames")
    wanted: list[str] = []
    others: list[str] = []
    for row in git.split_fields(listing):
        file = project.top / row[len("XY ") :]
        path = Path(os.path.relpath(file, project.root)).as_posix()
        if layout.is_own(path):
            continue  # that it leaves git is staged already
        if file in ours or is_personal(layout, path):
            wanted.append(path)
        else:
            others.append(path)
    return wanted, others


def notices(plan: Plan, steps: Sequence[Done]) -> Iterator[str]:
    """A paragraph for each thing that could come as a surprise. An upgrade names only what is wrong."""
    if plan.is_joining and plan.is_outdated:
        yield "The team's files are from an earlier Bookend. To upgrade them, run `bookend init` again."
    if not plan.is_upgrade:
        yield from _about_sharing(plan)
        has_hook = not any(
            one.action == Action.LEAVE and Path(one.path).name == commit_hook.NAME for one in steps
        )
        if has_hook and plan.choices.hook == commit_hook.UNATTENDED:
            yield (
                "The commit hook runs with --unattended, so that a backup job goes on: it refuses a new "
                "credential and nothing else. To make it strict, run `bookend init --hook git`."
            )
    if plan.choices.private:
        yield from _about_tracked_files(plan)
    else:
        yield from _about_ignored_files(plan)
        yield from _about_the_source(plan)


def _about_sharing(plan: Plan) -> Iterator[str]:
    if plan.choices.private:
        yield "This workspace is private: git ignores it, and so keeps no history or backup of it."
        if plan.paths.agents == private.INSTRUCTIONS:
            yield f"The protocol is in {private.INSTRUCTIONS}. Tell any assistant but Claude Code to read it."
        return
    yield from _about_other_files(plan)
    if plan.workspace.config.team:
        yield (
            "The state and the notes are yours: git ignores them, and so keeps no backup of them. "
            f"All else is the team's, such as {plan.paths.memory}, topic files and any USER.md."
        )
        if not plan.recorded.get("team"):
            yield "Each teammate runs `bookend init` in their own clone, once."
        return
    readers = plan.project.readers()
    if readers and plan.is_new:
        yield (
            f"Once committed, the memory can be read by {readers}. "
            "To keep it on this machine, run `bookend init --private` before you commit."
        )
    if plan.project.suits_a_team():
        yield (
            "Several people commit here, and one state for all of them will conflict. With "
            "`bookend init --team`, each has their own state and notes, and only lasting facts are shared."
        )


def _about_other_files(plan: Plan) -> Iterator[str]:
    if not plan.is_new or not allowlist.is_needed(plan.project, files_to_commit(plan)):
        return
    others = _uncommitted(plan)[1] if plan.project.has_git else []
    if others:
        yield (
            f"Git also sees {series(first_few(others, 3))}, since {allowlist.NAME} lets them through or is a "
            "link. If one may hold a key, change that before anyone runs `git add -A`."
        )
    else:
        yield (
            f"The folder holds other files, so {allowlist.NAME} lets git see only the memory and Bookend's "
            "files. To commit more, add it there."
        )


def _about_tracked_files(plan: Plan) -> Iterator[str]:
    changed = plan.project.ask_git("diff", "--name-only", "-G[Bb]ookend|^@AGENTS.md").splitlines()
    if changed:
        yield (
            f"An earlier run added lines to {', '.join(changed)}, which git tracks. "
            "Take them out before you commit; `git diff` shows them."
        )


def _about_ignored_files(plan: Plan) -> Iterator[str]:
    """nanobot's own .gitignore, for one, hides all that it does not know."""
    project, layout = plan.project, plan.workspace.layout
    layouts = [project.root / file.path for file in plan.preset.files if not layout.is_own(file.path)]
    present = [
        file for file in (*files_to_commit(plan), *layouts) if file.is_file() and not file.is_symlink()
    ]
    if not present or not project.has_git:
        return
    with working_tree(plan.workspace) as subject:
        ignored = subject.git.ignored(
            Path(os.path.relpath(file, project.root)).as_posix() for file in present
        )
    if CONFIG in ignored:  # otherwise they were probably ignored on purpose
        yield (
            "Git ignores some of the files, so a clone would lack them and `copier update` would remove "
            f"Bookend's. To commit them, run `git add -f {shlex.join(ignored)}`."
        )


def _about_the_source(plan: Plan) -> Iterator[str]:
    """Whether pre-commit and CI can install Bookend, and the right one."""
    url, workflow = plan.answers["repo_url"], workflow_path(plan.project)
    workflow_lines = read_lines(plan.project.top / workflow)
    is_being_shared = not plan.is_upgrade and (plan.answers["team"] or plan.project.readers())
    if any('BOOKEND_SOURCE: ""' in line for line in workflow_lines) and not plan.choices.dry_run:
        yield f"{workflow} cannot install Bookend, so it fails at every push. Delete it, or {_GIVE_URL}."
    elif is_gone(url):
        yield f"Bookend is not at {url}, where pre-commit and CI look for it. To fix that, {_GIVE_URL}."
    elif url and plan.is_upgrade and plan.answers.get("_commit", "") not in ("", plan.origin.commit):
        yield (
            f"This copy of Bookend knows no commit that {url} has, so it left the pins for pre-commit and "
            "CI as they were. To move them, commit, and run `copier update --defaults` and `bookend init`."
        )
    elif is_being_shared and not url and plan.answers["ci"] and not workflow_lines:
        yield f"There is no GitHub workflow, since it could not install Bookend. For one, {_GIVE_URL}."
    elif is_being_shared and url and not is_remote(url) and (plan.answers["ci"] or plan.preset.strict):
        yield (
            "Bookend is known here only by a path on this machine, which teammates and CI runners cannot "
            f"reach. Before you share the workspace, {_GIVE_URL}."
        )
