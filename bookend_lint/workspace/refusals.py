"""Commits that the hook refused, kept for the next briefing: a cron job's refusal has no other reader."""

from collections.abc import Iterable
from contextlib import suppress

from bookend_lint.core import files
from bookend_lint.core.errors import BookendError
from bookend_lint.workspace.workspace import Workspace

_REFUSALS = "refusals.log"
_KEPT = 200


def record_refusal(workspace: Workspace, rules: Iterable[str]) -> None:
    if workspace.keeps_local_files:
        with suppress(BookendError, OSError):
            line = f"{workspace.clock.now:%Y-%m-%d %H:%M} ({', '.join(sorted(set(rules)))})"
            lines = [*refusals(workspace)[-_KEPT:], line]
            files.replace(workspace.local(_REFUSALS, create=True), "\n".join(lines).encode(), durable=False)


def refusals(workspace: Workspace) -> list[str]:
    """When and why, oldest first."""
    return workspace.read_local(_REFUSALS).decode(errors="replace").splitlines()


def clear_refusals(workspace: Workspace) -> None:
    workspace.local(_REFUSALS).unlink(missing_ok=True)
