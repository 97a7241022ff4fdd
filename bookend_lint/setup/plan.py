"""Everything that `bookend init` decides before it writes: the answers, the files and the kind of hook."""

import posixpath
import re
import shutil
from collections.abc import Mapping
from typing import Any, NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.setup import answers, commit_hook
from bookend_lint.setup.origin import Origin, is_gone, kept_or_moved
from bookend_lint.setup.project import Project, read_lines
from bookend_lint.setup.template import Rendering, render
from bookend_lint.text.encoding import decode_lines
from bookend_lint.workspace import (
    PROTOCOL,
    Paths,
    Preset,
    Workspace,
    all_presets,
    read_settings,
    workspace_at,
)

_FOR_A_TEAM = "### A team"  # heads the protocol's last section
_IN_BACKTICKS = re.compile("(?<=`)[^`]+(?=`)")


class Plan(NamedTuple):
    """`recorded` is what the `answers_file` held before this run."""

    project: Project
    rendering: Rendering
    answers_file: str
    recorded: Mapping[str, Any]
    hook: str
    is_private: bool
    workspace: Workspace
    protocol: list[str]  # its lines
    has_wishes: bool  # whether any answer was given

    @property
    def is_new(self) -> bool:
        """Whether Bookend has only just come to this project, by `init` or by a plain `copier copy`."""
        if not self.recorded:
            return True
        return not self.is_private and not self.project.tracks(self.project.root / self.answers_file)

    @property
    def preset(self) -> Preset:
        return self.workspace.config.preset

    @property
    def paths(self) -> Paths:
        """Where this workspace keeps its files."""
        return self.workspace.config.paths


def make_plan(
    project: Project, origin: Origin, given: Mapping[str, Any], *, hook: str, is_private: bool, ask: bool
) -> Plan:
    """Settle every answer. Nothing is written, so bad input or a change of mind leaves no trace."""
    if is_private and hook in commit_hook.RUNNERS:
        raise BookendError(f"{hook} needs a committed config, which --private rules out. Use `--hook git`.")

    answers_file, recorded = answers.on_record(project)
    data = answers.decided(project, recorded, given)
    if is_private and data["team"]:
        raise BookendError(
            "a workspace is either private or a team's. To share a private one, first delete Bookend's lines "
            "from .git/info/exclude."
        )
    if recorded:
        data = kept_or_moved(origin, data, given)
    else:
        may_add_config = hook != commit_hook.UNATTENDED and not commit_hook.outdated_runner(project, hook)
        data |= answers.implied(project, is_private=is_private, may_add_config=may_add_config)
        data.setdefault("commit", project.is_blank and not (project.has_config or is_private or data["team"]))
    if is_private:
        # `copier update` takes an ignored file for one that the user deleted. With no commit, it declines.
        data["_commit"] = ""
    suggested = answers.suggested(project, origin, ask=ask)
    rendering = render(origin, data, suggested, ask=ask and not recorded)
    workspace = _workspace(project, rendering)
    layout = _layout_answer(workspace, rendering)
    if layout != rendering.answers["layout"]:
        rendering = render(origin, {**data, **rendering.answers, "layout": layout}, {}, ask=False)
    protocol = _protocol_lines(project, rendering, recorded)

    if hook == commit_hook.AUTO:
        can_work = not is_private and _entry_can_work(rendering)
        hook = commit_hook.choose(project, strict=workspace.config.preset.strict, runner_can_work=can_work)
    return Plan(
        project, rendering, answers_file, recorded, hook, is_private, workspace, protocol, bool(given)
    )


def _entry_can_work(rendering: Rendering) -> bool:
    """Whether a runner could install the pinned Bookend or, with no pin, find one on PATH."""
    url = rendering.answers["repo_url"]
    if url and "_commit" in rendering.answers and not rendering.answers["team"]:
        return not is_gone(url)
    return bool(shutil.which("bookend"))


def _preset(name: str) -> Preset:
    if name not in all_presets():
        raise BookendError(f"this Bookend has no preset `{name}`. Upgrade it, and run `bookend init` again.")
    return all_presets()[name]


def _workspace(project: Project, rendering: Rendering) -> Workspace:
    """The workspace as it will be once it is set up. Its own config wins over the answers."""
    settings = read_settings(project.root)
    preset = _preset(settings.get("preset") or rendering.answers["preset"])
    paths = rendering.answers["paths"] | settings.get("paths", {})
    decided = {"preset": preset.name, "paths": paths, "team": rendering.answers["team"]}
    return workspace_at(project.root, {**settings, **decided})


def _layout_answer(workspace: Workspace, rendering: Rendering) -> dict[str, object]:
    """The template's `layout` answer: the real places that it would not name by itself."""
    real = {**workspace.config.paths._asdict(), "notes": _place_of_notes(workspace)}
    assumed = _assumed_places(rendering.paths, rendering.answers)
    layout: dict[str, object] = {key: place for key, place in real.items() if place != assumed[key]}
    if workspace.config.preset.adopted:
        layout["adopted"] = True
    return layout


def _protocol_lines(project: Project, rendering: Rendering, recorded: Mapping[str, Any]) -> list[str]:
    """The protocol that the workspace should have.

    One that is there only gets its paths changed: `copier update` may have brought a newer text than ours.
    """
    lines, rendered = read_lines(project.root / PROTOCOL), decode_lines(rendering.files[PROTOCOL])
    if not lines:
        return rendered
    if _FOR_A_TEAM in rendered and _FOR_A_TEAM not in lines:
        lines += ["", *rendered[rendered.index(_FOR_A_TEAM) :]]
    old = _assumed_places(rendering.paths, recorded) | recorded.get("layout", {})
    new = _assumed_places(rendering.paths, rendering.answers) | rendering.answers["layout"]
    moved = {old[key]: new[key] for key in Paths._fields if new[key]}
    return [_IN_BACKTICKS.sub(lambda place: moved.get(place[0], place[0]), line) for line in lines]


def _assumed_places(rendered: Paths, answers: Mapping[str, Any]) -> dict[str, Any]:
    places = {**rendered._asdict(), **answers.get("paths", {})}
    return {**places, "notes": f"{places['notes']}/"}


def _place_of_notes(workspace: Workspace) -> str:
    """The log, or the folder without any subfolder for the year or month. Empty if there are no notes."""
    preset, layout = workspace.config.preset, workspace.layout
    if preset.why_no_notes:
        return ""
    if preset.log:
        return preset.log
    folder = posixpath.dirname(layout.note_path(workspace.clock.today))
    if not folder or re.search("[0-9]", folder.removeprefix(layout.notes)):
        folder = layout.notes
    return f"{folder}/"
