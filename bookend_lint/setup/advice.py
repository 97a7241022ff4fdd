"""What a person should know once `bookend init` has run."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from bookend_lint import hosts
from bookend_lint.core import git
from bookend_lint.core.roots import CONFIG
from bookend_lint.history import working_tree
from bookend_lint.setup import allowlist, commit_hook, private, programs
from bookend_lint.setup.changes import files_to_commit, our_files, workflow_path
from bookend_lint.setup.origin import is_gone, is_remote
from bookend_lint.setup.plan import Plan
from bookend_lint.setup.project import Project, is_personal, read_lines
from bookend_lint.setup.runners import PRE_COMMIT_CONFIG
from bookend_lint.text.wording import first_few, series
from bookend_lint.workspace import BASELINE

_GIVE_URL = "run `bookend init --data repo_url=URL`, with the git URL of Bookend's repository"


def notices(plan: Plan, *, has_hook: bool) -> Iterator[str]:
    """A paragraph for each thing about this set-up that could come as a surprise."""
    if plan.is_private:
        yield from _about_privacy(plan)
    else:
        yield from _about_readers(plan)
        yield from _about_other_files(plan)
    if has_hook and plan.hook == commit_hook.UNATTENDED:
        yield (
            "The commit hook runs with --unattended, so that a backup job goes on: it refuses a new "
            "credential and nothing else. To make it strict, run `bookend init --hook git`."
        )
    if not plan.is_private:
        yield from _about_ignored_files(plan)
        yield from _about_updates(plan)
        yield from _about_the_url(plan)
    if not shutil.which("bookend"):
        cure = _path_cure()
        yield f"`bookend` is not on PATH, so the assistant will have to edit the files by hand. {cure}"


def left_to_do(plan: Plan) -> Iterator[str]:
    """What only the user can allow or decide, for each assistant that this run has wired."""
    answers = plan.rendering.answers
    wired_before = () if plan.is_new else plan.recorded.get("assistants", ())
    for name in answers["assistants"]:
        if name in wired_before:
            continue
        host = hosts.load(name)
        if host.left_to_do:
            yield f"Left to do in {host.title}: {host.left_to_do}"
        for question, notice in host.notices.items():
            if answers.get(question):
                yield notice


def next_steps(plan: Plan) -> list[str]:
    steps = []
    root = plan.project.root
    if str(root) != os.getcwd():
        place = os.path.relpath(root) if root.is_relative_to(os.getcwd()) else str(root)
        steps.append(f"cd {shlex.quote(place)}")
    to_add = [] if plan.is_private else _what_to_add(plan)
    if to_add:
        steps.append("git status  # see what you are about to commit")
        steps.append(f'git add {shlex.join(to_add)} && git commit -m "Set up Bookend"')
    steps.append('Start your assistant in that folder, and say "good morning".')
    return steps


def _what_to_add(plan: Plan) -> list[str]:
    """The arguments with which `git add` takes the memory and our files, and nothing else."""
    wanted, others = _uncommitted(plan)
    if not others:
        return ["-A"] if wanted else []
    # There may be years of notes, and git takes a pattern as well.
    return list(dict.fromkeys(re.sub(r"\d{4}-\d\d-\d\d(?=\.md$)", "????-??-??", path) for path in wanted))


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


def _path_cure() -> str:
    found = programs.own_paths()
    if not found:
        return "Install it where PATH finds it."
    folder = os.path.dirname(found[0])
    if sys.platform == "win32":
        return f"Add {folder} to PATH."
    return (
        "Add this line to ~/.zshrc (on a Mac) or ~/.bashrc, and open a new terminal: "
        f'`export PATH={shlex.quote(folder)}:"$PATH"`'
    )


def _about_privacy(plan: Plan) -> Iterator[str]:
    yield "This workspace is private: git ignores it, and so keeps no history or backup of it."
    changed = plan.project.ask_git("diff", "--name-only", "-G[Bb]ookend|^@AGENTS.md").splitlines()
    if changed:
        yield (
            f"An earlier run added lines to {', '.join(changed)}, which git tracks. "
            "Take them out before you commit; `git diff` shows them."
        )
    if plan.paths.agents == private.INSTRUCTIONS:
        yield f"The protocol is in {private.INSTRUCTIONS}. Tell any assistant but Claude Code to read it."


def suits_a_team(project: Project) -> bool:
    preset = project.preset()
    return len(project.authors()) > 1 and not (preset and preset.adopted)


def _about_readers(plan: Plan) -> Iterator[str]:
    if plan.workspace.config.team:
        yield (
            "The state and the notes are yours: git ignores them, and so keeps no backup of them. "
            f"All else is the team's, such as {plan.paths.memory}, topic files and any USER.md. "
            "Each teammate runs `bookend init` here once."
        )
        return
    readers = plan.project.readers()
    if readers and plan.is_new:
        yield (
            f"Once committed, the memory can be read by {readers}. "
            "To keep it on this machine, run `bookend init --private` before you commit."
        )
    if suits_a_team(plan.project):
        yield (
            "Several people commit here, and one state for all of them will conflict. With "
            "`bookend init --team`, each has their own state and notes, and only lasting facts are shared."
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


def _about_updates(plan: Plan) -> Iterator[str]:
    if "_commit" not in plan.rendering.answers:
        yield (
            "This Bookend was installed without its git history, so there is no commit to pin and "
            "`copier update` will not work here. An install from a clone or a git URL has one."
        )


def _about_the_url(plan: Plan) -> Iterator[str]:
    answers = plan.rendering.answers
    url, workflow = answers["repo_url"], workflow_path(plan.project)
    if not url:
        workflow_lines = read_lines(plan.project.top / workflow)
        if any('BOOKEND_SOURCE: ""' in line for line in workflow_lines):
            yield f"{workflow} cannot install Bookend, so it fails at every push. Delete it, or {_GIVE_URL}."
        elif answers["ci"] and not workflow_lines:
            yield f"There is no GitHub workflow, since it could not install Bookend. For one, {_GIVE_URL}."
    elif is_gone(url):
        yield f"Bookend is not at {url}, where pre-commit and CI look for it. To fix that, {_GIVE_URL}."
    elif not is_remote(url) and (answers["ci"] or plan.preset.strict):
        yield (
            "Bookend is known here only by a path on this machine, which teammates and CI runners cannot "
            f"reach. Before you share the workspace, {_GIVE_URL}."
        )
