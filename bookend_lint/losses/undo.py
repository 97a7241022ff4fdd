"""Taking back the last command that wrote, line by line, so that later edits stay."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.core.reply import Data
from bookend_lint.history import working_tree
from bookend_lint.losses.loss import Version
from bookend_lint.losses.open_items import stamp_rows
from bookend_lint.losses.policy import STATE, policy_for
from bookend_lint.losses.settling import RECENT
from bookend_lint.markdown import Document, Edit, diff
from bookend_lint.text.credentials import MASK
from bookend_lint.text.encoding import encode
from bookend_lint.text.placeholders import is_placeholder
from bookend_lint.text.wording import count
from bookend_lint.workspace import (
    Author,
    Editor,
    KeptVersion,
    Shelf,
    Versions,
    Workspace,
    dismiss_lines,
    line_fingerprint,
)


class Undone(NamedTuple):
    """The command wrote `at` this time. `left` are the files in which some of its lines stay."""

    at: datetime
    files: list[str]
    left: list[str]
    diff: list[str]
    dry_run: bool

    def lines(self) -> Iterator[str]:
        yield from self.diff
        verb = "Would take back" if self.dry_run else "Took back"
        yield f"{verb} the command of {self.at:%Y-%m-%d %H:%M}, in {count(len(self.files), 'file')}."
        for path in self.left:
            yield f"Look over {path}: a line stays that was changed or added to, or has a credential."

    def data(self) -> Data:
        return {"undone": self.files, "left": self.left, "at": self.at.isoformat(), "dry_run": self.dry_run}


def undo(workspace: Workspace, *, dry_run: bool = False) -> Undone:
    """Take back the last command that changed a memory file and has not been taken back."""

    def take_back(editor: Editor) -> tuple[Undone, list[tuple[Document, Document]]]:
        versions = workspace.versions()
        written = _last_command(versions)
        editor.author, editor.command = Author.UNDO, written[0].command
        found = list(map(editor.open, dict.fromkeys(version.path for version in written)))
        _require_in_the_files(editor, written)
        left = set()
        for version in reversed(written):
            now = editor.open(version.path)
            edits, is_complete = _edits_back(workspace, _before(versions, version), version.lines, now)
            if version.is_new_file and not now.edited(edits).text.strip():
                editor.remove(now)
            else:
                editor.replace(now, now.edited(edits))
            if not is_complete:
                left.add(version.path)
        changes = [(was, editor.read(was.path)) for was in found if editor.read(was.path).data != was.data]
        lines = [line for before, after in changes for line in diff(before, after)]
        return Undone(written[0].at, [was.path for was, _ in changes], sorted(left), lines, dry_run), changes

    undone, changes = workspace.edit(take_back, set_up=False, dry_run=dry_run)
    if not dry_run:
        with workspace.locked():
            _dismiss_committed(workspace, changes)
    return undone


def _last_command(versions: Versions) -> list[KeptVersion]:
    """The versions that it wrote, oldest first."""
    by_command = defaultdict(list)
    for version in reversed(versions.on(Shelf.RECENT)):
        by_command[version.command].append(version)
    for command, written in by_command.items():
        if written[0].author is Author.ERASE:
            raise BookendError("an erasure cannot be taken back, and nor can the commands before it.")
        if command and written[0].author is not Author.UNDO:
            return written[::-1]
    raise BookendError(
        f"no command of the last {RECENT.days} days is left to take back. Try `bookend restore`."
    )


def _require_in_the_files(editor: Editor, written: Sequence[KeptVersion]) -> None:
    """Refuse a command that was run on another branch, or whose changes are in a stash."""
    stated = still_there = False
    for version in written:
        then, now = Version(version.document(editor.workspace.layout)), Version(editor.read(version.path))
        entries = {then.lines[row] for row in then.entries}.intersection(version.written)
        stated = stated or bool(entries)
        still_there = still_there or not entries.isdisjoint(now.lines)
    if stated and not still_there:
        raise BookendError(
            f"no line that the last command wrote, at {written[0].at:%Y-%m-%d %H:%M}, is in its file "
            "any more, so nothing was taken back. If it ran on another branch, switch to that."
        )


def _before(versions: Versions, version: KeptVersion) -> list[str]:
    for other in versions.of(version.path):
        if other.is_whole and other.number == version.follows:
            return other.lines
    if version.follows:
        raise BookendError(f"the copy of {version.path} from before is damaged. Edit the file by hand.")
    return []


def _edits_back(
    workspace: Workspace, before: Sequence[str], after: Sequence[str], now: Document
) -> tuple[list[Edit], bool]:
    """The edits that take the lines added to `before` out of the file, and put the removed ones back.

    Also returns whether all of the added lines were still there, and could go.
    """
    from difflib import SequenceMatcher  # every command imports this file

    masked = Version(now).lines
    row_now = {}  # for each row of `after` that is still there
    for start, start_now, length in SequenceMatcher(None, after, masked).get_matching_blocks():
        for offset in range(length):
            row_now[start + offset] = start_now + offset
    later = {row for row, line in enumerate(masked) if line.strip()}.difference(row_now.values())
    with_credential = {row for row, line in enumerate(masked) if line != now.lines[row]}
    staying = _rows_above(now, later) | with_credential
    needless = {masked[row] for row in later}  # of the removed lines
    if _stamp(workspace, now) & needless:
        needless |= _stamp(workspace, Document(now.file, encode("\n".join(before))))

    edits, is_complete = [], True
    for change, old_start, old_end, start, end in SequenceMatcher(None, before, after).get_opcodes():
        if change == "equal":
            continue
        found = [row_now[row] for row in range(start, end) if row in row_now]
        going = [row for row in found if row not in staying]
        kept_back = set(found).difference(going, (heading.start for heading in now.headings))
        if len(found) < end - start or any(masked[row].strip() for row in kept_back):
            is_complete = False
        old = [line for line in before[old_start:old_end] if line not in needless]
        if with_credential.intersection(found):
            old = [line for line in old if MASK not in line]
        if len(going) < end - start or (found and found[-1] + 1 in later):
            old = [line for line in old if not is_placeholder(line)]
        above = next((row_now[row] for row in reversed(range(start)) if row in row_now), -1)
        place = found[0] if found else above + 1
        edits += [Edit(place, place, old), *(Edit(row, row + 1) for row in going)]
    return edits, is_complete


def _rows_above(document: Document, later: set[int]) -> set[int]:
    """The headings and the parents that later lines stand under, and would mean something else without."""
    rows: set[int] = set()
    for block, following in pairwise(document.blocks):
        if not later.isdisjoint(range(block.end, document.end_of(block))):
            rows.update(range(block.start, following.start))
    return rows


def _stamp(workspace: Workspace, document: Document) -> set[str]:
    return {document.lines[row] for row in stamp_rows(workspace, document)}


def _dismiss_committed(workspace: Workspace, changes: Sequence[tuple[Document, Document]]) -> None:
    """Git would take the lines for lost that a commit holds, as it does after `wrap --commit`."""
    marks: set[str] = set()
    with suppress(BookendError), working_tree(workspace) as subject:
        for before, after in changes:
            committed = subject.before(before.path)
            if committed and policy_for(before.file) is not STATE:
                gone = set(before.lines).difference(after.lines).intersection(committed.lines)
                marks.update(line_fingerprint(before.path, line) for line in gone if line.strip())
        dismiss_lines(workspace, marks)
