"""Bookend's entry in a `.pre-commit-config.yaml`, added as lines so that comments and layout stay."""

import posixpath
import textwrap
from collections.abc import Sequence
from typing import Any

import yaml

from bookend_lint.core.errors import BookendError
from bookend_lint.workspace.document import Document, Edit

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
            if _checks(repo) & _checks(wanted):
                return _move_pin(config, _repos(config)[1].value[number], entry[0], wanted)
        merged = config.edited([_insertion(config, entry, "repos" in before)])
        if yaml.safe_load(merged.text) == {**before, "repos": [wanted, *repos]}:
            return merged
    except (yaml.YAMLError, AttributeError, TypeError, RecursionError):
        pass  # not the shape that pre-commit documents
    raise BookendError(f"Bookend's entry cannot be added without changing yours. {_CURE}")


def _checks(repo: dict[str, Any]) -> set[str]:
    """The workspaces that an entry's Bookend hooks check."""
    hooks = [hook for hook in repo.get("hooks", []) if str(hook.get("id")).startswith("bookend")]
    folders = ([word for word in map(str, hook.get("args", [])) if word.startswith("./")] for hook in hooks)
    return {posixpath.normpath(next(iter(given), ".")) for given in folders}


def _repos(config: Document) -> tuple[yaml.Node, yaml.Node]:
    top = yaml.compose(config.text, yaml.SafeLoader)
    pairs = top.value if top else []
    found: dict[str, tuple[yaml.Node, yaml.Node]] = {key.value: (key, value) for key, value in pairs}
    if "repos" not in found:
        raise BookendError(f"it has no `repos:` of its own. {_CURE}")
    return found["repos"]


def _insertion(config: Document, entry: Sequence[str], has_repos: bool) -> Edit:
    """Ours goes first: a comment at the end of the list could belong to the last entry or the next key."""
    if not has_repos:
        end = len(config.lines)
        return Edit(end, end, ["repos:", *(f"  {line}" for line in entry)])
    key, value = _repos(config)
    row = config.row_at(key.start_mark.index)
    if config.lines[row].rstrip() == "repos: []":
        return Edit(row, row + 1, ["repos:", *(f"  {line}" for line in entry)])
    margin = " " * (value.start_mark.column if isinstance(value, yaml.SequenceNode) else 2)
    return Edit(row + 1, row + 1, [margin + line for line in entry])


def _move_pin(config: Document, repo: yaml.MappingNode, our_comment: str, wanted: dict[str, Any]) -> Document:
    """An entry without our comment above it is the user's own, and so is its pin."""
    first = config.row_at(repo.start_mark.index)
    if "rev" not in wanted or repo.flow_style or config.lines[first - 1].strip() != our_comment:
        return config
    edits = []
    for key, value in repo.value:
        if key.value in ("repo", "rev") and value.value != wanted[key.value]:
            row, start, end = config.row_at(value.start_mark.index), value.start_mark, value.end_mark
            scalar = yaml.safe_dump(wanted[key.value], default_style='"', width=10_000).strip()
            line = config.lines[row]
            edits.append(Edit(row, row + 1, [line[: start.column] + scalar + line[end.column :]]))
    return config.edited(edits)
