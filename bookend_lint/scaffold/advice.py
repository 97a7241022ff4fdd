"""What a person should know once `bookend init` has run."""

import os
import shlex
import shutil
import sys
from collections.abc import Iterator

from bookend_lint import hosts
from bookend_lint.core.roots import CONFIG
from bookend_lint.scaffold import commit_hook, pins, private, programs
from bookend_lint.scaffold.origin import is_remote
from bookend_lint.scaffold.plan import Plan
from bookend_lint.scaffold.project import read_lines
from bookend_lint.scaffold.setup import workflow_path

_GIVE_URL = "run `bookend init --data repo_url=URL`, with the git URL of Bookend's repository"


def notices(plan: Plan, *, has_hook: bool) -> Iterator[str]:
    """A paragraph for each thing about this set-up that could come as a surprise."""
    if plan.is_private:
        yield from _about_privacy(plan)
    else:
        yield from _about_readers(plan)
    if has_hook and plan.hook == commit_hook.UNATTENDED:
        yield (
            "The commit hook runs with --unattended, so that a backup job goes on: it refuses a new "
            "credential and nothing else. To make it strict, run `bookend init --hook git`."
        )
    if not plan.is_private:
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
    if not plan.is_private and plan.project.ask_git("status", "--porcelain"):
        steps.append("git status  # see what you are about to commit")
        steps.append('git add -A && git commit -m "Set up Bookend"')
    steps.append('Start your assistant in that folder, and say "good morning".')
    return steps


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


def _about_readers(plan: Plan) -> Iterator[str]:
    readers = plan.project.readers()
    if readers and plan.is_new:
        yield (
            f"Once committed, the memory can be read by {readers}. "
            "To keep it on this machine, run `bookend init --private` before you commit."
        )


def _about_updates(plan: Plan) -> Iterator[str]:
    answers = plan.rendering.answers
    if plan.project.ask_git("check-ignore", "--", str(plan.project.root / CONFIG)):
        yield f"Git ignores {CONFIG}, and `copier update` would remove it. Commit it with `git add -f`."
    if "_commit" not in answers:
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
    elif pins.is_gone(url):
        yield f"Bookend is not at {url}, where pre-commit and CI look for it. To fix that, {_GIVE_URL}."
    elif not is_remote(url) and (answers["ci"] or plan.preset.strict):
        yield (
            "Bookend is known here only by a path on this machine, which teammates and CI runners cannot "
            f"reach. Before you share the workspace, {_GIVE_URL}."
        )
