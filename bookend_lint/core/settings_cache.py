"""The config as it was last parsed. Importing PyYAML takes longer than a quick command or a hook's work."""

from __future__ import annotations

import os

from bookend_lint.core import cache, files, local
from bookend_lint.core.payload import Payload
from bookend_lint.core.roots import CONFIG
from bookend_lint.core.versions import content_version

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from pathlib import Path

_NAME = "settings.cache"


def config_version(root: str | Path) -> str:
    """Changes with the config's content. Empty where there is no config."""
    return content_version(os.path.join(root, CONFIG))


def read(root: str | Path, version: str) -> Payload | None:
    """What `write` saved for this version of the config. None if the cache is stale or damaged."""
    saved = cache.read(root, _NAME, version)
    return saved if saved.fields else None


def write(root: str | Path, version: str, fields: Mapping[str, object]) -> None:
    """Save what was read from this version of the config, if the workspace can be written to."""
    cache.write(root, _NAME, version, fields)


def forget(root: str | Path) -> None:
    """Make the next reader parse the config again."""
    files.remove(local.path(root, _NAME))
