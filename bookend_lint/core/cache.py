"""Results that are saved in `.bookend/local` because they are slow to work out. Any may be deleted."""

from __future__ import annotations

import json

from bookend_lint.core import local
from bookend_lint.core.payload import Payload
from bookend_lint.core.versions import checksum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from pathlib import Path

_MAX_BYTES = 30_000_000  # room for a record of as many files as a workspace may have


def read(root: str | Path, name: str, made_from: str) -> Payload:
    """Return what `write` saved. It has no fields if it is damaged, or was `made_from` something else."""
    seal, _, content = local.read(root, name, _MAX_BYTES).partition(b"\n")
    if seal != _seal(root, made_from, content):
        return Payload()
    return Payload.parse(content) or Payload()


def write(root: str | Path, name: str, made_from: str, fields: Mapping[str, object]) -> None:
    """Save a JSON object, if the workspace can be written to."""
    content = json.dumps(fields, separators=(",", ":")).encode()
    data = _seal(root, made_from, content) + b"\n" + content
    if data != local.read(root, name, _MAX_BYTES):
        local.write(root, name, data)


def _seal(root: str | Path, made_from: str, content: bytes) -> bytes:
    # With the root in it, a cache that came with a copy or a clone is never trusted.
    return (checksum(f"{root}\n{made_from}") + checksum(content)).encode()
