"""Reporting text that is gone."""

import shlex

from bookend_lint.core.errors import CannotJudgeError
from bookend_lint.rules.rule import Fix, Problem
from bookend_lint.text.wording import count, excerpt
from bookend_lint.workspace.layout import Role
from bookend_lint.workspace.losses.found import find_losses, fingerprints
from bookend_lint.workspace.losses.loss import Loss
from bookend_lint.workspace.subject import SHALLOW, Subject


def losses(subject: Subject, *roles: Role) -> list[Loss]:
    return [loss for loss in subject.once(find_losses) if loss.before.file.role in roles]


def require_history(subject: Subject) -> None:
    """Called last: a rule reports what the journal or a short history shows, and is listed as skipped too."""
    if subject.git.shallow and subject.history:
        raise CannotJudgeError(SHALLOW)


def is_gone(subject: Subject, loss: Loss) -> bool:
    return loss.path not in (subject.disk if loss.journalled and subject.disk else subject).source.versions


def problem(loss: Loss, lead: str = "") -> Problem:
    lost, first = len(loss.lost), excerpt(loss.lines[min(loss.lost & loss.entries)].lstrip("-*+ "), 50)
    if loss.journalled:
        amount = f"{count(lost, 'line')} that no commit holds"
    else:
        amount = f"{lost:,} of {count(len(loss.judged), 'line')}"
    since = f" since commit {loss.commit[:7]} of {loss.when:%Y-%m-%d}" if loss.commit else ""
    old = shlex.quote(f"{loss.commit[:7] + '~1' if loss.commit else 'HEAD'}:./{loss.before.path}")
    by_hand = "" if loss.journalled else f" It is in `git show {old}`."
    path = shlex.quote(loss.path)
    return Problem(
        0,
        f'{lead}{amount} {"is" if lost == 1 else "are"} gone{since}, starting with "{first}"',
        f"Run `bookend restore {path}` to put the text back, "
        f"or `bookend restore --dismiss {path}` if it was meant to go.{by_hand}",
        loss.path,
        fix=Fix(),
        commit=loss.commit,
        key=" ".join(sorted(fingerprints(loss).values())),
    )
