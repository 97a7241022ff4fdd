"""What `bookend init` does, as steps. `--dry-run` prints the same steps and takes none.

A file that is added to the template needs no code here: it is created where it is missing, and if
it is JSON it is merged into the settings that exist.
"""

import json
import os
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path

from bookend_lint.core import git
from bookend_lint.core.errors import BookendError
from bookend_lint.core.roots import CONFIG
from bookend_lint.core.versions import checksum, content_version
from bookend_lint.markdown import Document
from bookend_lint.setup import allowlist, commit_hook, merge_driver, private, team
from bookend_lint.setup.json_settings import add_settings
from bookend_lint.setup.origin import is_remote
from bookend_lint.setup.plan import Plan
from bookend_lint.setup.project import Project
from bookend_lint.setup.runners import PRE_COMMIT_CONFIG, add_entry
from bookend_lint.setup.steps import (
    IMPORT,
    Action,
    Step,
    add_attributes,
    add_import,
    add_protocol,
    ensure,
    move_workflow_pin,
    set_lines,
)
from bookend_lint.setup.template import ANSWERS, ATTRIBUTES
from bookend_lint.text.encoding import decode_lines, encode
from bookend_lint.workspace import PROTOCOL

_WORKFLOW = ".github/workflows/bookend.yml"
_CHANGEABLE_ANSWERS = ("assistants", "subfolder", "_commit", "_src_path", "repo_url", "ci", "layout", "team")


def planned_steps(plan: Plan) -> Iterator[Step]:
    """Every step, in order. Each is planned only when asked for, so that it sees what earlier ones did."""
    project = plan.project
    ours = files_to_commit(plan)
    is_among_others = allowlist.is_needed(project, ours)
    if is_among_others and not plan.is_private:
        yield from allowlist.steps(project, plan.workspace.layout, ours)
    if not project.has_git:
        yield Step(Action.RUN, project.top / ".git", "git init", partial(_start_git, project.top))
    hook = plan.hook
    if plan.is_private:
        layout = plan.workspace.layout
        yield from private.hide_all(project, layout, our_files(plan), everything=is_among_others)
        yield from private.leave_tracked(project, chain(allowlist.shut(project), _workspace_steps(plan)))
    else:
        # Whichever Bookend a teammate has, joining gives them nothing to commit.
        is_joining = not plan.has_wishes and team.is_new_clone(project)
        for step in _committed_steps(plan):
            lacks_entry = step.action == Action.LEAVE and step.file.name == PRE_COMMIT_CONFIG
            if lacks_entry and hook in commit_hook.RUNNERS:
                hook = commit_hook.PLAIN
            if not (is_joining and project.tracks(step.file)):
                yield step
        yield from merge_driver.steps(project, plan.workspace)
    yield from commit_hook.steps(project, hook)


def _committed_steps(plan: Plan) -> Iterator[Step]:
    if plan.workspace.config.team:
        yield from team.steps(plan.project, plan.workspace, plan.rendering.files[CONFIG])
    yield from _workspace_steps(plan)
    yield from _workflow_steps(plan)
    yield from _pre_commit_steps(plan)


