"""Merging JSON into a host's settings file in place, so that every byte of the user's stays."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.markdown import Document
from bookend_lint.text.encoding import line_end

_DECODER = json.JSONDecoder()
_BETWEEN_TOKENS = re.compile(r"[\s,:]*")
_HOOK_CALL = re.compile(r"bookend hook \w+(?: --page \d+)?")


class _Change(NamedTuple):
    """Put `text` in the place of the characters `start` up to `end`."""

    start: int
    end: int
    text: str


def add_settings(ours: dict[str, Any], settings: Document, earlier: Iterable[object] = ()) -> Document:
    """Add the keys and list items that are missing.

    Where both have a plain value the user's wins, unless one of our `earlier` settings put it there.
    """
    renewed = {pair for old in earlier for pair in _renewed_texts(old, ours)}
    text = settings.text
    if not text.strip():
        text = "{}" + (text or "\n")
    try:
        json.loads(text)
        changes = list(_changes(text, _next_token(text, 0), ours, "the top level", renewed))
    except (ValueError, RecursionError):
        raise BookendError(
            "it is not plain JSON (a comment, or a comma too many?). Fix it, and run `bookend init` again."
        ) from None
    if not changes:
        return settings
    newline = line_end(text)
    for start, end, addition in sorted(changes, reverse=True):
        text = text[:start] + addition.replace("\n", newline) + text[end:]
    return settings.with_text(text)


def _renewed_texts(old: object, new: object) -> Iterator[tuple[str, str]]:
    """Each text of the old settings, such as a hook's command, with another that has taken its place."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            yield from _renewed_texts(old[key], new.get(key))
    elif isinstance(old, list) and isinstance(new, list):
        for old_item, new_item in zip(old, new, strict=False):
            yield from _renewed_texts(old_item, new_item)
    elif isinstance(old, str) and isinstance(new, str) and old != new:
        yield old, new


def _changes(text: str, start: int, ours: Any, name: str, renewed: set[tuple[str, str]]) -> Iterator[_Change]:
    """What to change for the value at `start` to hold all of `ours`."""
    theirs, end = _DECODER.raw_decode(text, start)
    if not isinstance(ours, dict | list):
        if isinstance(theirs, str) and (theirs, ours) in renewed:
            yield _Change(start, end, json.dumps(ours))
        return
    if type(theirs) is not type(ours):
        kind = "an object" if isinstance(ours, dict) else "a list"
        raise BookendError(f"{name} is not {kind}. Make it one, and run `bookend init` again.")
    missing: Any
    if isinstance(ours, dict):
        for key, position in _value_positions(text, start).items():
            yield from _changes(text, position, ours.get(key), f"`{key}`", renewed)
        missing = {key: value for key, value in ours.items() if key not in theirs}
    else:
        missing = []
        for item in ours:
            positions = _same_hook_positions(text, start, item)
            for position in positions:
                yield from _changes(text, position, item, f"a hook in {name}", renewed)
            if not positions and item not in theirs:
                missing.append(item)
    if missing:
        yield _appended(text, start, end, missing, after_comma=bool(theirs))


def _same_hook_positions(text: str, start: int, ours: object) -> list[int]:
    """Where the items of a list start that call the same hook of Bookend's as `ours`, if that calls one."""
    call = _HOOK_CALL.search(json.dumps(ours))
    if not call:
        return []
    positions = []
    position = _next_token(text, start + 1)
    while text[position] != "]":
        _, end = _DECODER.raw_decode(text, position)
        if call[0] in _HOOK_CALL.findall(text[position:end]):
            positions.append(position)
        position = _next_token(text, end)
    return positions


def _appended(text: str, start: int, end: int, members: object, *, after_comma: bool) -> _Change:
    """The insertion of more members at the end of the object or list `text[start:end]`."""
    first_line = text[text.rfind("\n", 0, start) + 1 : start + 1]
    new_line = "\n" + first_line.removesuffix(first_line.lstrip())
    dumped = json.dumps(members, indent=_indent(text), ensure_ascii=False)
    addition = dumped[1:-2].replace("\n", new_line)  # without its own brackets
    if after_comma:
        addition = "," + addition
    closing_bracket = end - 1
    position = len(text[:closing_bracket].rstrip())
    if position == closing_bracket:
        addition += new_line
    return _Change(position, position, addition)


def _value_positions(text: str, start: int) -> dict[str, int]:
    """Where each value of an object starts. Of a repeated key the last counts, as it does for the host."""
    positions = {}
    position = _next_token(text, start + 1)
    while text[position] != "}":
        key, key_end = _DECODER.raw_decode(text, position)
        positions[key] = _next_token(text, key_end)
        _, value_end = _DECODER.raw_decode(text, positions[key])
        position = _next_token(text, value_end)
    return positions


def _next_token(text: str, position: int) -> int:
    gap = _BETWEEN_TOKENS.match(text, position)
    return gap.end() if gap else position


def _indent(text: str) -> str:
    first = re.search(r"\n([ \t]+)\S", text)
    return first[1] if first else "  "
