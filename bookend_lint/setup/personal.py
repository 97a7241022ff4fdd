"""Naming the personal workspace in the user's own config."""

import json
import os
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bookend_lint.core import files
from bookend_lint.core.environment import PERSONAL
from bookend_lint.core.errors import BookendError
from bookend_lint.markdown import Document
from bookend_lint.setup.project import Project
from bookend_lint.setup.steps import Step, add_missing, ensure
from bookend_lint.text.encoding import decode
from bookend_lint.workspace import PERSONAL_KEY, folder_named_in, user_config

_SETTING = re.compile(rf"^{PERSONAL_KEY}\s*:[^\r\n]*", re.MULTILINE)


def notices(project: Project, folder: str | None) -> list[str]:
    """What to know about making this the personal workspace. Raises BookendError if it cannot be one."""
    root = Path(files.true_path(project.root))
    if not folder:
        raise BookendError("--personal needs a folder, as in `bookend init --personal ~/memory`.")
    if project.subfolder and not project.has_config:
        raise BookendError(
            f"{root} is inside the repository {project.top}, whose commits would hold your personal memory. "
            "Give a folder outside it."
        )
    found = []
    earlier = folder_named_in(decode(files.read(user_config()) or b""))
    if earlier and earlier != root:
        found.append(f"It takes the place of {earlier}, whose files stay where they are.")
    if os.environ.get(PERSONAL, str(root)) != str(root):
        found.append(f"{PERSONAL} is set, and wins over {user_config()}. Unset it to use this workspace.")
    return found


def steps(project: Project) -> Iterator[Step]:
    root, config = Path(files.true_path(project.root)), Path(os.path.realpath(user_config()))
    setting = f"{PERSONAL_KEY}: {json.dumps(str(root), ensure_ascii=False)}"  # a JSON string is valid YAML
    merge = partial(_with_setting, setting, root)
    yield from ensure(config.parent, config.name, f"{setting}\n".encode(), merge, "the personal workspace")


def _with_setting(setting: str, root: Path, config: Document) -> Document:
    """Replace or add the one line, so that the user's comments stay."""
    if folder_named_in(config.text) == root:
        return config
    text, replaced = _SETTING.subn(lambda _: setting, config.text)
    config = config.with_text(text) if replaced else add_missing([setting], config)
    if folder_named_in(config.text) != root:
        raise BookendError(f"put `{setting}` into it by hand.")
    return config
