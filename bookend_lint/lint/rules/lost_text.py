"""Turning losses into problems, for the three rules that report lost text."""

import shlex
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from bookend_lint.core.errors import BookendError, CannotJudgeError
from bookend_lint.history import Subject, View
from bookend_lint.lint.rules.rule import Problem
from bookend_lint.losses import Cause, Loss, LossPolicy, Origin, compare, find_losses, missing_history
from bookend_lint.markdown import marker_in
from bookend_lint.text.wording import count, excerpt


def grouped_losses(subject: Subject, *policies: LossPolicy) -> list[list[Loss]]:
    """The losses of files with these policies. Those of one file and one cause are one problem."""
    losses = [loss for loss in subject.memoize(find_losses) if loss.policy in policies]
    # A file that git was told to ignore has left the repository, not the disk.
    ignored = []
    if losses and subject.view is not View.TREE:
        ignored = subject.git.ignored({loss.path for loss in losses} - subject.source.versions.keys())

    groups: dict[tuple[str, Origin, str | None], list[Loss]] = defaultdict(list)
    for loss in losses:
        if loss.cause.origin is Origin.UNCOMMITTED or loss.path not in ignored:
            groups[loss.path, loss.cause.origin, loss.cause.commit].append(loss)
    return list(groups.values())


def require_history(subject: Subject) -> None:
    """Have the rule listed as skipped if history is missing. Call it last, after reporting what is known."""
    reason = missing_history(subject)
    if reason:
        raise CannotJudgeError(reason)


def is_deleted(subject: Subject, loss: Loss) -> bool:
    """Whether the file itself is gone."""
    if loss.cause.origin is Origin.UNCOMMITTED and subject.disk:
        return loss.path not in subject.disk.source.versions
    return loss.path not in subject.source.versions


def problem(subject: Subject, losses: Sequence[Loss], lead: str = "") -> Problem:
    """The problem for one group of `grouped_losses`. `lead` goes before its message."""
    newest = losses[0]
    first_line = newest.lost_entries[0]
    first_entry = excerpt(first_line.removeprefix(marker_in(first_line)), 50)
    message = f'{lead}{_what_is_gone(losses)}, starting with "{first_entry}"'
    if newest.marker:
        message += f', and "{excerpt(newest.marker, 50)}" took their place'
    key = " ".join(sorted(mark for loss in losses for mark in loss.fingerprints().values()))
    cause, hint = newest.cause, _hint(subject, newest)
    # Whoever reverts a change means it to go, and no hook could have stopped them.
    return Problem(0, message, hint, newest.path, lenient=cause.is_revert, commit=cause.commit, key=key)


def _what_is_gone(losses: Sequence[Loss]) -> str:
    lost = sum(len(loss.lost) for loss in losses)
    verb = "is" if lost == 1 else "are"
    cause = losses[0].cause
    if cause.origin is Origin.UNCOMMITTED:
        return f"{count(lost, 'line')} that no commit holds {verb} gone"
    if cause.origin is Origin.SMALL_EDITS:
        return f"{count(lost, 'line')} went in {len(losses):,} small changes{_commit(cause, 'up to')}"
    if cause.origin is not Origin.EDIT:
        return f"a {cause.origin.value} dropped {count(lost, 'line')}{_commit(cause, 'in')}"
    size = max(lost, len(losses[0].before.judged))
    return f"{lost:,} of {count(size, 'line')} {verb} gone{_commit(cause, 'since')}"


def _commit(cause: Cause, preposition: str) -> str:
    return f" {preposition} commit {cause.commit[:7]} of {cause.when:%Y-%m-%d}" if cause.commit else ""


def _hint(subject: Subject, loss: Loss) -> str:
    path, cause = shlex.quote(loss.path), loss.cause
    if subject.view is View.INDEX and cause.origin is not Origin.UNCOMMITTED:
        with suppress(BookendError):
            if not compare(subject.workspace, loss.before, subject.workspace.read(loss.path)):
                return f"The file on disk has this text: run `git add {path}`."
    what = f"--from {cause.held_by} {path}" if cause.origin is Origin.FORCED_PUSH else path
    hint = (
        f"Run `bookend restore {what}` to put the text back, "
        f"or `bookend restore --dismiss {what}` if it was meant to go."
    )
    if cause.origin in (Origin.UNCOMMITTED, Origin.SMALL_EDITS):
        return hint
    old_version = shlex.quote(f"{cause.held_by}:./{loss.before.file.path}")
    return f"{hint} It is in `git show {old_version}`."
