"""Noticing afterwards what no guard could see, such as a shell redirect over a note."""

import posixpath
import shlex
from itertools import islice
from typing import NamedTuple

from bookend_lint.core.errors import LimitError, UnreadableError
from bookend_lint.core.versions import file_version
from bookend_lint.history import Source
from bookend_lint.hooks.context import HookContext
from bookend_lint.hooks.guard import name_entries, was_confirmed
from bookend_lint.hooks.watchlist import NAMED_KEPT, Watchlist
from bookend_lint.hosts.base.host import Event, Moment
from bookend_lint.losses import (
    CURATED,
    LOG,
    STATE,
    Loss,
    keep_in_journal,
    lost_by_many_writes,
    lost_by_shell_command,
    lost_by_write,
    paths_with_losses,
    policy_for,
)
from bookend_lint.markdown import Document
from bookend_lint.text.wording import count
from bookend_lint.workspace import Store, Workspace, journal, own_store, snapshots

NOTES_WATCHED = 30
OTHERS_WATCHED = 1000
_LOCK_SECONDS = 5  # the assistant is waiting, and the next hook will try again
_MANY_FILES = 5
_ALARMS_SHOWN = 5


class _Difference(NamedTuple):
    """A file as its snapshot has it and as it is now, both with their credentials masked."""

    before: Document
    after: Document

    @property
    def is_append(self) -> bool:
        return self.after.data.startswith(self.before.data.rstrip())


def compare_with_snapshots(event: Event, context: HookContext, named: list[str]) -> str:
    """Put what each file has lost since its snapshot into the journal, and take new snapshots.

    Returns the alarms. Before a tool, where any word would be a refusal, they are kept for the next hook.
    """
    # Outside a shell command it may be the person who tidies their note, which is not a fault.
    any_entry = event.moment == Moment.AFTER_TOOL and bool(event.command)
    with context.workspace.locked(wait=_LOCK_SECONDS) as workspace:
        store = own_store(workspace.root)
        old = Watchlist.read(context.root)
        new = _new_watchlist(workspace, [*old.named, *named])
        protected = {path for path in new.versions if policy_for(workspace.layout.classify(path))}
        with_snapshot = set(snapshots.paths(store))

        changes = []
        # A file that has left the list, as a deleted one does, gets a last look.
        for path in sorted(protected | with_snapshot):
            if path not in with_snapshot or old.has_changed(context, path):
                change = _read_change(workspace, store, path)
                if change:
                    changes.append(change)

        # The journal gets what was lost before the snapshots that hold it are replaced.
        rewrites = [change for change in changes if not change.is_append]
        losses = _journal_losses(workspace, rewrites, any_entry=any_entry)
        for change in changes:
            snapshots.save(store, snapshots.Snapshot(change.after.path, change.after.data))
        snapshots.keep_only(store, {path for path in protected if new.versions[path]})
        journal.gather(workspace)

        suspects = {*old.untold, *losses}
        if len(rewrites) > _MANY_FILES:
            suspects.update(change.after.path for change in rewrites)
        if event.moment == Moment.BEFORE_TOOL:
            new.untold = sorted(suspects)
        new.save(context.root)

    if new.untold or not suspects:
        return ""
    alarms = _alarms(event, context, named, sorted(suspects), losses)
    if len(alarms) > _ALARMS_SHOWN:
        more = count(len(alarms) - _ALARMS_SHOWN, "more file")
        alarms[_ALARMS_SHOWN:] = [f"{more} lost text too. `bookend restore` puts all of it back."]
    return "\n".join(alarms)


