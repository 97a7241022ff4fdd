"""Everything that `bookend init` decides before it writes: the answers, the files and the kind of hook."""

import posixpath
import re
import shutil
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from bookend_lint import __version__, hosts
from bookend_lint.core.errors import BookendError
from bookend_lint.setup import answers, commit_hook, mcp_settings, private, team
from bookend_lint.setup.editions import Editions
from bookend_lint.setup.origin import Origin, find_origin, is_gone, kept_or_moved
from bookend_lint.setup.project import Project
from bookend_lint.setup.template import Rendering, parse_answers, render
from bookend_lint.text.encoding import decode_lines
from bookend_lint.workspace import (
    PROTOCOL,
    Paths,
    Preset,
    Workspace,
    read_settings,
    refuse_foreign,
    workspace_at,
)

# Puts a yes-or-no question to the person at the terminal.
Confirm = Callable[[str], bool]


class Choices(NamedTuple):
    """What to set up. `answers` are KEY=VALUE pairs for the template's questions."""

    answers: Sequence[str] = ()
    hosts: Sequence[str] = ()
    hook: str = commit_hook.AUTO
    private: bool = False
    dry_run: bool = False
    team: bool = False
    personal: bool = False


class Plan(NamedTuple):
    """The `choices` are settled. `recorded` is what the `answers_file` held before this run.

    One who `is_joining` a team gets nothing to commit, whichever Bookend they have.
    """

    project: Project
    choices: Choices
    origin: Origin
    rendering: Rendering
    answers_file: str
    recorded: Mapping[str, Any]
    workspace: Workspace
    is_joining: bool

    @property
    def is_new(self) -> bool:
        """Whether Bookend has only just come to this project, by `init` or by a plain `copier copy`."""
        if not self.recorded:
            return True
        return not self.choices.private and not self.project.tracks(self.project.root / self.answers_file)

    @property
    def is_outdated(self) -> bool:
        return _is_outdated(self.recorded)

    @property
    def is_upgrade(self) -> bool:
        return self.is_outdated and not self.is_joining

    @property
    def answers(self) -> dict[str, Any]:
        return self.rendering.answers

    @property
    def preset(self) -> Preset:
        return self.workspace.config.preset

    @property
    def paths(self) -> Paths:
        """Where this workspace keeps its files."""
        return self.workspace.config.paths

    def editions(self, name: str) -> Editions:
        merge_edits = self.is_upgrade or (name == PROTOCOL and bool(_outgrown(self.recorded, self.answers)))
        return Editions(decode_lines(self.rendering.files[name]), self.rendering.earlier[name], merge_edits)


def make_plan(project: Project, choices: Choices, confirm: Confirm | None) -> Plan:
    """Settle every answer. Nothing is written, so bad input or a change of mind leaves no trace."""
    if not project.has_config:
        refuse_foreign(project.root)
    origin = find_origin()
    answers_file, recorded = answers.on_record(project)
    given = answers.with_assistants(project, parse_answers(origin, choices.answers), choices.hosts)
    choices = choices._replace(private=choices.private or private.is_private(project))
    if confirm and not (choices.private or choices.team or "team" in given or project.has_config):
        choices = _ask_about_sharing(project, choices, confirm)
    if choices.team:
        given["team"] = True

    data = _data(project, choices, origin, recorded, given)
    suggested = answers.suggested(project, origin, ask=bool(confirm))
    rendering = render(origin, data, suggested, ask=bool(confirm) and not recorded)
    workspace = _workspace(project, rendering)
    data |= {**rendering.answers, "layout": _layout_answer(workspace, rendering)}
    if data["layout"] != rendering.answers["layout"]:
        rendering = render(origin, data, {}, ask=False)
    if _outgrown(recorded, data):
        before = render(origin, data | _outgrown(recorded, data), {}, ask=False)
        rendering.earlier[PROTOCOL] += [decode_lines(before.files[PROTOCOL]), *before.earlier[PROTOCOL]]
    for host in map(hosts.load, choices.hosts):
        for path, content in {**host.files, **mcp_settings.project_files(host)}.items():
            rendering.files[path] = content.encode()

    if choices.hook == commit_hook.AUTO:
        can_work = not choices.private and _entry_can_work(rendering.answers)
        hook = commit_hook.choose(project, strict=workspace.config.preset.strict, runner_can_work=can_work)
        choices = choices._replace(hook=hook)
    has_wishes = choices.answers or choices.hosts or choices.team
    is_joining = not has_wishes and team.is_new_clone(project)
    return Plan(project, choices, origin, rendering, answers_file, recorded, workspace, is_joining)


