"""Whether a path is one of a workspace's files. `Layout` builds the scopes, and tells the files apart."""

from collections.abc import Iterable, Sequence


class Scope:
    """Some `files`, and the Markdown under some `folders` or matched by `include`, except for `exclude`."""

    def __init__(
        self, files: Sequence[str], folders: Sequence[str], exclude: Sequence[str], include: Sequence[str]
    ) -> None:
        self.files = files
        self.folders = folders
        self.exclude = exclude
        self.include = include

    def __contains__(self, path: str) -> bool:
        if self.exclude and matches(path, self.exclude):
            return False
        if path in self.files:
            return True
        _, _, name = path.rpartition("/")
        if name.startswith(".") or not name.lower().endswith(".md"):
            return False
        if any(path.startswith(f"{folder}/") for folder in self.folders):
            return True
        return any(_fits(path.split("/"), glob.split("/")) for glob in self.include)


def _fits(path: list[str], glob: list[str]) -> bool:
    """Match from the root, part by part, as a shell does: only `**` stands for several folders."""
    from fnmatch import fnmatchcase

    if not path or not glob:
        return not path and not glob
    if glob[0] == "**":
        is_searched = not path[0].startswith(".")
        return _fits(path, glob[1:]) or (is_searched and _fits(path[1:], glob))
    return fnmatchcase(path[0], glob[0]) and _fits(path[1:], glob[1:])


def matches(path: str, patterns: Iterable[str]) -> bool:
    """Whether a glob names this path or a folder above it. One with no slash may match at any depth."""
    from fnmatch import fnmatchcase

    for pattern in patterns:
        glob = pattern.removeprefix("./").strip("/")
        forms = {glob, glob.replace("**/", "")}
        if "/" not in pattern.rstrip("/"):
            forms.add(f"*/{glob}")
        for form in forms:
            if fnmatchcase(path, form) or fnmatchcase(path, f"{form}/*"):
                return True
    return False
