"""The layouts that memory is kept in: a file each, with a `PRESET`."""

import os
from functools import cache
from importlib import import_module
from pathlib import Path

from bookend_lint.core.files import module_names
from bookend_lint.workspace.config import Preset
from bookend_lint.workspace.probing import first_present


def preset_names() -> list[str]:
    return [name.replace("_", "-") for name in module_names(__path__[0])]


def load_preset(name: str) -> Preset:
    preset: Preset = import_module(f"{__name__}.{name.replace('-', '_')}").PRESET
    return preset


@cache
def all_presets() -> dict[str, Preset]:
    """By name, in the order in which they are tried."""
    presets = sorted(map(load_preset, preset_names()), key=lambda preset: preset.precedence, reverse=True)
    return {preset.name: preset for preset in presets}


def fitted(preset: Preset, root: Path) -> Preset:
    """The preset with the paths and limits that the workspace in this folder has."""
    preset = preset.fit(preset, root)
    paths = preset.paths
    if preset.adopted or os.path.lexists(root / paths.memory):
        return preset
    among_notes = first_present(root, (f"{paths.notes}/{paths.memory}", f"memory/{paths.memory}"))
    return preset._replace(paths=paths._replace(memory=among_notes or paths.memory))


def detect_preset(root: Path) -> Preset:
    """The layout of the workspace in this folder. The last preset takes whatever no other does."""
    return next(preset for preset in all_presets().values() if preset.detect(root))
