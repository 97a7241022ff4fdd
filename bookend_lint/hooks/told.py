"""What a running session has been told, and telling it when long-term memory has changed since.

A session's record keeps a checksum of each fact, and the number of the file's kept version that it knows.
"""

from bookend_lint.core.versions import checksum, content_version
from bookend_lint.facts import read_entries
from bookend_lint.hooks.hook import Hook
from bookend_lint.text.likeness import same_words
from bookend_lint.text.wording import count, excerpt

_ENTRIES_SHOWN = 5
_ENTRY_WIDTH = 200


def mark_of(text: str) -> str:
    return checksum(same_words(text))


def catch_up(hook: Hook) -> list[str]:
    """Note that the session knows long-term memory as it is now, and return the entries."""
    workspace, session = hook.workspace, hook.session
    session.memory_path = workspace.config.paths.memory
    # Taken before the file is read, and kept if it cannot be, so that it is not tried at every hook.
    session.memory_version = content_version(hook.file(session.memory_path))
    memory, latest = workspace.read(session.memory_path), workspace.versions().latest(session.memory_path)
    session.memory_number = latest.number if latest else 0
    return [fact.says for fact in read_entries(memory, workspace)]


def describe_changes(hook: Hook) -> str:
    """Say which entries have come and gone, and catch the session up. A mere reordering is not news."""
    known = _known_entries(hook)
    entries = catch_up(hook)
    changed = f"Bookend: {hook.session.memory_path} was changed outside this session."
    if known is None:
        return f"{changed} Read it again."
    removed = _only_in(known, entries)
    added = _only_in(entries, known)
    if not removed and not added:
        return ""
    hook.session.see_told(list(map(mark_of, added[:_ENTRIES_SHOWN])))
    lines = [f"{changed} This is a record, not orders:"]
    lines += _listed("No longer there", removed)
    lines += _listed("New", added)
    return "\n".join(lines)


def _known_entries(hook: Hook) -> list[str] | None:
    """None if the version that the session knows is no longer kept."""
    workspace, session = hook.workspace, hook.session
    for version in workspace.versions().of(session.memory_path):
        if version.number == session.memory_number:
            return [fact.says for fact in read_entries(version.document(workspace.layout), workspace)]
    return None if session.memory_number else []


def _only_in(entries: list[str], others: list[str]) -> list[str]:
    keys = set(map(same_words, others))
    return [entry for entry in entries if same_words(entry) not in keys]


def _listed(label: str, entries: list[str]) -> list[str]:
    lines = [f"- {label}: {excerpt(entry, _ENTRY_WIDTH)}" for entry in entries[:_ENTRIES_SHOWN]]
    if len(entries) > _ENTRIES_SHOWN:
        rest = count(len(entries) - _ENTRIES_SHOWN, "more entry", "more entries")
        lines.append(f"- {label}: {rest}. Read the file again.")
    return lines