def _new_watchlist(workspace: Workspace, named: list[str]) -> Watchlist:
    """The newest notes, the files that tools named last, and every other memory file.

    Each version is taken before the file or folder is read, so a change in between is seen next time.
    """
    layout = workspace.layout
    versions = {folder: file_version(workspace.root / folder) for folder in layout.folders}
    source = Source.on_disk(workspace)
    notes = [file.path for _, file in islice(source.notes(), NOTES_WATCHED)]
    others = [file.path for file in source.other_than_notes()]
    others.sort(key=lambda path: path.count("/"))  # if there are too many, deep folders are left out
    newest_first = list(dict.fromkeys(reversed(named)))
    named = newest_first[:NAMED_KEPT][::-1]

    for path in (*layout.named, *notes, *others[:OTHERS_WATCHED], *named):
        versions[path] = file_version(workspace.root / path)
        folder = posixpath.dirname(path)
        while folder and folder not in versions and path not in layout.named:
            versions[folder] = file_version(workspace.root / folder)
            folder = posixpath.dirname(folder)
    return Watchlist(versions, named, untold=[])


def _read_change(workspace: Workspace, store: Store, path: str) -> _Difference | None:
    """How a file differs from its snapshot, if it does. A file that cannot be read keeps its snapshot."""
    try:
        document = workspace.read(path)
    except (LimitError, UnreadableError, PermissionError):
        return None
    old = snapshots.read(store, path) or snapshots.Snapshot(path, b"")
    new = snapshots.Snapshot.of(document)
    if old == new:
        return None
    return _Difference(Document(document.file, old.data), Document(document.file, new.data))


def _journal_losses(workspace: Workspace, rewrites: list[_Difference], *, any_entry: bool) -> dict[str, Loss]:
    """Record what these changes lost, and return that by path."""

    found: list[Loss | None] = []
    if len(rewrites) > _MANY_FILES:
        found += lost_by_many_writes(workspace, rewrites, whole=any_entry)
    elif any_entry:
        found += [lost_by_shell_command(workspace, before, after) for before, after in rewrites]
    else:
        found += [lost_by_write(workspace, before, after, whole=False) for before, after in rewrites]
    losses = {loss.path: loss for loss in found if loss}
    for loss in losses.values():
        keep_in_journal(workspace, loss)
    return losses


def _alarms(
    event: Event, context: HookContext, named: list[str], paths: list[str], losses: dict[str, Loss]
) -> list[str]:
    """What to say of files that may have lost text. `check` decides, as it knows a change of branch."""

    reported = paths_with_losses(context.workspace, paths)
    alarms = []
    for path in paths:
        policy = policy_for(context.workspace.layout.classify(path))
        entries = name_entries(losses[path], event) if path in losses else ""
        # `check` lets a thread go that a commit holds, but the assistant that dropped it should know.
        is_own_doing = path in named and path in losses and event.moment == Moment.AFTER_TOOL
        if policy is STATE and (path in reported or is_own_doing):
            alarms.append(_state_alarm(path, entries, is_reported=path in reported))
        elif policy is CURATED and path in reported and not was_confirmed(event, context, path):
            alarms.append(_curated_alarm(path, entries))
        elif policy is LOG and path in reported:
            alarms.append(_log_alarm(path))
    return alarms


def _log_alarm(path: str) -> str:
    name = shlex.quote(path)
    return (
        f"Bookend: {name} was overwritten, and text is gone from it. Run `bookend restore {name}` now to "
        "put it back next to the new text. Add to a note with `bookend note 'TEXT'` or `>>`, never with `>`."
    )


def _curated_alarm(path: str, entries: str) -> str:
    name = shlex.quote(path)
    return (
        f"Bookend: entries are gone from {name}{entries}. Unless they were meant to go, "
        f"run `bookend restore {name}` now to put them back."
    )


def _state_alarm(path: str, entries: str, *, is_reported: bool) -> str:
    name = shlex.quote(path)
    restore = f"bookend restore {name}" if is_reported else f"bookend restore --all {name}"
    return (
        f"Bookend: open threads or tasks vanished from {name} without being closed{entries}. "
        f"If they are still open, write them back or run `{restore}`. "
        "If they have ended, say so in today's note."
    )
