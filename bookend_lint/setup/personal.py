"""Set up the personal workspace, and name it in the user's own config."""

import json
import os
import re
from functools import partial
from pathlib import Path

from bookend_lint.core import files
from bookend_lint.core.environment import PERSONAL
from bookend_lint.core.errors import BookendError
from bookend_lint.core.files import true_path
from bookend_lint.markdown import Document
from bookend_lint.setup.init import Choices, Confirm, Done, SetUp, init
from bookend_lint.setup.project import Project
from bookend_lint.setup.steps import attempt, ensure
from bookend_lint.text.encoding import decode, line_end
from bookend_lint.workspace import (
    PERSONAL_KEY,
    folder_named_in,
    user_config,
)

_SETTING = re.compile(rf"^{PERSONAL_KEY}\s*:[^\r\n]*", re.MULTILINE)


def init_personal(start: Path, folder: str | None, choices: Choices, confirm: Confirm | None = None) -> SetUp:
    """Do what `init` does, and make `folder` the personal workspace. An earlier one keeps its files."""
    if not folder:
        raise BookendError("--personal needs a folder, as in `bookend init --personal ~/memory`.")
    project = Project.at(Path(true_path(start / os.path.expanduser(folder))))
    root = project.root
    if project.top != root and not project.has_config:
        raise BookendError(
            f"{root} is inside the repository {project.top}, whose commits would hold your personal memory. "
            "Give a folder outside it."
        )
    config = Path(os.path.realpath(user_config()))
    text = decode(files.read(config) or b"")
    earlier = folder_named_in(text)

    set_up = init(start, folder, choices, confirm)
    steps, notices = list(set_up.steps), list(set_up.notices)
    if earlier != root:
        seed = f"{_setting(root)}\n".encode()
        merge = partial(_with_setting, root)
        for planned in ensure(config.parent, config.name, seed, merge, "the personal workspace"):
            step = planned if choices.dry_run else attempt(planned)
            steps.append(Done(step.action, str(step.file), step.detail))
        if earlier:
            notices.append(f"It takes the place of {earlier}, whose files stay where they are.")
    if os.environ.get(PERSONAL, str(root)) != str(root):
        notices.append(f"{PERSONAL} is set, and wins over {config}. Unset it to use this workspace.")
    next_steps = ["bookend remember --personal 'A fact that is true in every project.'"]
    return set_up._replace(steps=steps, notices=notices, next_steps=next_steps)


def _setting(root: Path) -> str:
    return f"{PERSONAL_KEY}: {json.dumps(str(root), ensure_ascii=False)}"  # a JSON string is valid YAML


def _with_setting(root: Path, config: Document) -> Document:
    """Replace or add the one line, so that the user's comments stay."""
    text, replaced = _SETTING.subn(lambda _: _setting(root), config.text)
    if not replaced:
        newline = line_end(text)
        if text and not text.endswith("\n"):
            text += newline
        text += _setting(root) + newline
    if folder_named_in(text) != root:
        raise BookendError(f"put `{_setting(root)}` into it by hand.")
    return config.with_text(text)
