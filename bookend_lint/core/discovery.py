"""Finding commands, rules, hosts and presets by looking, so that each new one is one new file."""

import os


def module_names(folder: str) -> list[str]:
    """The Python files in a folder, in order and without their endings. One that starts with _ is private."""
    files = sorted(os.listdir(folder))
    return [file.removesuffix(".py") for file in files if file.endswith(".py") and not file.startswith("_")]
