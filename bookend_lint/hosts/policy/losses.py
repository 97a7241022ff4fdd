"""Noticing afterwards what no guard could see, such as a shell redirect over a note."""

import shlex
import zlib

from bookend_lint.core import files
from bookend_lint.core.errors import LimitError, UnreadableError
from bookend_lint.hosts.policy import snapshots
from bookend_lint.hosts.policy.event import AFTER_TOOL, BEFORE_TOOL, Event
from bookend_lint.hosts.policy.records import Record, mark
from bookend_lint.hosts.policy.setting import Setting
from bookend_lint.text.credentials import mask
from bookend_lint.text.wording import printable
from bookend_lint.workspace import journal
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.locate import open_workspace
from bookend_lint.workspace.workspace import Workspace

_LOCK_SECONDS = 5  # the assistant is waiting, and the next hook will try again
_UNTOLD = "untold"  # matches no file, so the next hook says what one before a tool could not


def renew_snapshots(event: Event, setting: Setting, paths: list[str]) -> str:
    """Put what each note has lost since its snapshot into the journal, and take a new one."""
    # Outside a shell command it may be the person who tidies their note, which is no fault.
    any_entry = event.moment == AFTER_TOOL and bool(event.command)
    with open_workspace(setting.root).locked(wait=_LOCK_SECONDS) as workspace:
        marks, damaged = snapshots.marks(setting.root), []
        for path in paths:
            is_untold = marks.pop(path, None) == _UNTOLD
            marks[path] = mark(f"{setting.root}/{path}")
            if _renew(workspace, path, any_entry=any_entry) or is_untold:
                if event.moment == BEFORE_TOOL:
                    marks[path] = _UNTOLD
                else:
                    damaged.append(path)
        for path in [path for path in marks if path not in setting.recent_notes][: 2 - snapshots.KEPT]:
            del marks[path]
        with Record(setting.root, snapshots.INDEX) as index:
            index.save({"notes": [{"path": path, "mark": seen} for path, seen in marks.items()]})
        kept = set(map(_name, marks))
        for file in workspace.local(snapshots.FOLDER).glob("*.txt"):
            if file.name not in kept:
                file.unlink()
    return "\n".join(map(_alarm, _still_lost(workspace, damaged)[:5])) if damaged else ""


def _renew(workspace: Workspace, path: str, *, any_entry: bool) -> bool:
    try:
        now = workspace.read(path)
    except (LimitError, UnreadableError):
        return False
    text = mask(now.text).encode(errors="replace")
    # A damaged snapshot must not be taken for what the note once said.
    checksum, _, stored = workspace.read_local(
        f"{snapshots.FOLDER}/{_name(path)}", 2 * files.MAX_FILE_BYTES
    ).partition(b"\n")
    before = Document(now.file, stored if checksum == _checksum(path, stored) else b"")
    after = Document(now.file, text)
    loss = None
    if not after.text.startswith(before.text.rstrip()):
        from bookend_lint.hosts.policy.guard import APPEND_ONLY, dropped

        if now.file.role in APPEND_ONLY and (loss := dropped(workspace, before, after, any_entry=any_entry)):
            kept = set(after.lines)
            rows = (row for row, line in enumerate(before.lines) if line.strip() and line not in kept)
            journal.record(workspace, path, (before.lines[row] for row in rows if row not in loss.settled))
    snapshot = workspace.local(snapshots.FOLDER) / _name(path)
    if snapshot.is_symlink() or snapshot.is_fifo():
        snapshot.unlink()
    files.replace(snapshot, _checksum(path, text) + b"\n" + text, durable=False)
    return loss is not None


def _checksum(path: str, text: bytes) -> bytes:
    return b"%08x" % zlib.crc32(path.encode(errors="replace") + text)


def _name(path: str) -> str:
    """Not named `.md`, so that no search for notes finds a second copy."""
    return f"{zlib.crc32(path.encode(errors='replace')):08x}.txt"


def _still_lost(workspace: Workspace, paths: list[str]) -> list[str]:
    """`check` has the last word, since it knows a change of branch from a loss."""
    from bookend_lint.engine.judge import Options, check
    from bookend_lint.engine.selection import LOSS_RULES
    from bookend_lint.workspace.subject import working_tree

    with working_tree(workspace) as subject:
        report = check(subject, Options(select=LOSS_RULES, only=paths))
    return sorted({finding.path for finding in report.findings})


def _alarm(path: str) -> str:
    name = printable(shlex.quote(path))
    return (
        f"Bookend: {name} was overwritten, and text is gone from it. Run `bookend restore {name}` now to "
        'put it back beside the new. Add to a note with `bookend note "TEXT"` or `>>`, never with `>`.'
    )