def _ask_about_sharing(project: Project, choices: Choices, confirm: Confirm) -> Choices:
    as_a_team = "Several people commit here. Share the lasting facts, and keep each one's notes their own?"
    if project.suits_a_team() and confirm(as_a_team):
        return choices._replace(team=True)
    readers = project.readers()
    if readers and confirm(
        f"Once committed, the memory can be read by {readers}. Keep it on this machine instead?"
    ):
        return choices._replace(private=True)
    return choices


def _data(
    project: Project, choices: Choices, origin: Origin, recorded: Mapping[str, Any], given: Mapping[str, Any]
) -> dict[str, Any]:
    """All the answers that Copier is not to ask for."""
    hook, is_private = choices.hook, choices.private
    if is_private and hook in commit_hook.RUNNERS:
        raise BookendError(f"{hook} needs a committed config, which --private rules out. Use `--hook git`.")
    data = answers.decided(project, recorded, given)
    if is_private and data["team"]:
        raise BookendError(
            "a workspace is either private or a team's. To share a private one, first delete Bookend's lines "
            "from .git/info/exclude."
        )
    if recorded:
        data = kept_or_moved(origin, data, is_upgrade=_is_outdated(recorded)) | dict(given)
    else:
        may_add_config = hook != commit_hook.UNATTENDED and not commit_hook.outdated_runner(project, hook)
        data |= answers.implied(project, is_private=is_private, may_add_config=may_add_config)
        data.setdefault("commit", project.is_blank and not (project.has_config or is_private or data["team"]))
    if not recorded or _is_outdated(recorded):
        data["release"] = __version__
    if is_private:
        # `copier update` takes an ignored file for one that the user deleted. With no commit, it declines.
        data["_commit"] = ""
    return data


def _is_outdated(recorded: Mapping[str, Any]) -> bool:
    """Whether an earlier release recorded these answers. 0.1 and 0.2 did not say which they were."""

    def numbers(version: object) -> list[int]:
        return [int(number) for number in re.findall("[0-9]+", str(version))]

    return bool(recorded) and numbers(recorded.get("release", "")) < numbers(__version__)


def _outgrown(recorded: Mapping[str, Any], now: Mapping[str, Any]) -> dict[str, Any]:
    """The recorded answers that shaped the protocol, and that this run changes."""
    before = {"layout": recorded.get("layout", {}), "team": recorded.get("team", False)}
    return {key: value for key, value in before.items() if recorded and value != now[key]}


def _entry_can_work(answered: Mapping[str, Any]) -> bool:
    """Whether a runner could install the pinned Bookend or, with no pin, find one on PATH."""
    if answered["repo_url"] and "_commit" in answered and not answered["team"]:
        return not is_gone(answered["repo_url"])
    return bool(shutil.which("bookend"))


def _workspace(project: Project, rendering: Rendering) -> Workspace:
    """The workspace as it will be once it is set up. Its own config wins over the answers."""
    settings = {"preset": rendering.answers["preset"], **read_settings(project.root)}
    paths = rendering.answers["paths"] | settings.get("paths", {})
    return workspace_at(project.root, {**settings, "paths": paths, "team": rendering.answers["team"]})


def _layout_answer(workspace: Workspace, rendering: Rendering) -> dict[str, object]:
    """The template's `layout` answer: the real places that it would not name by itself."""
    real = {**workspace.config.paths._asdict(), "notes": _place_of_notes(workspace)}
    assumed = {**rendering.paths._asdict(), **rendering.answers["paths"]}
    assumed["notes"] += "/"
    layout: dict[str, object] = {key: place for key, place in real.items() if place != assumed[key]}
    if workspace.config.preset.adopted:
        layout["adopted"] = True
    return layout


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
