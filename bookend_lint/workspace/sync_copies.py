"""The names that sync tools give to the second version of a file that two machines changed."""

import re
from typing import NamedTuple

_CONFLICT = "conflict|conflit|konflikt|conflitto|конфликт|競合|冲突|衝突|충돌"
_CERTAIN = (
    r"\.sync-conflict-\d{8}-\d{6}(?:-\w+)?",  # Syncthing
    # Dropbox, Nextcloud, Seafile, Obsidian Sync and pCloud. "Plan (conflict resolution)" is a title.
    rf" ?\((?=[^()]*\d{{4}})[^()]*(?:{_CONFLICT})[^()]*(?:\(\d+\))?\)",
    r" ?[(\[](?:[^()]* )?(?:conflicted|conflicted copy|case conflict|conflict)(?: \d+)?[)\]]",
    r"_conflict-\d{8}-\d{6}",  # ownCloud
    r"_[^_]+_[a-z]{3}-\d\d-\d{4,6}-\d{4}_\w*conflict(?:_\d+)?",  # Synology Drive
    r"\.conflict\d*",  # rclone and Resilio
    r"-(?-i:(?:DESKTOP|LAPTOP)-[A-Z0-9]{7,8})(?:-\d+)?",  # OneDrive, with a name that Windows made up
)
_OWNER = r"(?:[A-Z]\w*(?:['’]s)?[- ])"
_COMPUTER = r"(?:MacBook(?:[- ](?:Pro|Air))?|iMac|Mac[- ]mini|PC)"
_LIKELY = (
    r" [2-9]",  # iCloud
    r" ?\([1-9]\)",  # Google Drive
    rf"-(?-i:{_OWNER}?{_COMPUTER})(?:-\d+)?",  # OneDrive
)
_COPY = rf"(?i)(?P<stem>.+?)(?:(?P<certain>{'|'.join(_CERTAIN)})|{'|'.join(_LIKELY)})(?P<extension>\.md)"


class Copy(NamedTuple):
    """The path of the `original`. A name that is not `certain`, such as "Plan 2.md", may be a person's."""

    original: str
    certain: bool


def read_copy_name(path: str) -> Copy | None:
    """Tell from its name alone which file this one would be a conflict copy of."""
    folder, slash, name = path.rpartition("/")
    match = re.fullmatch(_COPY, name)
    if not match:
        return None
    return Copy(folder + slash + match["stem"] + match["extension"], bool(match["certain"]))
