"""What `bookend init` does, as steps. `--dry-run` prints the same steps and takes none.

A file that is added to the template needs no code here: it is created where it is missing, and if
it is JSON it is merged into the settings that exist.
"""

import json
import os
import re
import shutil
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from bookend_lint.core import files
from bookend_lint.core.errors import BookendError
from bookend_lint.scaffold import answers, commit_hook, merges, pre_commit_config, private
from bookend_lint.scaffold.origin import Origin
from bookend_lint.scaffold.project import Project
from bookend_lint.scaffold.settings import add_settings
from bookend_lint.scaffold.steps import LEAVE, RUN, Step, ensure
from bookend_lint.scaffold.template import ANSWERS, Rendering, render
from bookend_lint.text.encoding import decode, split_lines
from bookend_lint.workspace import git
from bookend_lint.workspace.config import PROTOCOL, Paths, preset_paths
from bookend_lint.workspace.config_file import read_settings
from bookend_lint.workspace.document import Document

WORKFLOW = ".github/workflows/bookend.yml"
_MAY_CHANGE = ("assistants", "subfolder", "_commit")  # the answers that a later run can alter
_IMPORTERS = ("CLAUDE.md", "GEMINI.md")


class Plan(NamedTuple):
    project: Project
    rendering: Rendering
    answers_file: str
    recorded: Mapping[str, Any]
    hook: str
    is_private: bool

    @property
    def is_new(self) -> bool:
        """Whether Bookend has only just come to this project, by `init` or by a plain `copier copy`."""
        answers_file = self.project.root / self.answers_file
        return not self.recorded or not (self.is_private or self.project.tracks(answers_file))

    @property
    def usual_paths(self) -> Paths:
        return preset_paths(self.rendering.answers["preset"])

    @property
    def paths(self) -> Paths:
        own = self.rendering.answers["paths"] | read_settings(self.project.root).get("paths", {})
        return self.usual_paths._replace(**own)


def make_plan(
    project: Project, origin: Origin, given: Mapping[str, Any], *, hook: str, is_private: bool, ask: bool
) -> Plan:
    """Settle every answer. Nothing is written, so bad input or a change of mind leaves no trace."""
    if not shutil.which("git"):
        raise BookendError("git is not on PATH, and the memory's history lives in it. Install git.")
    if is_private and hook in commit_hook.RUNNERS:
        raise BookendError(f"{hook} needs a committed config, which --private rules out. Use `--hook git`.")
    name, recorded = answers.on_record(project)
    data = answers.settle(project, recorded, given)
    if recorded:
        # The pin is the workspace's own, whichever version of Bookend is running.
        data = {"_commit": "", "_src_path": "", **data}
    else:
        may_add_config = hook != commit_hook.UNATTENDED
        data |= answers.implied(project, is_private=is_private, may_add_config=may_add_config)
    if is_private:
        # `copier update` takes an ignored file for one that the user deleted. With no commit, it declines.
        data["_commit"] = ""
    rendering = render(origin, data, answers.suggested(project, ask=ask), ask=ask and not recorded)
    if hook == commit_hook.AUTO:
        is_pinned = "_commit" in rendering.answers and rendering.answers["repo_url"]
        can_work = not is_private and bool(is_pinned or shutil.which("bookend"))
        hook = commit_hook.choose(project, rendering.answers["preset"], runner_can_work=can_work)
    return Plan(project, rendering, name, recorded, hook, is_private)


def steps(plan: Plan) -> Iterator[Step]:
    """Each step is planned only when it is asked for, so that it sees what the earlier ones did."""
    project = plan.project
    if not project.has_git:
        yield Step(RUN, project.top / ".git", "git init", partial(_start_git, project.top))
    hook = plan.hook
    if plan.is_private:
        yield from private.hide(project, plan.paths, _our_files(plan))
        yield from private.spare_shared(project, _workspace_steps(plan))
    else:
        yield from _workspace_steps(plan)
        yield from _workflow_steps(plan)
        for step in _pre_commit_steps(plan):
            yield step
            if step.verb == LEAVE and hook in commit_hook.RUNNERS:
                hook = commit_hook.PLAIN
    yield from commit_hook.steps(project, hook)


