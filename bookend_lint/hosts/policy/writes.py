"""What a tool call would do to files: a write, a list of edits, a patch or a shell command."""

import re

from bookend_lint.hosts.policy.event import Payload, Write

_PATCH = "*** Begin Patch"
_WRITERS = {"apply_patch", "cp", "ln", "mkdir", "mv", "patch", "rm", "rsync", "tee", "touch", "truncate"}
_GIT_WRITERS = {"am", "apply", "cherry-pick", "merge", "mv", "rebase", "revert", "rm"}
_WRAPPERS = {"do", "else", "env", "sudo", "then", "time", "xargs", "{"}


def tool_writes(given: Payload, *, deletes: bool = False) -> list[Write]:
    """The hosts' file tools differ only in how they spell their fields. A reading tool has none of them."""
    if not (path := given.first_text("file_path", "path", "notebook_path")):
        return []
    content = "" if deletes else given.first_text("content", "contents")
    if content is not None:
        return [Write(path, lambda _: content, whole=True)]
    edits = [
        (old, edit.first_text("new_string", "newText", "new_source") or "", edit.has("replace_all"))
        for edit in given.parts("edits") or [given]
        if (old := edit.first_text("old_string", "oldText", "new_source")) is not None
    ]
    return [Write(path, lambda text: _edited(text, edits))] if edits else []


def shell_call(text: str) -> tuple[str, list[Write]]:
    """The command, and the writes of a patch. A patch may come alone, or as a command's here-document."""
    if text.lstrip().startswith(_PATCH):
        return "", _patch_writes(text)
    return text, _patch_writes(text) if _PATCH in text and "apply_patch" in text.partition("\n")[0] else []


def changes_files(command: str) -> bool:
    """Whether a shell command plainly writes. In doubt it does not, since reading earns no reminder."""
    bare = re.sub(r"""'[^']*'|"[^"]*"|\\.|>&[\d-]|>>?\s*/dev/\w+""", "_", command)
    return ">" in bare or any(_is_writer(part.split()) for part in re.split(r"[;&|()\n]", bare))


def _is_writer(words: list[str]) -> bool:
    named = [word for word in words if word not in _WRAPPERS and "=" not in word and word[0] != "-"]
    program = named[0].rpartition("/")[2] if named else ""
    if program == "git":
        return not _GIT_WRITERS.isdisjoint(named[1 : 3 if "-C" in words else 2])
    if program in ("sed", "perl"):
        return any(word.startswith(("-i", "-Ei", "-pi", "--in-place")) for word in words)
    return program in _WRITERS or "--fix" in words or "--write" in words


def _edited(text: str, edits: list[tuple[str, str, bool]]) -> str:
    for old, new, everywhere in edits:
        if old:
            text = text.replace(old.replace("\r\n", "\n"), new, -1 if everywhere else 1)
    return text


def _patch_writes(patch: str) -> list[Write]:
    _, *parts = re.split(r"(?m)^[ \t]*\*\*\* (Add|Update|Delete) File:(.*)", patch.replace("\r\n", "\n"))
    sections = zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    return [write for verb, path, body in sections for write in _section_writes(verb, path.strip(), body)]


def _section_writes(verb: str, path: str, body: str) -> list[Write]:
    """The lines land in no particular order, which makes no difference to what is lost."""
    lines = body.split("\n")
    added = [line[1:] for line in lines if line.startswith("+")]
    removed = [line[1:].strip() for line in lines if line.startswith("-")]
    if verb != "Update":
        return [Write(path, lambda _: "\n".join(added), whole=True)]

    def rewrite(text: str) -> str:
        return "\n".join([*_without(text.split("\n"), removed), *added])

    if (moved := re.search(r"(?m)^\*\*\* Move to:(.*)", body)) and moved[1].strip() != path:
        return [Write(moved[1].strip(), rewrite, whole=True, source=path), Write(path, lambda _: "")]
    return [Write(path, rewrite)]


def _without(lines: list[str], removed: list[str]) -> list[str]:
    left = dict.fromkeys(removed, 0)
    for line in removed:
        left[line] += 1
    kept = []
    for line in lines:
        if left.get(line.strip()):
            left[line.strip()] -= 1
        else:
            kept.append(line)
    return kept
