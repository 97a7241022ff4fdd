"""The template's answers: those on record, those that the project implies, and those worth suggesting."""

import os
import shlex
import shutil
import sys
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

import yaml

from bookend_lint.core import files
from bookend_lint.core.clock import Clock, find_zone
from bookend_lint.core.errors import BookendError
from bookend_lint.scaffold import pre_commit_config, private
from bookend_lint.scaffold.project import Project
from bookend_lint.scaffold.template import ANSWERS
from bookend_lint.workspace.config import CONFIG, Paths
from bookend_lint.workspace.config_file import read_settings

SECOND_ANSWERS = ".copier-answers.bookend.yml"


def on_record(project: Project) -> tuple[str, dict[str, Any]]:
    """The name of our answers file, and what it holds. Another template may have the usual name."""
    for name in (SECOND_ANSWERS, ANSWERS):
        data = files.read(project.root / name) or b""
        if b"owns_pre_commit_config:" in data:
            try:
                return name, dict(yaml.safe_load(data))
            except (yaml.YAMLError, TypeError, ValueError):
                raise BookendError(f"{name} is not valid YAML. Mend it, or restore it from git.") from None
    return SECOND_ANSWERS if project.has(ANSWERS) else ANSWERS, {}


def change_command(project: Project, answer: str) -> str:
    file = f" -a {SECOND_ANSWERS}" if on_record(project)[0] == SECOND_ANSWERS else ""
    copier = "copier" if shutil.which("copier") else f"{shlex.quote(sys.executable)} -m copier"
    return f"{copier} update{file} --defaults --data {answer}"


def with_assistants(project: Project, given: Mapping[str, Any], more: Sequence[str]) -> dict[str, Any]:
    """The given answers, with more assistants beside those that are known already."""
    if not more:
        return dict(given)
    known = given.get("assistants", on_record(project)[1].get("assistants", project.assistants()))
    return {**given, "assistants": list(dict.fromkeys([*known, *more]))}


def settle(project: Project, recorded: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """The answers that need no asking. Only `assistants` may change here: it adds files and alters none."""
    configured = _configured(project)
    for key, value in given.items():
        if key != "assistants" and recorded.get(key, value) != value:
            raise BookendError(
                f"`{key}` is already {recorded[key]!r} here, and init only adds what is missing. "
                f"To change it, commit and run `{change_command(project, f'{key}=...')}`."
            )
        if not recorded and key in ("preset", "timezone") and configured.get(key, value) != value:
            raise BookendError(f"{CONFIG} sets `{key}` to {configured[key]!r}. Change it there first.")
    answers = {**configured, **recorded, **given, "subfolder": project.subfolder}
    now = Clock.read(find_zone(answers.get("timezone") or "")).now
    stamp = now.isoformat(" ", "minutes")
    return {**answers, "_stamp": f"{stamp[:16]} {stamp[16:]}"}


def implied(project: Project, *, is_private: bool, may_add_config: bool) -> dict[str, Any]:
    """The answers that a first run reads off the project."""
    paths: dict[str, str] = {}
    # A new MEMORY.md would hide one that the assistant has been keeping somewhere else.
    places = (Paths().memory, "memory.md", "memory/MEMORY.md", "sessions/MEMORY.md")
    if (memory := next(filter(project.has, places), places[0])) != places[0]:
        paths["memory"] = memory
    if is_private and project.tracks(project.root / Paths().agents):
        paths["agents"] = private.INSTRUCTIONS
    answers: dict[str, Any] = {"paths": paths | read_settings(project.root).get("paths", {})}
    if is_private:
        answers |= {"ci": False, "repo_url": ""}
    if is_private or not may_add_config or project.subfolder or project.has(pre_commit_config.NAME):
        answers["owns_pre_commit_config"] = False
    return answers


def suggested(project: Project, *, ask: bool) -> dict[str, Any]:
    answers: dict[str, Any] = {"workspace_name": " ".join(project.root.name.split()) or "Workspace"}
    answers["preset"] = project.preset()
    found = project.assistants()
    answers["assistants"] = found if "openclaw" in found else ["claude", *found]
    if ask:
        answers["timezone"] = _system_zone()
    return answers


def _configured(project: Project) -> dict[str, Any]:
    """What a config that was there first has already decided, so that the protocol agrees with it."""
    settings = read_settings(project.root)
    answers: dict[str, Any] = {key: str(settings[key]) for key in ("preset", "timezone") if key in settings}
    if interval := settings.get("checkpoint_interval"):
        answers["checkpoint_interval"] = f"{min(max(interval // timedelta(minutes=1), 1), 9999)}m"
    return answers


def _system_zone() -> str:
    name = (
        os.environ.get("TZ", "").lstrip(":") or os.path.realpath("/etc/localtime").rpartition("zoneinfo/")[2]
    )
    return name if find_zone(name) else ""
