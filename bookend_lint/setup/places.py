"""Making the protocol name the workspace's real paths, also after they have changed."""

import posixpath
import re
from collections.abc import Mapping
from typing import Any

from bookend_lint.setup.project import Project, read_lines
from bookend_lint.setup.template import Rendering
from bookend_lint.text.encoding import decode_lines
from bookend_lint.workspace.config import PROTOCOL, Paths
from bookend_lint.workspace.workspace import Workspace

_IN_BACKTICKS = re.compile("(?<=`)[^`]+(?=`)")


def layout_answer(workspace: Workspace, rendering: Rendering) -> dict[str, object]:
    """The template's `layout` answer: the real places that it would not name by itself."""
    real = {**workspace.config.paths._asdict(), "notes": _place_of_notes(workspace)}
    assumed = _assumed_places(rendering.paths, rendering.answers)
    layout: dict[str, object] = {key: place for key, place in real.items() if place != assumed[key]}
    if workspace.config.preset.adopted:
        layout["adopted"] = True
    return layout


def protocol_lines(project: Project, rendering: Rendering, recorded: Mapping[str, Any]) -> list[str]:
    """The protocol that the workspace should have.

    One that is there only gets its paths changed: `copier update` may have brought a newer text than ours.
    """
    lines = read_lines(project.root / PROTOCOL)
    if not lines:
        return decode_lines(rendering.files[PROTOCOL])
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
