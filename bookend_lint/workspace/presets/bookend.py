"""Bookend's own layout, as the template makes it."""

from pathlib import Path

from bookend_lint.core import files
from bookend_lint.core.errors import BookendError
from bookend_lint.markdown import Document, MemoryFile, Role
from bookend_lint.workspace import protocol
from bookend_lint.workspace.config import Limits, Paths, Preset


def _has_protocol(root: Path) -> bool:
    agents = MemoryFile(Paths().agents, Role.AGENTS)
    try:
        data = files.read(files.confine(root, agents.path)) or b""
        return protocol.find(Document(agents, data)) is not None
    except (BookendError, OSError):
        return False


PRESET = Preset("bookend", _has_protocol, precedence=100, limits=Limits(state_lines=50), strict=True)
