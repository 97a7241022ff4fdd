"""What writes lose. Hooks ask before a tool writes, and again afterwards."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from bookend_lint.history import Subject, working_tree
from bookend_lint.losses import moves
from bookend_lint.losses.compare import compare
from bookend_lint.losses.dismissed import without_dismissed
from bookend_lint.losses.loss import Loss, Version
from bookend_lint.losses.policy import LOG
from bookend_lint.markdown import Document
from bookend_lint.workspace import Workspace, read_dismissed


def lost_by_write(
    workspace: Workspace, before: Document, after: Document, *, whole: bool, others: Sequence[Document] = ()
) -> Loss | None:
    """What a write loses, if its file's policy minds. `others` are the files that the same call writes.

    A write that replaces the `whole` of a log may not drop even one entry.
    """

    def counts(loss: Loss) -> bool:
        if whole and loss.policy is LOG:
            return bool(loss.lost_entries)
        return loss.is_serious()

    loss = compare(workspace, Version(before), after)
    if loss is None or not counts(loss.without_masked()):
        return None
    loss = without_dismissed(loss.without_masked(), read_dismissed(workspace))
    with working_tree(workspace) as subject:
        # What these files hold on disk is about to be replaced.
        written = {other.path for other in others}
        written.update(path for path in subject.source.files if _is_same_file(workspace, path, after.path))
        (rest,) = moves.not_elsewhere(subject.source, [loss], _gains(subject, after, others), written)
    return rest if counts(rest) else None


def _gains(subject: Subject, after: Document, others: Sequence[Document]) -> Iterator[moves.Text]:
    """What the other files of the call hold, and what the rest have gained since the last commit."""
    written = {other.path for other in others}
    for other in others:
        if moves.is_lasting(subject.source, other.path):
            yield other.file, other.lines
    for file, lines in moves.uncommitted_gains(subject):
        if file.path not in written and not _is_same_file(subject.workspace, file.path, after.path):
            yield file, lines


def _is_same_file(workspace: Workspace, path: str, other: str) -> bool:
    """A link to a file is not a copy of it."""
    with suppress(OSError):
        return workspace.place(path).samefile(workspace.place(other))
    return False
