"""The template's answers: those on record, those that the project implies, and those worth suggesting."""

import os
import shlex
import shutil
import sys
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

import yaml

from bookend_lint import hosts
from bookend_lint.core import files
from bookend_lint.core.clock import Clock, find_zone
from bookend_lint.core.errors import BookendError
from bookend_lint.core.roots import CONFIG
from bookend_lint.setup import private
from bookend_lint.setup.origin import Origin, can_update
from bookend_lint.setup.project import Project
from bookend_lint.setup.runners import PRE_COMMIT_CONFIG
from bookend_lint.setup.template import ANSWERS, read_questions
from bookend_lint.text.dates.stamps import write_stamp
from bookend_lint.workspace import Paths, first_present, read_settings

SECOND_ANSWERS = ".copier-answers.bookend.yml"
_OTHER_PLACES_OF_MEMORY = ("memory.md", "memory/MEMORY.md", "sessions/MEMORY.md")
_ALSO_IN_CONFIG = ("preset", "timezone")
_MAX_INTERVAL_MINUTES = 9999  # what the template's validator takes


def on_record(project: Project) -> tuple[str, dict[str, Any]]:
    """Our answers file's name, and any answers in it. Another template may have the usual name."""
    for name in (SECOND_ANSWERS, ANSWERS):
        data = files.read(project.root / name) or b""
        if b"owns_pre_commit_config:" in data:
            try:
                return name, dict(yaml.safe_load(data))
            except (yaml.YAMLError, TypeError, ValueError):
                raise BookendError(f"{name} is not valid YAML. Fix it, or restore it from git.") from None
    return SECOND_ANSWERS if project.has(ANSWERS) else ANSWERS, {}


def _how_to_change(project: Project, key: str) -> str:
    """The end of a sentence that says how to change an answer in this project."""
    name, recorded = on_record(project)
    if not can_update(recorded):
        return f"edit it in {name}, and in {CONFIG} if that has it too"
    command = "copier" if shutil.which("copier") else f"{shlex.quote(sys.executable)} -m copier"
    command += " update"
    if name == SECOND_ANSWERS:
        command += f" -a {SECOND_ANSWERS}"
    return f"commit and run `{command} --defaults --vcs-ref=:current: --data {key}=...`"


def with_assistants(project: Project, given: Mapping[str, Any], names: Sequence[str]) -> dict[str, Any]:
    """The given answers, with those of these hosts that the template has added to the known assistants."""
    more = [name for name in names if hosts.load(name).wiring and not hosts.load(name).files]
    if not more:
        return dict(given)
    _, recorded = on_record(project)
    answers = {"assistants": project.assistants(), **recorded, **given}
    return {**given, "assistants": list(dict.fromkeys([*answers["assistants"], *more]))}


def decided(project: Project, recorded: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """The answers that need no asking. One on record may change only if init can carry that out."""
    configured = _configured(project)
    for key, value in given.items():
        can_change = key in ("assistants", "repo_url") or (key in ("ci", "team") and value)
        if not can_change and recorded.get(key, value) != value:
            raise BookendError(
                f"`{key}` is already {recorded[key]!r} here, and init only adds what is missing. "
                f"To change it, {_how_to_change(project, key)}."
            )
        if not recorded and key in _ALSO_IN_CONFIG and configured.get(key, value) != value:
            raise BookendError(f"{CONFIG} sets `{key}` to {configured[key]!r}. Change it there first.")
    answers = {**configured, **recorded, **given, "subfolder": project.subfolder}
    answers["team"] = given.get("team") or read_settings(project.root).get("team", answers.get("team", False))
    clock = Clock.read(find_zone(answers.get("timezone") or ""))
    # The zone may yet be asked for, so the stamp carries its offset.
    return {**answers, "_stamp": write_stamp(Clock(clock.now))}


def implied(project: Project, *, is_private: bool, may_add_config: bool) -> dict[str, Any]:
    """The answers that a first run reads off the project."""
    usual, moved = Paths(), {}
    preset, memory = project.preset(), first_present(project.root, _OTHER_PLACES_OF_MEMORY)
    # A new MEMORY.md would hide one that the assistant has been keeping somewhere else.
    if memory and not first_present(project.root, [usual.memory]) and not (preset and preset.adopted):
        moved["memory"] = memory
    if is_private and project.tracks(project.root / usual.agents):
        moved["agents"] = private.INSTRUCTIONS
    answers: dict[str, Any] = {"paths": moved | read_settings(project.root).get("paths", {})}
    if is_private:
        answers |= {"ci": False, "repo_url": ""}
    if is_private or not may_add_config or project.subfolder or project.has(PRE_COMMIT_CONFIG):
        answers["owns_pre_commit_config"] = False
    return answers


def suggested(project: Project, origin: Origin, *, ask: bool) -> dict[str, Any]:
    """The defaults that suit this project better than the template's own."""
    answers: dict[str, Any] = {"workspace_name": " ".join(project.root.name.split()) or "Workspace"}
    preset = project.preset()
    if preset:
        answers["preset"] = preset.name
        if preset.adopted:
            answers["overnight"] = False
    assistants = project.assistants()
    if not any(hosts.load(name).standalone for name in assistants):
        assistants = [*read_questions(origin)["assistants"]["default"], *assistants]
    answers["assistants"] = assistants
    if ask:
        answers["timezone"] = _system_zone()
    return answers


def _configured(project: Project) -> dict[str, Any]:
    """What a config that was there first has already decided, so that the protocol agrees with it."""
    settings = read_settings(project.root)
    answers = {key: str(settings[key]) for key in _ALSO_IN_CONFIG if key in settings}
    interval = settings.get("checkpoint_interval")
    if interval:
        minutes = max(interval // timedelta(minutes=1), 1)
        answers["checkpoint_interval"] = f"{min(minutes, _MAX_INTERVAL_MINUTES)}m"
    return answers


def _system_zone() -> str:
    name = os.environ.get("TZ", "").lstrip(":")
    if not name:
        _, _, name = os.path.realpath("/etc/localtime").rpartition("zoneinfo/")
    return name if find_zone(name) else ""
