"""Finding the personal workspace, which holds what is true in every project.

Only the user's environment and the user's own config name it. If a workspace's files could, a cloned
repository could have any folder on the machine read or written. An unattended run neither reads nor writes
it, since all that it is told may end up in the project's overnight log.
"""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from bookend_lint.core import files
from bookend_lint.core.environment import PERSONAL, is_unattended
from bookend_lint.core.errors import BookendError, describe_error
from bookend_lint.core.files import true_path
from bookend_lint.text.encoding import decode
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace.config_file import parse_yaml
from bookend_lint.workspace.locate import is_workspace, open_workspace
from bookend_lint.workspace.workspace import Workspace

PERSONAL_KEY = "personal"
_Item = TypeVar("_Item")


def user_config() -> Path:
    """The file with the user's own settings. As with git, it is in the same place on every system."""
    folder = os.environ.get("XDG_CONFIG_HOME", "")
    if not os.path.isabs(folder):
        folder = os.path.expanduser("~/.config")
    return Path(folder, "bookend", "config.yml")


def personal_folder() -> Path | None:
    """The real path that the user has named, if any. It may not exist."""
    if PERSONAL in os.environ:
        return _as_folder(os.environ[PERSONAL], PERSONAL)
    file = user_config()
    if not file.is_absolute():  # there is no home folder
        return None
    return folder_named_in(decode(files.read(os.path.realpath(file)) or b""))


def folder_named_in(config_text: str) -> Path | None:
    """The personal workspace according to this text of the user's config."""
    if not config_text.strip():
        return None
    file = user_config()
    settings = parse_yaml(config_text, str(file))
    if not isinstance(settings, dict) or not isinstance(settings.get(PERSONAL_KEY, ""), str):
        raise BookendError(
            f"{file} must have a line such as `{PERSONAL_KEY}: ~/memory`. Fix it, or delete it."
        )
    return _as_folder(settings.get(PERSONAL_KEY, ""), f"`{PERSONAL_KEY}` in {file}")


def open_personal(folder: Path) -> Workspace:
    """The workspace in exactly this folder, and never one above it."""
    workspace = open_workspace(folder) if is_workspace(folder) else None
    if workspace is None or workspace.root != folder:
        raise BookendError(f"there is no workspace in {folder}. Make it with `bookend init --personal DIR`.")
    return workspace


def _as_folder(path: str, named_by: str) -> Path | None:
    if not path.strip():
        return None
    expanded = os.path.expanduser(path)
    if "\0" in path or not os.path.isabs(expanded):  # a relative one would differ in each project
        raise BookendError(f"{named_by} is `{path}`. Give the full path of the personal workspace.")
    return Path(true_path(expanded))


def read_personal(
    project: Workspace, read: Callable[[Workspace], list[_Item]]
) -> tuple[list[_Item], list[str]]:
    """What `read` finds in the personal workspace, and one line of warning if that cannot be read."""
    if is_unattended():
        return [], []
    try:
        folder = personal_folder()
        if folder is None or folder == project.root:
            return [], []
        return read(open_personal(folder)), []
    except (BookendError, OSError) as error:
        return [], [f"Personal memory is left out: {excerpt(describe_error(error), 400)}"]
