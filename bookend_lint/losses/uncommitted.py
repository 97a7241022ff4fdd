"""What was lost between the kept versions of a file, whether or not git ever saw the text.

A command's own step is never a loss. Of any other step, and of `undo`, all that it dropped can be restored,
and a guess decides only what is reported.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from bookend_lint.core.errors import LimitError, UnreadableError
from bookend_lint.facts import without_conflict_markers
from bookend_lint.history import Subject, last_checked_out_with
from bookend_lint.losses import moves, open_items
from bookend_lint.losses.compare import compare, still_lost
from bookend_lint.losses.dismissed import without_dismissed
from bookend_lint.losses.loss import Cause, Loss, Origin, Version
from bookend_lint.losses.policy import LOG, policy_for
from bookend_lint.losses.wording import Haystack, wording
from bookend_lint.markdown import Document, Edit
from bookend_lint.workspace import (
    Author,
    KeptVersion,
    Shelf,
    Versions,
    Workspace,
    left_behind,
    read_dismissed,
    written_lines,
)

MARKS_APPLIED = "marks.txt"  # those of the baseline whose lines have been taken out of the versions


def applied_marks(versions: Versions) -> set[str]:
    return set(versions.store.read(MARKS_APPLIED).decode(errors="replace").split())


class Step(NamedTuple):
    """A change that left no record of what it dropped. No later version has the lines that are `gone`.

    `written` are all the lines that a command has written to its file.
    """

    before: KeptVersion
    after: KeptVersion
    gone: set[str]
    written: Collection[str]

    def old_text(self, workspace: Workspace) -> Version:
        return Version(without_conflict_markers(self.before.document(workspace.layout)))

    def loss(self, workspace: Workspace) -> Loss | None:
        """What it lost, as far as that is worth a report."""
        if self.after.author in (Author.COMMAND, Author.UNDO):
            return None
        before, after = self.old_text(workspace), self.after.document(workspace.layout)
        loss = compare(workspace, before, after, self.after.at)
        if not loss:
            return None
        loss = self.worth_a_report(loss.without_masked())
        return loss if loss.lost_entries else None

    def worth_a_report(self, loss: Loss) -> Loss:
        """Of a small loss, only the lines that a command has written are."""
        if self.after.author is Author.OVERWRITE or loss.is_serious():
            return loss
        return loss.without(row for row in loss.lost if loss.before.lines[row] not in self.written)


def steps_between(versions: Sequence[KeptVersion]) -> list[Step]:
    """The steps that dropped a line, newest first. The last of the versions is the file as it is now."""
    whole = [version for version in versions if version.is_whole]
    steps, written = [], written_lines(versions)
    later: set[str] = set()
    for after, before in pairwise(reversed(whole)):
        later.update(after.lines)
        if after.author not in (Author.COMMAND, Author.ERASE):
            steps.append(Step(before, after, set(before.lines) - later, written))
    later.update(whole[0].lines)
    for apart in reversed([version for version in versions if not version.is_whole]):
        steps.append(Step(apart, whole[-1]._replace(author=apart.author), set(apart.lines) - later, written))
    return [step for step in steps if any(map(str.strip, step.gone))]


class Kept:
    """The versions of a working tree's files, with those that are not moved in yet.

    `with_pruned` adds the lines that old versions lost, and that are not reported.
    """

    def __init__(self, tree: Subject, versions: Versions | None = None, *, with_pruned: bool = False) -> None:
        self.tree, self.workspace = tree, tree.workspace
        self.with_pruned = with_pruned
        self._versions = versions or self.workspace.versions()
        self._left: dict[str, list[KeptVersion]] = defaultdict(list)
        for version in left_behind(self.workspace, self._versions.store):
            self._left[version.path].append(version)

    def paths(self) -> list[str]:
        return sorted({*self._left, *self._versions.paths()})

    def paths_in_play(self) -> list[str]:
        """Those that have changed lately or have a loss on record. Finding them reads no others."""
        listed = self._versions.on(Shelf.RECENT, Shelf.ADOPTED, Shelf.LOST)
        return sorted({*self._left, *(version.path for version in listed)})

    def steps(self, paths: Iterable[str]) -> Iterator[tuple[Document, list[Step]]]:
        """Each of these files that has dropped a line, as it is now and with the steps that led here."""
        workspace, source = self.workspace, self.tree.source
        for path in paths:
            # Of a file that cannot be read `check` says so, and there is nowhere to restore it to.
            if policy_for(workspace.layout.classify(path)) and path not in source.unreadable:
                with suppress(LimitError, UnreadableError):
                    now = source.read_uncached(path)
                    steps = steps_between([*self._of(path), KeptVersion(path, now.text, workspace.clock.now)])
                    if steps:
                        yield now, steps

    def as_uncommitted(self, loss: Loss) -> Loss:
        """The loss without what was meant to go. Its time is when the first of its lines was first seen."""
        loss = without_dismissed(loss, self._new_marks)
        lines = set(loss.lines.values())
        times = [version.at for version in self._of(loss.path) if not lines.isdisjoint(version.lines)]
        return loss._replace(cause=Cause(Origin.UNCOMMITTED, min(times, default=None)))

    def _of(self, path: str) -> list[KeptVersion]:
        pruned = self._versions.pruned(path) if self.with_pruned else []
        return [*pruned, *self._left.get(path, ()), *self._versions.of(path)]

    @cached_property
    def _new_marks(self) -> frozenset[str]:
        """Of lines that were meant to go. The others have left the versions, so a line there is new."""
        return read_dismissed(self.workspace) - applied_marks(self._versions)


class _Suspect(NamedTuple):
    """All that a `step` lost. Of that, the `missing` lines have not been found again so far."""

    step: Step
    loss: Loss
    missing: set[str]

    @property
    def has_missing_entry(self) -> bool:
        return not self.missing.isdisjoint(self.loss.lost_entries)


def reported_losses(kept: Kept, paths: Iterable[str]) -> list[Loss]:
    """The losses of a working tree that are worth a report, without what any commit holds."""
    tree, suspects = kept.tree, list(_suspects(kept, paths))
    if tree.repository and tree.tip:
        _find_in_commits(tree, suspects)
    suspects = [suspect for suspect in suspects if suspect.has_missing_entry]
    losses = [suspect.loss for suspect in suspects]
    losses = moves.not_elsewhere(tree.source, losses, moves.uncommitted_gains(tree))

    reported = []
    for suspect, unmoved in zip(suspects, losses, strict=True):
        loss = suspect.step.worth_a_report(unmoved)
        reported.append(loss.without(row for row, line in loss.lines.items() if line not in suspect.missing))
    return [loss for loss in reported if loss.lost_entries]


def _suspects(kept: Kept, paths: Iterable[str]) -> Iterator[_Suspect]:
    for now, steps in kept.steps(paths):
        if not kept.workspace.layout.is_own(now.path):
            # On a branch from before the team, git's file stands in for the person's own, which comes back.
            steps = [step for step in steps if not step.before.is_own]
        for step in steps:
            loss = step.loss(kept.workspace)
            if loss:
                loss = kept.as_uncommitted(loss)
                missing = still_lost(kept.workspace, loss, now).lines.values()
                yield _Suspect(step, loss, step.gone.intersection(missing))


def _find_in_commits(subject: Subject, suspects: Sequence[_Suspect]) -> None:
    """Strike off the lines that a commit holds: they are on another branch, or git saw them go."""
    by_path = defaultdict(list)
    for suspect in suspects:
        # No branch has a person's own note, whatever the commits from before the team hold.
        is_own_log = suspect.loss.policy is LOG and suspect.step.before.is_own
        if suspect.has_missing_entry and _was_on_a_deleted_branch(subject, suspect.loss):
            suspect.missing.clear()
        if suspect.has_missing_entry and not is_own_log:
            by_path[suspect.loss.path].append(suspect)
    for commit in subject.commits_anywhere(list(by_path)) if by_path else ():
        for path, _, blob in commit.changes:
            with suppress(LimitError):
                lines = subject.source.read(path, blob).lines if by_path[path] else []
                for suspect in by_path[path]:
                    suspect.missing.difference_update(lines)
            by_path[path] = [suspect for suspect in by_path[path] if suspect.has_missing_entry]
        if not any(by_path.values()):
            return


def _was_on_a_deleted_branch(subject: Subject, loss: Loss) -> bool:
    """An entry file goes when its pull request is abandoned, or has only been looked at."""
    is_deleted_entry = loss.before.file.part_of and loss.path not in subject.source.versions
    return bool(is_deleted_entry and last_checked_out_with(subject.git, loss.path))


def every_line_gone(kept: Kept, paths: Iterable[str]) -> list[Loss]:
    """Each line that a step dropped and whose words its file lacks, however like a correction it looked."""
    losses = []
    for now, steps in kept.steps(paths):
        in_file = Haystack([(now.path, Version(now).lines)], (line for step in steps for line in step.gone))
        for step in steps:
            before = step.old_text(kept.workspace)
            if now.text.strip() or not kept.with_pruned:
                before = _front_matter_as_text(before, step.gone)
            rows = set()
            for row in _rows_worth_having(kept.workspace, before):
                line = before.lines[row]
                if line in step.gone and not any(in_file.with_all_of(line)):
                    rows.add(row)
            loss = Loss(now.path, before, before.judged & rows, frozenset(rows - before.judged))
            losses.append(kept.as_uncommitted(loss))
    return losses


def _front_matter_as_text(version: Version, gone: Collection[str]) -> Version:
    """A field cannot go back beside its new value, so one with words in it comes back as a paragraph."""
    document, lines = version.document, []
    for line in document.lines[: document.body_start]:
        if line in gone and sum(map(str.isalpha, wording(line).words)) > 1:
            lines += [line, ""]
    return Version(document.edited([Edit(0, document.body_start, lines)])) if lines else version


def _rows_worth_having(workspace: Workspace, version: Version) -> set[int]:
    """All that have a word, except the title, the stamp and what a host rewrites every night."""
    document = version.document
    short = {row for row, line in enumerate(version.lines) if len(wording(line).words) == 1}
    titles = {heading.start for heading in document.headings if heading.level == 1}
    stamp = open_items.stamp_rows(workspace, document)
    return short.union(version.judged).difference(titles, stamp)
