"""What of the memory is out of step with git: not committed here, or newer somewhere else."""

from contextlib import suppress
from datetime import datetime, time, timedelta

from bookend_lint.core.errors import CannotJudgeError
from bookend_lint.core.versions import modified_seconds
from bookend_lint.history.branches import unmerged_branches
from bookend_lint.history.repository import Merges
from bookend_lint.history.subject import Subject
from bookend_lint.markdown import marker_in
from bookend_lint.text.placeholders import is_placeholder

UNCOMMITTED_TOO_LONG = timedelta(days=3)
_ABANDONED = timedelta(days=30)
_MOST_BRANCHES = 10


def uncommitted_since(subject: Subject, *, skip_recent: bool = False) -> datetime | None:
    """Return the time since which, at the least, some memory in a working tree has gone uncommitted.

    None if all is committed or ignored, or there is no repository. It is worth a mention once that is
    `UNCOMMITTED_TOO_LONG` ago. With `skip_recent` it is None too if the files alone show that it is not.
    """
    layout = subject.workspace.layout
    with suppress(CannotJudgeError):
        changed = [path for path, change in subject.changes.items() if change.after]
        written = [_last_written(subject, path) for path in changed if layout.classify(path).is_memory]
        if not written or (skip_recent and subject.clock.now - min(written) < UNCOMMITTED_TOO_LONG):
            return None
        # A copied or backdated note looks old, but whoever last committed memory would have included it.
        commit = subject.last_commit_changing(layout.memory_roots)
        return max(min(written), commit.committed) if commit else min(written)
    return None


def upstream_memory_commits(subject: Subject) -> int:
    """Count the commits to memory that the branch's upstream had at the last fetch and this one lacks."""
    try:
        upstream = subject.git.resolve("@{upstream}")
        if upstream is None or upstream == subject.tip:
            return 0
        roots = subject.workspace.layout.memory_roots
        newer = subject.git.commits(
            upstream, since=subject.tip, paths=roots, merges=Merges.SKIP, changes=False
        )
        return len(list(newer))
    except CannotJudgeError:
        return 0


def branches_with_newer_memory(subject: Subject) -> list[str]:
    """Name the local branches of the last month that have entries which this one has never had.

    The text decides, since a branch whose work was squashed or rebased stays unmerged for git.
    """
    roots, found = subject.workspace.layout.memory_roots, []
    with suppress(CannotJudgeError):
        branches = unmerged_branches(subject.git, _MOST_BRANCHES) if subject.tip else {}
        for name, last_commit in branches.items():
            if subject.clock.now - last_commit < _ABANDONED:
                entries = set(filter(_is_entry, subject.git.lines_gained(name, roots)))
                if entries and entries - subject.git.lines_added(f"{name}..HEAD", roots):
                    found.append(name.removeprefix("refs/heads/"))
    return found


def _is_entry(line: str) -> bool:
    return bool(marker_in(line)) and not is_placeholder(line)


def _last_written(subject: Subject, path: str) -> datetime:
    """Return when a file was last written, as far as its name and the disk tell; otherwise now."""
    clock = subject.clock
    known = []
    day = subject.workspace.layout.classify(path).day
    if day and day <= clock.today:
        known.append(clock.place(datetime.combine(day, time())))
    if clock.is_running:  # file times are on the system's clock
        with suppress(OSError, OverflowError, ValueError):
            modified = modified_seconds(subject.workspace.place(path))
            known.append(clock.from_timestamp(modified))
    return max(known, default=clock.now)
