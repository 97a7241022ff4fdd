"""The files in `.bookend/local`, which belong to this machine. One that is damaged or gone reads as empty."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping

from bookend_lint.core import files
from bookend_lint.core.errors import BookendError, UnreadableError
from bookend_lint.core.files import FilePath
from bookend_lint.core.payload import Payload
from bookend_lint.core.roots import CONFIG, LOCAL_FOLDER, OWN_FOLDER
from bookend_lint.core.versions import checksum, content_version

GITIGNORE = ".gitignore"
UNDONE = "undone"  # settings that an overnight run changed, which may hold the user's own edits
ERASED = "erased.txt"  # hashes of erased text that was never committed
SUBFOLDER = "subfolder"  # where the workspace is in its repository, to be found again after a rename
FIRST_COMMIT = "first-commit.json"  # the files that `init` made, for the first wrap to commit
SETTINGS = "settings.cache"  # the config as it was last parsed: importing PyYAML outlasts a hook's work
_MAX_RECORD_BYTES = 30_000_000  # room for as many files as a workspace may have


def path(root: FilePath, name: str, *, create: bool = False) -> str:
    """Where a local file is. `create` makes the local folder, which hides itself from git."""
    folder = os.path.join(root, OWN_FOLDER)
    if os.path.islink(folder):
        folder = files.real_path(root, OWN_FOLDER)
    file = os.path.normpath(os.path.join(folder, "local", name))
    # Local files are overwritten freely, so a link to one of the user's files would destroy it.
    if files.real_path(root, f"{LOCAL_FOLDER}/{name}") != file:
        raise UnreadableError(f"{LOCAL_FOLDER}/{name} is a link, or behind one. Delete the link.")
    if create and not os.path.exists(os.path.join(folder, "local", GITIGNORE)):
        files.replace(path(root, GITIGNORE), b"*\n")
    return file


def read(root: FilePath, name: str, limit: int = files.MAX_FILE_BYTES) -> bytes:
    """A local file's bytes, or none if it cannot be read."""
    try:
        return files.read(path(root, name), limit) or b""
    except (BookendError, OSError):
        return b""


def write(root: FilePath, name: str, data: bytes) -> bool:
    """Replace a local file that Bookend can do without. Returns whether that was possible."""
    try:
        files.replace(path(root, name, create=True), data, durable=False, private=True)
    except (BookendError, OSError):
        return False
    return True


def read_record(root: FilePath, name: str, made_from: str = "") -> Payload:
    """What `write_record` saved. It has no fields if it is damaged, or was `made_from` something else."""
    seal, _, content = read(root, name, _MAX_RECORD_BYTES).partition(b"\n")
    if seal != _seal(root, made_from, content):
        return Payload()
    return Payload.parse(content) or Payload()


def write_record(root: FilePath, name: str, fields: Mapping[str, object], made_from: str = "") -> bool:
    """Save a JSON object, unless the file holds it already. Returns whether it does now."""
    content = json.dumps(fields, separators=(",", ":")).encode()
    data = _seal(root, made_from, content) + b"\n" + content
    return data == read(root, name, _MAX_RECORD_BYTES) or write(root, name, data)


def _seal(root: FilePath, made_from: str, content: bytes) -> bytes:
    # With the root in it, a record that came with a copy or a clone is never trusted.
    return (checksum(f"{root}\n{made_from}") + checksum(content)).encode()


def config_version(root: FilePath) -> str:
    """Changes with the config's content. Empty where there is no config."""
    return content_version(os.path.join(root, CONFIG))
