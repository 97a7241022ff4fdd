"""Refusing a write that would lose text from a note."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress

from bookend_lint.core.errors import BookendError
from bookend_lint.hosts.policy.event import Event
from bookend_lint.hosts.policy.setting import Setting
from bookend_lint.text.credentials import MASK
from bookend_lint.text.likeness import repeats
from bookend_lint.text.loss import Haystack, all_pairs, corrected
from bookend_lint.text.wording import count, excerpt, printable
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.layout import Role
from bookend_lint.workspace.locate import open_workspace
from bookend_lint.workspace.losses.loss import Loss, compare
from bookend_lint.workspace.losses.step import without_moved
from bookend_lint.workspace.subject import working_tree
from bookend_lint.workspace.workspace import Workspace

APPEND_ONLY = (Role.NOTE, Role.BUILDS)


def refusal(event: Event, setting: Setting) -> str:
    workspace = open_workspace(setting.root)
    results = _outcome(event, setting, workspace)
    replaced = {setting.locate(event.folder, write.path) for write in event.writes if write.whole}
    for path, after in results.items():
        if after.file.role in APPEND_ONLY:
            others = [other for other in results.values() if other is not after]
            if loss := dropped(workspace, workspace.read(path), after, others, any_entry=path in replaced):
                return _explain(loss, quote=not event.shared)
    return ""


def dropped(
    workspace: Workspace,
    before: Document,
    after: Document,
    others: Sequence[Document] = (),
    *,
    any_entry: bool,
) -> Loss | None:
    """What a change loses beyond corrections, redactions, repeats, and text that is now in another file.

    It counts if `check` would call it serious; with `any_entry`, one entry is enough.
    """
    if after.text.startswith(before.text.rstrip()):
        return None
    old, kept = set(before.lines), set(after.lines)
    new = [line for line in after.lines if line not in old]
    # An entry that merely resembles its neighbour is not saved by it, so only new lines may vouch for one.
    vouching = Document(after.file, "\n".join(new).encode(errors="replace")) if any_entry else after
    if not (found := compare(before, vouching)):
        return None
    loss = found.unless(lambda row: before.lines[row] in kept or MASK in found.lines[row])
    loss = _without_repeated(loss, after)
    loss = loss.unless(corrected({row: loss.lines[row] for row in sorted(loss.lost)}, new).__contains__)

    def counts(loss: Loss) -> bool:
        return bool(loss.lost & loss.entries) if any_entry else loss.is_serious()

    return loss if counts(loss) and counts(loss := _without_moved(workspace, loss, others)) else None


def _outcome(event: Event, setting: Setting, workspace: Workspace) -> dict[str, Document]:
    """Each Markdown file of the workspace that the tool call writes, as it would be afterwards."""
    results: dict[str, Document] = {}
    for write in event.writes:
        path, source = (setting.locate(event.folder, name) for name in (write.path, write.source))
        if path.lower().endswith(".md"):
            lines = (results.get(source) or workspace.read(source)).lines if source else []
            text = write.rewrite("".join(f"{line}\n" for line in lines))
            results[path] = Document(workspace.layout.classify(path), text.encode(errors="replace"))
    return results


def _without_repeated(loss: Loss, after: Document) -> Loss:
    rows, remaining = sorted(loss.lost), all_pairs(after.lines)
    texts = [*after.lines, *(loss.lines[row] for row in rows)]
    size = len(after.lines)
    twins = {rows[later - size] for later, first in repeats(map(_untimed, texts)) if first < size <= later}
    return loss.unless(lambda row: row in twins or loss.judged[row] <= remaining)


def _untimed(line: str) -> str:
    return line.lstrip("-*+ 0123456789:") if line.partition(":")[0][-1:].isdigit() else line


def _without_moved(workspace: Workspace, loss: Loss, others: Sequence[Document]) -> Loss:
    """Days resemble each other, so another note must hold the very line."""
    wanted, held, texts = {loss.before.lines[row] for row in loss.lost}, set(), []
    for document in _elsewhere(workspace, loss.path, others):
        held |= wanted.intersection(document.lines)
        if document.file.role is not Role.NOTE:
            texts.append(document.lines)
    rest = loss.unless(lambda row: loss.before.lines[row] in held)
    return without_moved(rest, Haystack(texts, rest.missing))


def _elsewhere(workspace: Workspace, path: str, others: Sequence[Document]) -> Iterator[Document]:
    """The other files of the same call, the memory but for the state, and any uncommitted Markdown."""
    yield from others
    with working_tree(workspace) as subject:
        paths = set(subject.source.files)
        with suppress(BookendError):
            paths |= {name for name in subject.changes if os.path.splitext(name)[1].lower() == ".md"}
        for name in paths - {path, workspace.config.paths.state, *(other.path for other in others)}:
            with suppress(BookendError):
                yield subject.source.glance(name) if name in subject.source.files else workspace.read(name)


def _explain(loss: Loss, *, quote: bool) -> str:
    rows = loss.lost & loss.entries
    first = f', starting with "{excerpt(loss.lines[min(rows)].lstrip("-*+ "))}"' if quote else ""
    return (
        f"Bookend refused this write: it would drop {count(len(rows), 'entry', 'entries')} of "
        f"{printable(loss.path)}{first}. Notes are append-only, and may hold another session's work. "
        'Append with `bookend note "TEXT"`, or read the file and add your lines at its end. '
        "To correct an entry, edit that line alone; to move text, write it to its new place first."
    )