def _start_git(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    git.run(folder, "init", "--quiet")


def _destinations(plan: Plan) -> dict[str, str]:
    """Where in the workspace each rendered file goes, but for the two that belong to the git root."""
    usual, own = plan.usual_paths, plan.paths
    moved = dict(zip(usual, own, strict=True))
    moved |= {ANSWERS: plan.answers_file, f"{usual.notes}/.gitattributes": f"{own.notes}/.gitattributes"}
    if plan.is_private and plan.project.tracks(plan.project.root / "CLAUDE.md"):
        moved["CLAUDE.md"] = private.INSTRUCTIONS
    if plan.is_private and plan.project.tracks(plan.project.root / ".claude/settings.json"):
        moved[".claude/settings.json"] = ".claude/settings.local.json"
    names = [name for name in plan.rendering.files if name not in (WORKFLOW, pre_commit_config.NAME)]
    # The answers come last: they tell the next run that this one got through.
    return {name: moved.get(name, name) for name in sorted(names, key=lambda name: name == ANSWERS)}


def _our_files(plan: Plan) -> Iterator[Path]:
    yield from (plan.project.root / path for path in _destinations(plan).values())
    if plan.rendering.answers["ci"]:
        yield plan.project.top / _workflow_path(plan.project)
    if plan.rendering.answers["owns_pre_commit_config"]:
        yield plan.project.top / pre_commit_config.NAME


def _workspace_steps(plan: Plan) -> Iterator[Step]:
    root, agents = plan.project.root, plan.paths.agents
    for name, path in _destinations(plan).items():
        seed = plan.rendering.files[name]
        if name == Paths().agents:
            yield from _protocol_steps(plan, path, seed)
        elif name in _IMPORTERS:
            if os.path.realpath(root / path) != os.path.realpath(root / agents):
                yield from ensure(root, path, seed, merges.add_import, "the line @AGENTS.md")
        elif name == ANSWERS:
            if any(plan.rendering.answers.get(key) != plan.recorded.get(key) for key in _MAY_CHANGE):
                yield from ensure(root, path, seed, partial(_replace_answers, plan, seed), "the answers")
        elif name.endswith(".gitattributes"):
            yield from ensure(
                root, path, seed, partial(merges.add_attributes, _lines(seed)), "the merge rule"
            )
        elif name.endswith(".json"):
            yield from ensure(root, path, seed, partial(add_settings, json.loads(seed)), "Bookend's settings")
        else:
            yield from ensure(root, path, seed)


def _protocol_steps(plan: Plan, path: str, seed: bytes) -> Iterator[Step]:
    # `copier update` may have brought a newer text than that of the Bookend that is running.
    rendered = plan.rendering.files[PROTOCOL]
    text = files.read(plan.project.root / PROTOCOL) or rendered
    merge = partial(merges.add_protocol, _lines(text))
    seed = seed.replace(rendered, "\n".join([*_lines(text), ""]).encode(errors="surrogateescape"))
    yield from ensure(plan.project.root, path, seed, merge, "the Bookend Protocol")


def _replace_answers(plan: Plan, seed: bytes, answers_file: Document) -> Document:
    if not plan.recorded:
        raise BookendError("it holds another template's answers. Rename it, and run `bookend init` again.")
    return Document(answers_file.file, seed)


def _workflow_steps(plan: Plan) -> Iterator[Step]:
    if seed := plan.rendering.files.get(WORKFLOW):
        merge = partial(merges.move_workflow_pin, _lines(seed))
        yield from ensure(plan.project.top, _workflow_path(plan.project), seed, merge, "Bookend's pin")


def _workflow_path(project: Project) -> str:
    """Named for its subfolder, since a repository can hold several workspaces."""
    suffix = "".join(f"-{word}" for word in re.findall(r"\w+", project.subfolder))
    return WORKFLOW.replace(".yml", f"{suffix}.yml")


def _pre_commit_steps(plan: Plan) -> Iterator[Step]:
    # The entry is strict, so it stays out of a workspace whose commits must always go through.
    is_strict = plan.rendering.answers["preset"] == "bookend" and plan.hook != commit_hook.UNATTENDED
    if is_strict or plan.hook in commit_hook.RUNNERS:
        seed = plan.rendering.files[pre_commit_config.NAME]
        merge = partial(pre_commit_config.add_entry, _lines(seed))
        yield from ensure(plan.project.top, pre_commit_config.NAME, seed, merge, "Bookend's entry")


def _lines(data: bytes) -> list[str]:
    return split_lines(decode(data)[0])
