"""What many files lose at once, as in a change of branch or a `git clean`."""

from collections.abc import Sequence
from contextlib import suppress

from bookend_lint.core.errors import CannotJudgeError, LimitError
from bookend_lint.history.subject import working_tree
from bookend_lint.losses.compare import compare
from bookend_lint.losses.loss import Loss
from bookend_lint.losses.version import Version
from bookend_lint.markdown.document import Document
from bookend_lint.workspace.snapshots import Snapshot
from bookend_lint.workspace.workspace import Workspace


def lost_by_many_writes(
    workspace: Workspace, writes: Sequence[tuple[Document, Document]], *, whole: bool
) -> list[Loss]:
    """What each file has lost since its snapshot, if its policy minds and no commit holds the snapshot.

    `lost_by_write` searches the whole memory for moved text, which is too slow to do for every file.
    Here that is left to whoever reads the losses from the journal, in one search for all of them.
    With `whole`, one entry is enough: nobody prunes that many files with one shell command.
    """
    committed = _committed(workspace, [before for before, _ in writes])
    losses = []
    for before, after in writes:
        if before.path not in committed:
            loss = compare(workspace, Version(before), after)
            if loss and (loss.is_serious() or whole):
                losses.append(loss)
    return losses


def _committed(workspace: Workspace, snapshots: Sequence[Document]) -> set[str]:
    """The paths of the snapshots that some commit holds just as they are."""
    wanted = {snapshot.path: snapshot.lines for snapshot in snapshots}
    found = set()
    with suppress(CannotJudgeError), working_tree(workspace) as subject:
        for commit in subject.commits_anywhere(wanted):
            for change in commit.changes:
                if change.path in wanted and change.path not in found:
                    with suppress(LimitError):
                        version = subject.source.read(change.path, change.after)
                        if Snapshot.of(version).lines == wanted[change.path]:
                            found.add(change.path)
            if len(found) == len(wanted):
                break
    return found
