"""Bookend's entry in a `.pre-commit-config.yaml`, added as lines so that comments and layout stay."""

import posixpath
import textwrap
from collections.abc import Sequence
from typing import Any

import yaml

from bookend_lint.core.errors import BookendError
from bookend_lint.markdown.document import Document, Edit

NAME = ".pre-commit-config.yaml"
_CURE = "Write `repos:` as a block list, and run `bookend init` again."


def add_entry(ours: Sequence[str], config: Document) -> Document:
    """Add the entry of the rendered config `ours`, or move the pin of the one that we added before."""
    entry = textwrap.dedent("\n".join(ours[1:])).split("\n")
    (wanted,) = yaml.safe_load("\n".join(entry))
    try:
        before = yaml.safe_load(config.text) or {}
        repos = before.get("repos") or []
        for number, repo in enumerate(repos):
            if _checked_folders(repo) & _checked_folders(wanted):
                _, repo_nodes = _repos_nodes(config)
                return _move_pin(config, repo_nodes.value[number], entry[0], wanted)
        merged = config.edited([_insertion(config, entry, has_repos="repos" in before)])
        if yaml.safe_load(merged.text) == {**before, "repos": [wanted, *repos]}:
            return merged
    except (yaml.YAMLError, AttributeError, TypeError, RecursionError):
        pass  # not the shape that pre-commit documents
    raise BookendError(f"Bookend's entry cannot be added without changing yours. {_CURE}")


def _checked_folders(repo: dict[str, Any]) -> set[str]:
    """The workspaces that an entry's Bookend hooks check."""
    folders = set()
    for hook in repo.get("hooks", []):
        if str(hook.get("id")).startswith("bookend"):
            given = [word for word in map(str, hook.get("args", [])) if word.startswith("./")]
            folders.add(posixpath.normpath(given[0]) if given else ".")
    return folders


def _repos_nodes(config: Document) -> tuple[yaml.Node, yaml.Node]:
    """The key `repos` and its value, as nodes that know their place. Of a repeated key the last counts."""
    top = yaml.compose(config.text, yaml.SafeLoader)
    for key, value in reversed(top.value if top else []):
        if key.value == "repos":
            return key, value
    raise BookendError(f"it has no `repos:` of its own. {_CURE}")


def _insertion(config: Document, entry: Sequence[str], *, has_repos: bool) -> Edit:
    """The edit that puts our entry first: a comment at the list's end could belong to either neighbour."""
    new_list = ["repos:", *(f"  {line}" for line in entry)]
    if not has_repos:
        end = len(config.lines)
        return Edit(end, end, new_list)
    key, value = _repos_nodes(config)
    row = config.row_at(key.start_mark.index)
    if config.lines[row].rstrip() == "repos: []":
        return Edit(row, row + 1, new_list)
    indent = value.start_mark.column if isinstance(value, yaml.SequenceNode) else 2
    return Edit(row + 1, row + 1, [" " * indent + line for line in entry])


def _move_pin(config: Document, repo: yaml.MappingNode, our_comment: str, wanted: dict[str, Any]) -> Document:
    """Set our entry's URL and commit. An entry without our comment above it is the user's, and stays."""
    first_row = config.row_at(repo.start_mark.index)
    if "rev" not in wanted or repo.flow_style or config.lines[first_row - 1].strip() != our_comment:
        return config
    edits = []
    for key, value in repo.value:
        if key.value in ("repo", "rev") and value.value != wanted[key.value]:
            row = config.row_at(value.start_mark.index)
            line = config.lines[row]
            scalar = yaml.safe_dump(wanted[key.value], default_style='"', width=10_000).strip()
            line = line[: value.start_mark.column] + scalar + line[value.end_mark.column :]
            edits.append(Edit(row, row + 1, [line]))
    return config.edited(edits)