def _start_git(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    git.run(folder, "init", "--quiet")


def _destinations(plan: Plan) -> dict[str, str]:
    """Where in the workspace each rendered file goes, except for the two that belong to the git root."""
    rendered, own = plan.rendering.paths, plan.paths
    moved = dict(zip(rendered, own, strict=True))
    moved[f"{rendered.notes}/{ATTRIBUTES}"] = f"{own.notes}/{ATTRIBUTES}"
    if plan.is_private:
        for shared, local in private.local_files().items():
            if plan.project.tracks(plan.project.root / shared):
                moved[shared] = local

    left_out = [_WORKFLOW, PRE_COMMIT_CONFIG, ANSWERS]
    if plan.preset.adopted:
        left_out += [rendered.state, rendered.memory, rendered.routines, f"{rendered.notes}/{ATTRIBUTES}"]
    destinations = {}
    for name in plan.rendering.files:
        if name not in left_out and not name.endswith(team.IGNORE_FILE):
            destinations[name] = moved.get(name, name)
    # The answers come last: they tell the next run that this one got through.
    destinations[ANSWERS] = plan.answers_file
    return destinations


def our_files(plan: Plan) -> list[Path]:
    """The files that Bookend makes, or adds its lines to."""
    project = plan.project
    ours = [project.root / path for path in _destinations(plan).values()]
    if plan.rendering.answers["ci"]:
        ours.append(project.top / workflow_path(project))
    if plan.rendering.answers["owns_pre_commit_config"]:
        ours.append(project.top / PRE_COMMIT_CONFIG)
    if plan.workspace.config.team:
        ours += team.ignore_files(plan.workspace)
    return ours


def files_to_commit(plan: Plan) -> list[Path]:
    """Our files and the layout's, but no assistant's settings that were there first: they may hold keys."""
    root = plan.project.root
    users = set()
    for name, path in _destinations(plan).items():
        seed = plan.rendering.files[name]
        if name.endswith(".json") and content_version(root / path) not in ("", checksum(seed)):
            users.add(root / path)
    ours = {*our_files(plan), root / PRE_COMMIT_CONFIG, *(root / path for path in plan.preset.settings)}
    return sorted(ours - users)


def _workspace_steps(plan: Plan) -> Iterator[Step]:
    for name, path in _destinations(plan).items():
        root, seed = plan.workspace.root_of(path), plan.rendering.files[name]
        if name == plan.rendering.paths.agents:
            yield from _protocol_steps(plan, path, seed)
        elif name == PROTOCOL:
            yield from ensure(root, path, seed, partial(set_lines, plan.protocol), "the new paths")
        elif decode_lines(seed) == [IMPORT]:
            if os.path.realpath(root / path) != os.path.realpath(root / plan.paths.agents):
                yield from ensure(root, path, seed, add_import, f"the line {IMPORT}")
        elif name == ANSWERS:
            if _answers_have_changed(plan):
                yield from ensure(root, path, seed, partial(_replace_answers, plan, seed), "the answers")
        elif name.endswith(ATTRIBUTES):
            merge = partial(add_attributes, decode_lines(seed))
            yield from ensure(root, path, seed, merge, "the merge rule")
        elif name.endswith(".json"):
            yield from ensure(root, path, seed, partial(add_settings, json.loads(seed)), "Bookend's settings")
        else:
            yield from ensure(root, path, seed)


def _protocol_steps(plan: Plan, path: str, seed: bytes) -> Iterator[Step]:
    rendered = plan.rendering.files[PROTOCOL]
    lines = plan.protocol
    seed = seed.replace(rendered, encode("\n".join([*lines, ""])))
    merge = partial(add_protocol, lines)
    yield from ensure(plan.project.root, path, seed, merge, "the Bookend Protocol")


def _answers_have_changed(plan: Plan) -> bool:
    recorded = {"layout": {}, "team": False, **plan.recorded}
    return any(plan.rendering.answers.get(key) != recorded.get(key) for key in _CHANGEABLE_ANSWERS)


def _replace_answers(plan: Plan, seed: bytes, answers_file: Document) -> Document:
    if not plan.recorded:
        raise BookendError("it holds another template's answers. Rename it, and run `bookend init` again.")
    return Document(answers_file.file, seed)


def _workflow_steps(plan: Plan) -> Iterator[Step]:
    seed = plan.rendering.files.get(_WORKFLOW)
    if seed:
        before, now = plan.recorded.get("repo_url", ""), plan.rendering.answers["repo_url"]
        has_new_url = is_remote(before) and before != now
        merge = partial(move_workflow_pin, decode_lines(seed), has_new_url=has_new_url)
        yield from ensure(plan.project.top, workflow_path(plan.project), seed, merge, "Bookend's pin")


def workflow_path(project: Project) -> str:
    """The workflow is named for its subfolder, since a repository can hold several workspaces."""
    suffix = "".join(f"-{word}" for word in re.findall(r"\w+", project.subfolder))
    return _WORKFLOW.replace(".yml", f"{suffix}.yml")


def _pre_commit_steps(plan: Plan) -> Iterator[Step]:
    # The entry is strict, so it stays out of a workspace whose commits must always go through.
    is_strict = plan.preset.strict and plan.hook != commit_hook.UNATTENDED
    if not is_strict and plan.hook not in commit_hook.RUNNERS:
        return
    outdated = commit_hook.outdated_runner(plan.project, plan.hook)
    if outdated:
        yield Step(Action.LEAVE, plan.project.top / PRE_COMMIT_CONFIG, outdated)
        return
    seed = plan.rendering.files[PRE_COMMIT_CONFIG]
    merge = partial(add_entry, decode_lines(seed))
    yield from ensure(plan.project.top, PRE_COMMIT_CONFIG, seed, merge, "Bookend's entry")
