"""Commits that the hook refused, kept for the next briefing: a cron job's refusal has no other reader."""

from collections.abc import Iterable

from bookend_lint.core import files, local
from bookend_lint.workspace.workspace import Workspace

LOG = "refusals.log"
_KEPT = 200


def record_refusal(workspace: Workspace, rules: Iterable[str]) -> None:
    """Log that these rules refused a commit just now, if the log can be written."""
    if workspace.is_set_up:
        line = f"{workspace.clock.now:%Y-%m-%d %H:%M} ({', '.join(sorted(set(rules)))})"
        lines = [*refusals(workspace)[-_KEPT:], line]
        local.write(workspace.root, LOG, "\n".join(lines).encode())


def refusals(workspace: Workspace) -> list[str]:
    """When and why, oldest first."""
    return workspace.read_local(LOG).decode(errors="replace").splitlines()


def clear_refusals(workspace: Workspace) -> None:
    files.remove(workspace.local(LOG))
