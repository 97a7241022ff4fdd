"""What a tool call would do to files: a write, a list of edits, a patch or a shell command."""

from __future__ import annotations

import re
from collections import Counter

from bookend_lint.core.payload import Payload
from bookend_lint.hosts.base.host import Write

_PATCH = "*** Begin Patch"
_WRITERS = {"apply_patch", "cp", "ln", "mkdir", "mv", "patch", "rm", "rsync", "tee", "touch", "truncate"}
_GIT_WRITERS = {"am", "apply", "cherry-pick", "merge", "mv", "rebase", "revert", "rm"}
_WRAPPERS = {"do", "else", "env", "sudo", "then", "time", "xargs", "{"}
_IN_PLACE_FLAGS = ("-i", "-Ei", "-pi", "--in-place")

_QUOTED = r"""'[^']*'|"[^"]*"|\\."""
_HARMLESS_REDIRECT = r">&[\d-]|>>?\s*/dev/\w+"
_COMMAND_SEPARATOR = r"[;&|()\n]"
_PATCH_SECTION_START = r"(?m)^[ \t]*\*\*\* (?=(?:Add|Update|Delete) File:)"
_PATCH_MOVE = r"(?m)^\*\*\* Move to:(?P<path>.*)"


def tool_writes(given: Payload, *, deletes: bool = False) -> list[Write]:
    """What a file tool's input would write. Hosts differ only in how they spell the fields."""
    path = given.first_text("file_path", "path", "notebook_path")
    if not path:
        return []
    content = "" if deletes else given.first_text("content", "contents", "file_text")
    if content is not None:
        return [Write(path, lambda _: content, whole=True)]
    edits = [edit for edit in given.parts("edits") or [given] if _old_text(edit) is not None]
    if not edits:
        return []  # a tool that only reads
    return [Write(path, lambda text: _edited(text, edits))]


def shell_call(text: str) -> tuple[str, list[Write]]:
    """The command, and the writes of a patch. A patch may come alone, or as a command's here-document."""
    if text.lstrip().startswith(_PATCH):
        return "", _patch_writes(text)
    first_line, _, _ = text.partition("\n")
    if _PATCH in text and "apply_patch" in first_line:
        return text, _patch_writes(text)
    return text, []


def changes_files(command: str) -> bool:
    """Whether a shell command plainly writes. In doubt it does not, since reading earns no reminder."""
    bare = re.sub(f"{_QUOTED}|{_HARMLESS_REDIRECT}", "_", command)
    return ">" in bare or any(_is_writer(part.split()) for part in re.split(_COMMAND_SEPARATOR, bare))


def _is_writer(words: list[str]) -> bool:
    operands = [word for word in words if word not in _WRAPPERS and "=" not in word and word[0] != "-"]
    path, *arguments = operands or [""]
    _, _, program = path.rpartition("/")
    if program == "git":
        subcommand = arguments[:2] if "-C" in words else arguments[:1]
        return not _GIT_WRITERS.isdisjoint(subcommand)
    if program in ("sed", "perl"):
        return any(word.startswith(_IN_PLACE_FLAGS) for word in words)
    return program in _WRITERS or "--fix" in words or "--write" in words


def _old_text(edit: Payload) -> str | None:
    return edit.first_text("old_string", "old_str", "oldText", "new_source")


def _edited(text: str, edits: list[Payload]) -> str:
    for edit in edits:
        old = _old_text(edit)
        new = edit.first_text("new_string", "new_str", "newText", "new_source") or ""
        times = -1 if edit.has("replace_all") else 1
        if old:
            text = text.replace(old.replace("\r\n", "\n"), new, times)
    return text


def _patch_writes(patch: str) -> list[Write]:
    _, *sections = re.split(_PATCH_SECTION_START, patch.replace("\r\n", "\n"))
    writes = []
    for section in sections:
        header, _, body = section.partition("\n")
        verb, _, path = header.partition(" File:")
        writes += _section_writes(verb, path.strip(), body)
    return writes


def _section_writes(verb: str, path: str, body: str) -> list[Write]:
    """The writes of one file's part of a patch. Added lines land at the end, which loses nothing."""
    lines = body.split("\n")
    added = [line[1:] for line in lines if line.startswith("+")]
    removed = [line[1:].strip() for line in lines if line.startswith("-")]
    if verb != "Update":
        return [Write(path, lambda _: "\n".join(added), whole=True)]

    def rewrite(text: str) -> str:
        return "\n".join([*_without(text.split("\n"), removed), *added])

    move = re.search(_PATCH_MOVE, body)
    new_path = move["path"].strip() if move else path
    if new_path != path:
        return [Write(new_path, rewrite, whole=True, source=path), Write(path, lambda _: "")]
    return [Write(path, rewrite)]


def _without(lines: list[str], removed: list[str]) -> list[str]:
    left = Counter(removed)
    kept = []
    for line in lines:
        if left[line.strip()]:
            left[line.strip()] -= 1
        else:
            kept.append(line)
    return kept
