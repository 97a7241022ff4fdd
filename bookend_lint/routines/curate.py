"""Curating MEMORY.md: remembering, correcting, forgetting and reviewing."""

import shutil
from collections.abc import Sequence
from typing import NamedTuple

from bookend_lint.core.errors import BookendError, nearest
from bookend_lint.engine.cache import CACHE
from bookend_lint.routines.lists import add_item, choose, marker_of, remove_items, whole_text
from bookend_lint.routines.rewriting import restamped, save_lists, skeleton, with_line_under_title
from bookend_lint.routines.writing import append_lines, one_line
from bookend_lint.text.likeness import repeats
from bookend_lint.text.wording import excerpt
from bookend_lint.text.words import name_key
from bookend_lint.workspace import journal
from bookend_lint.workspace.baseline import dismiss, line_fingerprint
from bookend_lint.workspace.blocks import Block
from bookend_lint.workspace.budget import Budget, budget
from bookend_lint.workspace.conflicts import without_conflict
from bookend_lint.workspace.document import Document, Edit
from bookend_lint.workspace.entries import expiry, items
from bookend_lint.workspace.state import find_review
from bookend_lint.workspace.workspace import Workspace

_TITLE, _REVIEWED = "Long-Term Memory", "Last reviewed"
_CANDIDATES = 5


class Curated(NamedTuple):
    """`removed` is the entry that left the file, if one did, and `archive` where it went."""

    path: str
    budget: Budget
    removed: str = ""
    archive: str = ""


def remember(workspace: Workspace, text: str, section: str | None, replaces: str | None) -> Curated:
    """A correction takes the place of the entry that it `replaces`, unless it is given a section."""
    text = one_line(text)
    with workspace.locked() as workspace:
        config = workspace.config
        before = without_conflict(workspace.read(config.paths.memory))
        memory = skeleton(before, _TITLE, config.sections.of_memory.values())
        old = None if replaces is None else _choose(memory, replaces)
        _refuse_duplicate(memory, text, old)
        if old and not section:
            after = memory.edited([Edit(old.start, memory.end_of(old), [f"{marker_of(memory, old)}{text}"])])
        else:
            names = _section_names(workspace, memory, section or "context")
            after = add_item(remove_items(memory, [old]) if old else memory, names, text)
        _refuse_over_budget(workspace, before, after)
        removed = whole_text(memory, old) if old else ""
        if old:
            _archive(workspace, "Replaced", removed)
        save_lists(workspace, before, after)
        return Curated(
            before.path, budget(after, config.limits), removed, config.paths.archive if old else ""
        )


def forget(workspace: Workspace, name: str) -> Curated:
    with workspace.locked() as workspace:
        before = without_conflict(workspace.read(workspace.config.paths.memory))
        item = _choose(before, name)
        after, text = remove_items(before, [item]), whole_text(before, item)
        _archive(workspace, "Forgotten", text)
        save_lists(workspace, before, after)
        return Curated(
            before.path, budget(after, workspace.config.limits), text, workspace.config.paths.archive
        )


def erase(workspace: Workspace, name: str) -> Curated:
    """Remove an entry from MEMORY.md or the archive, and from every local copy that Bookend made."""
    from bookend_lint.routines.recall import erase_index

    with workspace.locked() as workspace:
        paths = workspace.config.paths
        memory, archive = without_conflict(workspace.read(paths.memory)), workspace.read(paths.archive)
        held = [(memory, item, item.text) for item in items(memory.blocks)]
        held += ((archive, item, item.text.partition(": ")[2]) for item in items(archive.blocks))
        text = choose(name, held, lambda one: one[2], "entries", f"{memory.path} and {archive.path}")[2]
        for before in (memory, archive):
            after = remove_items(
                before, [item for file, item, said in held if file is before and said == text]
            )
            workspace.save(before, after)
            dismiss(
                workspace,
                (line_fingerprint(before.path, line) for line in set(before.lines) - set(after.lines)),
            )
        journal.drop(workspace, lambda record: text in record.line)
        erase_index(workspace)
        workspace.local(CACHE).unlink(missing_ok=True)
        shutil.rmtree(workspace.local("snapshots"), ignore_errors=True)
        return Curated(memory.path, budget(workspace.read(memory.path), workspace.config.limits), text)


def mark_reviewed(workspace: Workspace) -> Curated:
    with workspace.locked() as workspace:
        before, today = workspace.read(workspace.config.paths.memory), workspace.clock.today
        memory = skeleton(before, _TITLE, workspace.config.sections.of_memory.values())
        if stamp := find_review(memory, today):
            after = restamped(memory, stamp, str(today))
        else:
            after = with_line_under_title(memory, f"> {_REVIEWED}: {today}")
        workspace.save(before, after)
        return Curated(before.path, budget(after, workspace.config.limits))


def _choose(memory: Document, name: str) -> Block:
    return choose(name, items(memory.blocks), lambda item: item.text, "entries", memory.path)


def _section_names(workspace: Workspace, memory: Document, given: str) -> Sequence[str]:
    """One of the five, by its key or heading, or any other heading that the file has."""
    known = workspace.config.sections.of_memory
    for key, names in known.items():
        if name_key(given) in {name_key(name) for name in (key, key.removesuffix("s"), *names)}:
            return names
    if memory.section([given]):
        return [given]
    raise BookendError(
        f"{memory.path} has no section `{given}`. Did you mean `{nearest(given.lower(), known)}`?"
    )


def _refuse_duplicate(memory: Document, text: str, replaced: Block | None) -> None:
    others = [item for item in items(memory.blocks) if item != replaced]
    same = dict(repeats([*(item.text for item in others), text])).get(len(others))
    if same is not None:
        raise BookendError(
            f'{memory.path}:{others[same].start + 1} says that already: "{excerpt(others[same].text, 100)}". '
            "To reword it, give its words to --replaces."
        )


def _refuse_over_budget(workspace: Workspace, before: Document, after: Document) -> None:
    was, would = budget(before, workspace.config.limits), budget(after, workspace.config.limits)
    if would.lines <= max(was.lines, would.max_lines) and would.chars <= max(was.chars, would.max_chars):
        return
    today, listed = workspace.clock.today, items(before.blocks)
    reasons = {item: "expired" for item in listed if (expiry(item.text, today) or today) < today}
    reasons |= {listed[position]: "a repeat" for position, _ in repeats(item.text for item in listed)}
    for item in sorted(listed, key=lambda item: -len(item.text))[:_CANDIDATES]:
        reasons.setdefault(item, "long")
    candidates = [
        f"\n  line {item.start + 1} ({why}): {excerpt(item.text, 80)}" for item, why in reasons.items()
    ]
    raise BookendError(
        f"{before.path} would have {would}, so nothing was written. "
        f"Make room with `bookend forget TEXT`. These could go:{''.join(candidates[:_CANDIDATES])}"
    )


def _archive(workspace: Workspace, why: str, text: str) -> None:
    archive = workspace.read(workspace.config.paths.archive)
    title = [] if archive.text.strip() else ["# No Longer Current", ""]
    append_lines(
        workspace, archive, [*title, f"- {workspace.clock.today} {why}: {one_line(text, limit=None)}"]
    )
