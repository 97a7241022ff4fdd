"""What `bookend init` does, as steps. `--dry-run` prints the same steps and takes none.

A file that is added to the template needs no code here: it is created where it is missing, merged into the
settings that exist if it is JSON, and brought up to date if an earlier release had it.
"""

import json
import os
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path

from bookend_lint.core import git
from bookend_lint.core.errors import BookendError
from bookend_lint.core.roots import CONFIG
from bookend_lint.core.versions import checksum, content_version
from bookend_lint.hosts import all_hosts
from bookend_lint.markdown import Document
from bookend_lint.setup import allowlist, commit_hook, merge_driver, private, protocol_block, team, workflow
from bookend_lint.setup.json_settings import add_settings
from bookend_lint.setup.plan import Plan
from bookend_lint.setup.runners import PRE_COMMIT_CONFIG, add_entry
from bookend_lint.setup.steps import IMPORT, Action, Step, add_attributes, add_import, ensure
from bookend_lint.setup.template import ANSWERS, ATTRIBUTES
from bookend_lint.text.encoding import decode_lines, split_lines
from bookend_lint.workspace import text_of


def planned_steps(plan: Plan) -> Iterator[Step]:
    """Every step, in order. Each is planned only when asked for, so that it sees what earlier ones did."""
    project = plan.project
    ours = files_to_commit(plan)
    is_among_others = allowlist.is_needed(project, ours)
    if is_among_others and not plan.choices.private:
        yield from allowlist.steps(project, plan.workspace.layout, ours)
    if not project.has_git:
        yield Step(Action.RUN, project.top / ".git", "git init", partial(_start_git, project.top))
    hook = plan.choices.hook
    if plan.choices.private:
        layout = plan.workspace.layout
        yield from private.hide_all(project, layout, our_files(plan), everything=is_among_others)
        steps = chain(allowlist.shut(project), _workspace_steps(plan), _answers_steps(plan))
        yield from private.leave_tracked(project, steps)
    else:
        for step in _committed_steps(plan):
            lacks_entry = step.action == Action.LEAVE and step.file.name == PRE_COMMIT_CONFIG
            if lacks_entry and hook in commit_hook.RUNNERS:
                hook = commit_hook.PLAIN
            if not (plan.is_joining and project.tracks(step.file)):
                yield step
        yield from merge_driver.steps(project, plan.workspace)
    yield from commit_hook.steps(project, hook)


def _committed_steps(plan: Plan) -> Iterator[Step]:
    if plan.workspace.config.team:
        yield from team.steps(plan.project, plan.workspace, plan.rendering.files[CONFIG])
    yield from _workspace_steps(plan)
    yield from workflow.steps(plan)
    yield from _pre_commit_steps(plan)
    yield from _answers_steps(plan)  # last, since they tell the next run that this one got through


def _start_git(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    git.run(folder, "init", "--quiet")


def _destinations(plan: Plan) -> dict[str, str]:
    """Where in the workspace each rendered file goes, except for the three that have steps of their own."""
    rendered, own = plan.rendering.paths, plan.paths
    moved = dict(zip(rendered, own, strict=True))
    moved[f"{rendered.notes}/{ATTRIBUTES}"] = f"{own.notes}/{ATTRIBUTES}"
    if plan.choices.private:
        for host in all_hosts().values():
            for shared, local in host.local_files.items():
                if plan.project.tracks(plan.project.root / shared):
                    moved[shared] = local

    left_out = [workflow.WORKFLOW, PRE_COMMIT_CONFIG, ANSWERS]
    if plan.preset.adopted:
        left_out += [rendered.state, rendered.memory, rendered.routines, f"{rendered.notes}/{ATTRIBUTES}"]
    destinations = {}
    for name in plan.rendering.files:
        if name not in left_out and not name.endswith(team.IGNORE_FILE):
            destinations[name] = moved.get(name, name)
    return destinations


def our_files(plan: Plan) -> list[Path]:
    """The files that Bookend makes, or adds its lines to."""
    project = plan.project
    ours = [project.root / path for path in (*_destinations(plan).values(), plan.answers_file)]
    if plan.answers["ci"]:
        ours.append(project.top / workflow.workflow_path(project))
    if plan.answers["owns_pre_commit_config"]:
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
    destinations = _destinations(plan)
    agents = plan.rendering.paths.agents
    yield from protocol_block.steps(plan, destinations.pop(agents), plan.rendering.files[agents])
    for name, path in destinations.items():
        root, seed = plan.workspace.root_of(path), plan.rendering.files[name]
        earlier = plan.rendering.earlier.get(name, [])
        if name.endswith(ATTRIBUTES):
            yield from ensure(root, path, seed, partial(add_attributes, decode_lines(seed)), "the merge rule")
        elif decode_lines(seed) == [IMPORT]:
            if os.path.realpath(root / path) != os.path.realpath(root / plan.paths.agents):
                yield from ensure(root, path, seed, add_import, f"the line {IMPORT}")
        elif name.endswith(".json") and split_lines(text_of(root, path)) not in earlier:
            old_settings = [json.loads("\n".join(lines)) for lines in earlier]
            merge = partial(add_settings, json.loads(seed), earlier=old_settings)
            yield from ensure(root, path, seed, merge, "Bookend's settings")
        elif name == CONFIG:  # a release changes only its comments, which are not worth a merge
            yield from plan.editions(name)._replace(merge_edits=False).steps(root, path, seed)
        elif earlier:
            yield from plan.editions(name).steps(root, path, seed)
        else:
            yield from ensure(root, path, seed)


def _answers_steps(plan: Plan) -> Iterator[Step]:
    seed = plan.rendering.files[ANSWERS]

    def replace(answers_file: Document) -> Document:
        if not plan.recorded:
            raise BookendError(
                "it holds another template's answers. Rename it, and run `bookend init` again."
            )
        return Document(answers_file.file, seed)

    # An answer that only a later release knows is no reason to write.
    if any(plan.answers.get(key) != plan.recorded.get(key) for key in (*plan.answers, "_commit")):
        yield from ensure(plan.project.root, plan.answers_file, seed, replace, "the answers")


def _pre_commit_steps(plan: Plan) -> Iterator[Step]:
    # The entry is strict, so it stays out of a workspace whose commits must always go through.
    is_strict = plan.preset.strict and plan.choices.hook != commit_hook.UNATTENDED
    if not is_strict and plan.choices.hook not in commit_hook.RUNNERS:
        return
    outdated = commit_hook.outdated_runner(plan.project, plan.choices.hook)
    if outdated:
        yield Step(Action.LEAVE, plan.project.top / PRE_COMMIT_CONFIG, outdated)
        return
    seed = plan.rendering.files[PRE_COMMIT_CONFIG]
    merge = partial(add_entry, decode_lines(seed))
    yield from ensure(plan.project.top, PRE_COMMIT_CONFIG, seed, merge, "Bookend's entry")
