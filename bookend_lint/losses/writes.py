"""What writes lose. Hooks ask before a tool writes, and again with the snapshots afterwards."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from bookend_lint.core.errors import CannotJudgeError, LimitError
from bookend_lint.history import Subject, working_tree
from bookend_lint.losses import moves
from bookend_lint.losses.compare import compare
from bookend_lint.losses.dismissed import without_dismissed
from bookend_lint.losses.find import find_losses
from bookend_lint.losses.loss import Loss, Version
from bookend_lint.losses.policy import CURATED, LOG, policy_for
from bookend_lint.losses.wording import Haystack
from bookend_lint.markdown import Document, Role
from bookend_lint.text.credentials import MASK
from bookend_lint.workspace import Workspace, journal, read_dismissed, snapshots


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
    if loss is None:
        return None
    # A snapshot is masked already, and taking out a line with a credential is not a loss.
    loss = loss.without(row for row in loss.lost if MASK in loss.before.lines[row])
    if not counts(loss):
        return None
    loss = without_dismissed(loss, read_dismissed(workspace))
    with working_tree(workspace) as subject:
        # What these files hold on disk is about to be replaced.
        written = {other.path for other in others}
        written.update(path for path in subject.source.files if _is_same_file(workspace, path, after.path))
        gained = Haystack(_gains(subject, after, others), moves.wanted_lines([loss]))
        for rest in moves.not_elsewhere(subject.source, [moves.without_moved(loss, gained)], written):
            if counts(rest):
                return rest
    return None


def lost_by_shell_command(workspace: Workspace, before: Document, after: Document) -> Loss | None:
    """What a file has lost since its snapshot, now that a shell command has run.

    A curated file that is back at its last commit was not pruned but reset, so one entry is enough.
    """
    if policy_for(after.file) is CURATED and _is_as_committed(workspace, after):
        return compare(workspace, Version(before), after)  # the journal's reader looks for moves
    return lost_by_write(workspace, before, after, whole=True)


def keep_in_journal(workspace: Workspace, loss: Loss) -> None:
    """Record the lost lines, so that `check` reports and `restore` finds them. The caller holds the lock."""
    loss = without_dismissed(loss, read_dismissed(workspace))
    before = loss.before
    by_section: dict[str, list[str]] = {}
    for row in sorted(loss.lost | loss.extras):
        heading = before.document.heading_over(row + 1)
        if before.file.role is Role.NOTE or heading is None or heading.level == 1:
            by_section.setdefault("", []).append(before.lines[row])
        elif row >= heading.end:
            by_section.setdefault(heading.text, []).append(before.lines[row])
    for section, lines in by_section.items():
        journal.record(workspace, loss.path, lines, section, seen_lost=True)


def paths_with_losses(workspace: Workspace, paths: Collection[str]) -> list[str]:
    """Those of the paths for which `check` reports a loss now. It knows a change of branch from one."""
    with working_tree(workspace) as subject:
        return sorted({loss.path for loss in find_losses(subject) if loss.path in paths})


def _is_as_committed(workspace: Workspace, document: Document) -> bool:
    with suppress(CannotJudgeError), working_tree(workspace) as subject:
        return document.path not in subject.changes and not subject.is_ignored(document.path)
    return False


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
        return (workspace.root / path).samefile(workspace.root / other)
    return False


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


def _committed(workspace: Workspace, seen: Sequence[Document]) -> set[str]:
    """The paths of the snapshots that some commit holds just as they are."""
    wanted = {snapshot.path: snapshot.lines for snapshot in seen}
    found = set()
    with suppress(CannotJudgeError), working_tree(workspace) as subject:
        for commit in subject.commits_anywhere(wanted):
            for change in commit.changes:
                if change.path in wanted and change.path not in found:
                    with suppress(LimitError):
                        version = subject.source.read(change.path, change.after)
                        if snapshots.Snapshot.of(version).lines == wanted[change.path]:
                            found.add(change.path)
            if len(found) == len(wanted):
                break
    return found
