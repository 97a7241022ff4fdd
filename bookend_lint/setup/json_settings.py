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
    members = _members(text, start)
    missing: Any
    if isinstance(ours, dict):
        # Of a repeated key the last counts, as it does for the host.
        positions = {
            key: position for (key, _), (_, position) in zip(members[::2], members[1::2], strict=True)
        }
        for key, position in positions.items():
            yield from _changes(text, position, ours.get(key), f"`{key}`", renewed)
        missing = {key: value for key, value in ours.items() if key not in theirs}
    else:
        missing = []
        for item in ours:
            calls = _hook_calls(item)
            same_hook = [position for value, position in members if calls and calls[0] in _hook_calls(value)]
            for position in same_hook:
                yield from _changes(text, position, item, f"a hook in {name}", renewed)
            if not same_hook and item not in theirs:
                missing.append(item)
    if missing:
        yield _appended(text, start, end, missing, after_comma=bool(theirs))


def _members(text: str, start: int) -> list[tuple[Any, int]]:
    """What the list at `start` holds, each with its position. An object holds keys and values in turn."""
    members = []
    position = _next_token(text, start + 1)
    while text[position] not in "]}":
        value, end = _DECODER.raw_decode(text, position)
        members.append((value, position))
        position = _next_token(text, end)
    return members


def _hook_calls(value: object) -> list[str]:
    return _HOOK_CALL.findall(json.dumps(value))


def _appended(text: str, start: int, end: int, members: object, *, after_comma: bool) -> _Change:
    """The insertion of more members at the end of the object or list `text[start:end]`."""
    first_line = text[text.rfind("\n", 0, start) + 1 : start + 1]
    new_line = "\n" + first_line.removesuffix(first_line.lstrip())
    indented = re.search(r"\n([ \t]+)\S", text)
    dumped = json.dumps(members, indent=indented[1] if indented else "  ", ensure_ascii=False)
    addition = dumped[1:-2].replace("\n", new_line)  # without its own brackets
    if after_comma:
        addition = "," + addition
    closing_bracket = end - 1
    position = len(text[:closing_bracket].rstrip())
    if position == closing_bracket:
        addition += new_line
    return _Change(position, position, addition)


def _next_token(text: str, position: int) -> int:
    gap = _BETWEEN_TOKENS.match(text, position)
    return gap.end() if gap else position
