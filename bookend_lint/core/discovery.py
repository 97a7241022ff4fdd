"""Finding commands, rules, hosts and presets by looking, so that each new one is one new file."""

import os


def module_names(folder: str) -> list[str]:
    """The Python files in a folder, in order and without their endings. One that starts with _ is private."""
    names = []
    for file in sorted(os.listdir(folder)):
        if file.endswith(".py") and not file.startswith("_"):
            names.append(file.removesuffix(".py"))
    return names
