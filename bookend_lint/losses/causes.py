"""Reported losses, grouped by what caused them: one clean-up of 42 notes is one thing to decide."""

import shlex
from collections.abc import Iterable
from typing import NamedTuple, Protocol

UNCOMMITTED = "uncommitted"


class Reported(Protocol):
    """A finding about lost text."""

    @property
    def path(self) -> str: ...

    @property
    def commit(self) -> str | None: ...


class LossGroup(NamedTuple):
    """The files that lost text to one `commit`, or with None to changes that are not committed."""

    commit: str | None
    paths: list[str]

    @property
    def restore_command(self) -> str:
        return f"bookend restore {self._selection}"

    @property
    def dismiss_command(self) -> str:
        return f"bookend restore --dismiss {self._selection}"

    @property
    def _selection(self) -> str:
        if len(self.paths) == 1:
            return shlex.quote(self.paths[0])
        return f"--cause {self.commit[:7] if self.commit else UNCOMMITTED}"


def group_by_cause(findings: Iterable[Reported]) -> list[LossGroup]:
    """One group for each commit, in the order of the findings."""
    paths: dict[str | None, set[str]] = {}
    for finding in findings:
        paths.setdefault(finding.commit, set()).add(finding.path)
    return [LossGroup(commit, sorted(its_paths)) for commit, its_paths in paths.items()]
