"""Which notes have a snapshot, and whether they still match it. `losses` looks at those that do not."""

import re

from bookend_lint.hosts.policy.event import Event
from bookend_lint.hosts.policy.records import mark, peek
from bookend_lint.hosts.policy.setting import Setting

FOLDER = "snapshots"
INDEX = f"{FOLDER}/index.json"
KEPT = 12


def marks(root: str) -> dict[str, str]:
    """Each note that has a snapshot, with its mark at that time. The one that changed last comes last."""
    return {note.text("path"): note.text("mark") for note in peek(root, INDEX).parts("notes")}


def outdated(setting: Setting, named: list[str]) -> list[str]:
    """Of the recent notes, the `named` ones and those that have a snapshot: all that need a new one."""
    known = marks(setting.root)
    notes = [path for path in named if path.startswith(f"{setting.notes}/")][: KEPT - 2]
    watched = dict.fromkeys([*known, *notes, *setting.recent_notes])
    return [path for path in watched if mark(f"{setting.root}/{path}") != known.get(path, "")]


def named_in_command(event: Event, setting: Setting) -> list[str]:
    """The files of Bookend's that a shell command mentions."""
    if ".md" not in event.command:
        return []
    words = dict.fromkeys(re.split(r"""[\s"'<>|;&=()]+""", event.command))
    paths = [word for word in words if word.endswith(".md") and len(word) < 1000 and "\0" not in word][:100]
    # An absolute path may have been cut at a space, and a relative one may follow a `cd`.
    guesses = (
        guess
        for path in paths
        for guess in (setting.locate(event.folder, path), f"{setting.notes}/{path.rpartition('/')[2]}")
    )
    return [
        path for path in dict.fromkeys(guesses) if setting.is_checked(path) and mark(f"{setting.root}/{path}")
    ]
