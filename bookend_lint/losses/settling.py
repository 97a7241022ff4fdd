"""Thinning out the versions that are no longer recent, without losing a line that `restore` could bring."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from itertools import takewhile

from bookend_lint.core.errors import BookendError
from bookend_lint.history import working_tree
from bookend_lint.losses.loss import Loss
from bookend_lint.losses.uncommitted import Kept, every_line_gone, reported_losses
from bookend_lint.losses.weave import weave
from bookend_lint.markdown import Document
from bookend_lint.text.encoding import encode
from bookend_lint.workspace import Author, KeptVersion, Shelf, Versions, Workspace, seen_lines, written_lines

RECENT = timedelta(days=7)
_LARGE = 50_000  # characters; pruned lines that have more are left as they are, and new ones go elsewhere


def settle(workspace: Workspace, versions: Versions) -> None:
    """Put three in the place of a file's old versions: the last, all that they lost, and what is reported.

    The caller holds the lock.
    """
    first_day = workspace.clock.today - RECENT
    due = {version.path for version in versions.on(Shelf.RECENT) if version.at.date() < first_day}
    due.update(version.path for version in versions.on(Shelf.ADOPTED))
    if not due or not versions.store.is_writable():
        return
    paths = []
    for path in sorted(due):
        with suppress(BookendError, OSError):  # what a file has lost cannot be told until it can be read
            versions.keep(workspace.read(path), workspace.clock.now)
            paths.append(path)

    with working_tree(workspace) as tree:
        kept = Kept(tree, versions)
        reported = reported_losses(kept, paths)
        for path in paths:
            every, latest = versions.of(path), versions.latest(path)
            _add_pruned(versions, path, every_line_gone(kept, [path]))
            # Woven into the text as it is, the lines keep their places.
            _add_woven(versions, [loss for loss in reported if loss.path == path], latest, Shelf.LOST)
            _keep_only_the_last(versions, every, first_day, is_state=path == workspace.config.paths.state)


def _add_pruned(versions: Versions, path: str, gone: Sequence[Loss]) -> None:
    pruned = versions.pruned(path)
    safe = {line for version in pruned for line in version.lines}
    new = [loss.without_lines(lambda line: line in safe) for loss in gone]
    new = [_with_whole_blocks(loss) for loss in new if loss.lines]
    growing = pruned[-1] if pruned and len(pruned[-1].text) < _LARGE else None
    _add_woven(versions, new, growing, Shelf.PRUNED)
    if new and growing:
        versions.replace([growing], [])


def _with_whole_blocks(loss: Loss) -> Loss:
    """The rest of a wrapped entry or a table shows where its lost line belongs."""
    blocks = [range(block.start, block.end) for block in loss.before.document.blocks]
    gone = loss.lost | loss.extras
    return loss._replace(extras=loss.extras.union(*(rows for rows in blocks if not gone.isdisjoint(rows))))


def _add_woven(versions: Versions, losses: Sequence[Loss], start: KeptVersion | None, shelf: Shelf) -> None:
    """Keep the lost lines under their headings, in the text of `start`."""
    if losses:
        woven = Document(losses[0].before.file, encode(start.text if start else ""))
        for loss in losses:
            woven = weave(loss, woven)
        at = min(loss.cause.when for loss in losses if loss.cause.when)
        versions.add(KeptVersion(woven.path, woven.text, at, Author.OVERWRITE, shelf=shelf))


def _keep_only_the_last(
    versions: Versions, every: Sequence[KeptVersion], first_day: date, *, is_state: bool
) -> None:
    """The last of the old versions takes over the times at which its lines were written."""
    whole = [version for version in every if version.is_whole]
    old = list(takewhile(lambda version: version.at.date() < first_day, whole))
    if not old and whole and not whole[0].command:
        old = whole[:1]  # for the times of adopted lines
    replaced = [*old, *(version for version in every if not version.is_whole)]
    # That a file is gone needs no record, unless the next number would otherwise be used twice.
    last = [version for version in old[-1:] if version.text or version.number == versions.last_number]
    written, seen = written_lines(replaced), seen_lines(old) if is_state else {}
    versions.replace(
        replaced, [one._replace(shelf=Shelf.SETTLED, written=written, seen=seen, command="") for one in last]
    )
