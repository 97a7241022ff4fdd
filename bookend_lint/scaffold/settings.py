"""Merging JSON into a host's settings file by insertion alone, so that every byte of the user's stays."""

import json
import re
from collections.abc import Iterator
from typing import Any

from bookend_lint.core.errors import BookendError
from bookend_lint.scaffold.merges import with_text
from bookend_lint.text.encoding import line_end
from bookend_lint.workspace.document import Document

_DECODER = json.JSONDecoder()
_GAP = re.compile(r"[\s,:]*")


def add_settings(ours: dict[str, Any], settings: Document) -> Document:
    """Add the keys and list items that are missing. Where both have a plain value, the user's wins."""
    text = settings.text if settings.text.strip() else "{}" + (settings.text or "\n")
    try:
        json.loads(text)
        insertions = sorted(_insertions(text, _next_token(text, 0), ours, "the top level"), reverse=True)
    except (ValueError, RecursionError):
        raise BookendError(
            "it is not plain JSON (a comment, or a comma too many?). Mend it, and run `bookend init` again."
        ) from None
    newline = line_end(text)
    for position, addition in insertions:
        text = text[:position] + addition.replace("\n", newline) + text[position:]
    return with_text(settings, text) if insertions else settings


def _insertions(text: str, start: int, ours: Any, name: str) -> Iterator[tuple[int, str]]:
    """What to insert, and where, for the value at `start` to hold all of `ours`."""
    if not isinstance(ours, dict | list):
        return
    theirs, end = _DECODER.raw_decode(text, start)
    if type(theirs) is not type(ours):
        kind = "an object" if isinstance(ours, dict) else "a list"
        raise BookendError(f"{name} is not {kind}. Make it one, and run `bookend init` again.")
    missing: object
    if isinstance(ours, dict):
        for key, position in _members(text, start).items():
            yield from _insertions(text, position, ours.get(key), f"`{key}`")
        missing = {key: value for key, value in ours.items() if key not in theirs}
    else:
        missing = [item for item in ours if item not in theirs]
    if missing:
        position = len(text[: end - 1].rstrip())
        line = text[text.rfind("\n", 0, start) + 1 : start + 1]
        margin = "\n" + line[: len(line) - len(line.lstrip())]
        members = json.dumps(missing, indent=_indent(text), ensure_ascii=False)[1:-2].replace("\n", margin)
        yield position, ("," if theirs else "") + members + (margin if position == end - 1 else "")


def _members(text: str, start: int) -> dict[str, int]:
    """Where each value of an object starts. Of a repeated key the last counts, as it does for the host."""
    found, position = {}, _next_token(text, start + 1)
    while text[position] != "}":
        key, end = _DECODER.raw_decode(text, position)
        found[key] = _next_token(text, end)
        position = _next_token(text, _DECODER.raw_decode(text, found[key])[1])
    return found


def _next_token(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


def _indent(text: str) -> str:
    first = re.search(r"\n([ \t]+)\S", text)
    return first[1] if first else "  "
