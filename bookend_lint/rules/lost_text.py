"""Reporting text that is gone."""

import shlex
from contextlib import suppress

from bookend_lint.core.errors import BookendError, CannotJudgeError
from bookend_lint.rules.rule import Fix, Problem
from bookend_lint.text.wording import count, excerpt
from bookend_lint.workspace.layout import Role
from bookend_lint.workspace.losses.found import find_losses, fingerprints
from bookend_lint.workspace.losses.loss import Loss, compare
from bookend_lint.workspace.subject import SHALLOW, Subject, View


def losses(subject: Subject, *roles: Role) -> list[Loss]:
    """A file that git was told to ignore has left the repository, not the disk."""
    found = [loss for loss in subject.once(find_losses) if loss.before.file.role in roles]
    if subject.view is View.TREE or not found:
        return found
    ignored = set(subject.git.ignored({loss.path for loss in found} - subject.source.versions.keys()))
    return [loss for loss in found if loss.journalled or loss.path not in ignored]


def require_history(subject: Subject) -> None:
    """Called last: a rule reports what the journal or a short history shows, and is listed as skipped too."""
    if subject.git.shallow and subject.history:
        raise CannotJudgeError(SHALLOW)


def is_gone(subject: Subject, loss: Loss) -> bool:
    return loss.path not in (subject.disk if loss.journalled and subject.disk else subject).source.versions


def problem(subject: Subject, loss: Loss, lead: str = "") -> Problem:
    lost, first = len(loss.lost), excerpt(loss.lines[min(loss.lost & loss.entries)].lstrip("-*+ "), 50)
    if loss.journalled:
        amount = f"{count(lost, 'line')} that no commit holds"
    else:
        amount = f"{lost:,} of {count(len(loss.judged), 'line')}"
    since = f" since commit {loss.commit[:7]} of {loss.when:%Y-%m-%d}" if loss.commit else ""
    return Problem(
        0,
        f'{lead}{amount} {"is" if lost == 1 else "are"} gone{since}, starting with "{first}"',
        _hint(subject, loss),
        loss.path,
        fix=Fix(),
        commit=loss.commit,
        key=" ".join(sorted(fingerprints(loss).values())),
    )


def _hint(subject: Subject, loss: Loss) -> str:
    path = shlex.quote(loss.path)
    if subject.view is View.INDEX and not loss.journalled:
        with suppress(BookendError):
            if not compare(loss.before, subject.workspace.read(loss.path)):
                return f"The file on disk is whole: run `git add {path}`."
    ways = f"Run `bookend restore {path}` to put the text back, "
    ways += f"or `bookend restore --dismiss {path}` if it was meant to go."
    old = shlex.quote(f"{loss.commit[:7] + '~1' if loss.commit else 'HEAD'}:./{loss.before.path}")
    return ways if loss.journalled else f"{ways} It is in `git show {old}`."
