"""Keeping the memory files as they are found, before anything is judged."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice

from bookend_lint.core.errors import BookendError
from bookend_lint.core.store import gather
from bookend_lint.history import Source
from bookend_lint.losses.dismissed import is_marked
from bookend_lint.losses.own_files import put_back_own_files
from bookend_lint.losses.policy import policy_for
from bookend_lint.losses.settling import settle
from bookend_lint.losses.uncommitted import MARKS_APPLIED, applied_marks
from bookend_lint.turns import Turns
from bookend_lint.workspace import Author, Shelf, Versions, Workspace, adopt, read_dismissed

NOTES_WATCHED = 30
OTHERS_WATCHED = 1000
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
    with suppress(BookendError, OSError):
        put_back_own_files(workspace, versions, gone)
    for path in dict.fromkeys([*paths, *gone]):
        author = Author.OVERWRITE if path in overwritten else Author.OTHER
        if policy_for(workspace.layout.classify(path)):
            with suppress(BookendError, OSError):  # a file that cannot be read keeps its last version
                versions.keep(workspace.read(path), workspace.clock.now, author)
    turns = Turns(versions.store, workspace.clock.now.timestamp())
    turns.delete_expired(every_one=not workspace.config.capture)
    with suppress(BookendError, OSError):
        settle(workspace, versions)
    return versions


def _apply_marks(workspace: Workspace, versions: Versions) -> None:
    """Take out the lines that were erased or dismissed since the last look, perhaps in another clone."""
    marks, applied = read_dismissed(workspace), applied_marks(versions)
    new = marks - applied
    for path in versions.paths() if new else ():
        versions.cut(path, partial(is_marked, new, path))
    if marks != applied:
        versions.store.write(MARKS_APPLIED, "\n".join(sorted(marks)).encode())
