"""What a person should know once `bookend init` has run."""

import os
import shlex
import shutil
from collections.abc import Iterator, Sequence

from bookend_lint.scaffold import commit_hook, hook_script, private
from bookend_lint.scaffold.answers import change_command
from bookend_lint.scaffold.origin import is_remote
from bookend_lint.scaffold.plan import Plan
from bookend_lint.scaffold.steps import LEAVE, Step
from bookend_lint.workspace.config import CONFIG


def notices(plan: Plan, steps: Sequence[Step]) -> Iterator[str]:
    yield from _on_readers(plan)
    has_hook = not any(step.verb == LEAVE and step.file.name == commit_hook.NAME for step in steps)
    if has_hook and plan.hook == commit_hook.UNATTENDED:
        yield (
            "The commit hook runs with --unattended, so that a backup job goes on: it refuses a new "
            "credential and nothing else. To make it strict, run `bookend init --hook git`."
        )
    if not plan.is_private:
        yield from _on_source(plan)
    if not shutil.which("bookend"):
        found = hook_script.commands()
        cure = f"Add {os.path.dirname(found[0])} to PATH." if found else "Install it where PATH finds it."
        yield f"`bookend` is not on PATH, so the assistant will have to edit the files by hand. {cure}"


def next_steps(plan: Plan) -> Iterator[str]:
    root = plan.project.root
    if str(root) != os.getcwd():
        place = os.path.relpath(root) if root.is_relative_to(os.getcwd()) else str(root)
        yield f"cd {shlex.quote(place)}"
    if not plan.is_private and plan.project.ask_git("status", "--porcelain"):
        yield "git status  # see what you are about to commit"
        yield 'git add -A && git commit -m "Set up Bookend"'
    yield 'Start your assistant in that folder, and say "good morning".'


def _on_readers(plan: Plan) -> Iterator[str]:
    if plan.is_private:
        yield "This workspace is private: git ignores it, and so keeps no history or backup of it."
        ours = plan.project.ask_git("diff", "--name-only", "-G[Bb]ookend|^@AGENTS.md").split("\n")
        if any(ours):
            yield (
                f"An earlier run added lines to {', '.join(filter(None, ours))}, which git tracks. "
                "Take them out before you commit; `git diff` shows them."
            )
        if plan.paths.agents == private.INSTRUCTIONS:
            yield f"The protocol is in {private.INSTRUCTIONS}. Tell any assistant but Claude Code to read it."
    elif readers := plan.project.readers():
        yield (
            f"Once committed, the memory can be read by {readers}. "
            "To keep it on this machine, run `bookend init --private` before you commit."
        )


def _on_source(plan: Plan) -> Iterator[str]:
    answers = plan.rendering.answers
    if plan.project.ask_git("check-ignore", "--", str(plan.project.root / CONFIG)):
        yield f"Git ignores {CONFIG}, and `copier update` would remove it. Commit it with `git add -f`."
    if "_commit" not in answers:
        yield (
            "This Bookend was installed without its git history, so there is no commit to pin and "
            "`copier update` will not work here. An install from a clone or a git URL has one."
        )
    elif not is_remote(answers["repo_url"]) and (answers["ci"] or answers["preset"] == "bookend"):
        yield (
            "Bookend is known here only by a path on this machine, which teammates and CI runners cannot "
            f"reach. Before you share the workspace, run `{change_command(plan.project, 'repo_url=URL')}`."
        )
