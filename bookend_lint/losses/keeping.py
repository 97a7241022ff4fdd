"""Keeping the files as they are found, and thinning out the old versions without losing a line."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import timedelta
from functools import partial
from itertools import islice, takewhile

from bookend_lint.core.errors import BookendError
from bookend_lint.core.store import gather
from bookend_lint.history import Source, Subject, working_tree
from bookend_lint.losses.dismissed import is_marked
from bookend_lint.losses.loss import Loss
from bookend_lint.losses.policy import policy_for
from bookend_lint.losses.uncommitted import MARKS_APPLIED, Kept, every_line_gone, reported_losses
from bookend_lint.losses.weave import weave
from bookend_lint.markdown import Document
from bookend_lint.text.encoding import encode
from bookend_lint.turns import Turns
from bookend_lint.workspace import (
    Author,
    KeptVersion,
    Shelf,
    Versions,
    Workspace,
    adopt,
    read_dismissed,
    written_lines,
)

NOTES_WATCHED = 30
OTHERS_WATCHED = 1000
RECENT = timedelta(days=7)
_LARGE = 50_000  # characters; a version of pruned lines that has more is left as it is
_LOCK_SECONDS = 1


def look_at(workspace: Workspace) -> None:
    """What every command does first: keep the watched files as they are. It never fails."""
    if workspace.is_set_up:
        with suppress(BookendError, OSError), workspace.locked(wait=_LOCK_SECONDS) as locked:
            source = Source.on_disk(locked)
            keep_files(source, watched_paths(source))


def watched_paths(source: Source) -> list[str]:
    """The newest notes, and every other memory file. If there are too many, deep folders are left out."""
    notes = [file.path for _, file in islice(source.notes(), NOTES_WATCHED)]
    others = sorted((file.path for file in source.other_than_notes()), key=lambda path: path.count("/"))
    return [*notes, *others[:OTHERS_WATCHED]]


def keep_files(source: Source, paths: Iterable[str], overwritten: Sequence[str] = ()) -> Versions:
    """Keep these files as they are, and note which others are gone. The caller holds the lock."""
    workspace = source.workspace
    with suppress(BookendError, OSError):
        gather(workspace.root)
    versions = workspace.versions()
    with suppress(BookendError, OSError):
        adopt(workspace, versions)
        _apply_marks(workspace, versions)
    gone = [version.path for version in versions.on(Shelf.SETTLED, Shelf.RECENT, but=source.versions)]
    for path in dict.fromkeys([*paths, *gone]):
        _keep(workspace, versions, path, Author.OVERWRITE if path in overwritten else Author.OTHER)
    Turns(versions.store, workspace.clock.now.timestamp()).delete_expired(
        every_one=not workspace.config.capture
    )
    with suppress(BookendError, OSError):
        _settle_old(workspace, versions)
    return versions


def _keep(workspace: Workspace, versions: Versions, path: str, author: Author = Author.OTHER) -> None:
    """A file that cannot be read keeps its last version."""
    if policy_for(workspace.layout.classify(path)):
        with suppress(BookendError, OSError):
            versions.keep(workspace.read(path), workspace.clock.now, author)


def _apply_marks(workspace: Workspace, versions: Versions) -> None:
    """Take out the lines that were erased or dismissed since the last look, perhaps in another clone."""
    marks = read_dismissed(workspace)
    applied = set(versions.store.read(MARKS_APPLIED).decode(errors="replace").split())
    new = marks - applied
    for path in versions.paths() if new else ():
        versions.cut(path, partial(is_marked, new, path))
    if marks != applied:
        versions.store.write(MARKS_APPLIED, "\n".join(sorted(marks)).encode())


def _settle_old(workspace: Workspace, versions: Versions) -> None:
    first_day = workspace.clock.today - RECENT
    paths = {version.path for version in versions.on(Shelf.RECENT) if version.at.date() < first_day}
    paths.update(version.path for version in versions.on(Shelf.ADOPTED))
    if not paths or not versions.store.is_writable():
        return
    kept = Kept(workspace, versions)
    with working_tree(workspace) as subject:
        # A file whose lines cannot be judged is left alone, or they would go unread.
        readable = sorted(path for path in paths if _can_be_read(subject, path))
        for path in readable:
            _keep(workspace, versions, path)
        reported = reported_losses(subject, kept, readable)
        for path in readable:
            lost = [loss for loss in reported if loss.path == path]
            _settle(
                workspace, versions, path, lost, every_line_gone(subject, kept, [path], with_pruned=False)
            )


def _can_be_read(subject: Subject, path: str) -> bool:
    with suppress(BookendError, OSError):
        return subject.source.read_uncached(path).lines is not None and path not in subject.source.unreadable
    return False


def _settle(workspace: Workspace, versions: Versions, path: str, lost: list[Loss], gone: list[Loss]) -> None:
    """Put three in the place of a file's old versions: the last, what is reported, and all that went."""
    first_day = workspace.clock.today - RECENT
    every = versions.of(path)
    whole = [version for version in every if version.is_whole]
    old = list(takewhile(lambda version: version.at.date() < first_day, whole))
    if not old and whole and not whole[0].command:
        old = whole[:1]  # it takes over the dates of the adopted lines
    apart = [version for version in every if not version.is_whole]

    pruned = versions.pruned(path)
    growing = [version for version in pruned if len(version.text) < _LARGE][-1:]
    safe = {line for version in pruned for line in version.lines}
    gone = [loss.without(row for row in loss.wordings() if loss.before.lines[row] in safe) for loss in gone]
    if _add_woven(workspace, versions, gone, growing, Shelf.PRUNED):
        apart += growing
    _add_woven(workspace, versions, lost, [], Shelf.LOST)

    last = [one for one in old[-1:] if one.text or one.number == versions.last_number]  # numbers must go on
    written = written_lines([*old, *apart])
    versions.replace(
        [*old, *apart], [one._replace(shelf=Shelf.SETTLED, written=written, command="") for one in last]
    )


def _add_woven(
    workspace: Workspace, versions: Versions, losses: list[Loss], start: list[KeptVersion], shelf: Shelf
) -> bool:
    """Keep the lost lines under their headings, with those of `start`. Returns whether there were any."""
    losses = list(filter(Loss.wordings, losses))
    if losses:
        woven = Document(losses[0].before.file, encode("".join(version.text for version in start)))
        for loss in losses:
            woven = weave(loss, woven)
        at = min(loss.cause.when or workspace.clock.now for loss in losses)
        versions.add(KeptVersion(woven.path, woven.text, at, Author.OVERWRITE, shelf=shelf))
    return bool(losses)
