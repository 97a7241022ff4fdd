"""Commits and changes, as they are read from git's output."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from bookend_lint.core.clock import parse_moment
from bookend_lint.core.git import GitError

ON_DISK = "disk"  # in place of a blob that is a link or in conflict: what counts is the file on disk
COMMIT_FORMAT = ("--format=%x01%H%x02%P%x02%ae%x02%aI%x02%ce%x02%cI%x02%s", "--encoding=UTF-8", "--no-notes")
LINK_MODE = "120000"
_COMMIT_MARK = "\x01"
_ABSENT_MODE, _SUBMODULE_MODE = "000000", "160000"


class Change(NamedTuple):
    """One path's blob before and after; None where the file is absent."""

    path: str
    before: str | None
    after: str | None


class Commit(NamedTuple):
    id: str
    parents: tuple[str, ...]
    author: str
    authored: datetime
    committer: str
    committed: datetime
    changes: list[Change]
    title: str = ""

    @property
    def is_revert(self) -> bool:
        """By the title that git and the forges give one."""
        return self.title.startswith('Revert "')

    @property
    def is_squash(self) -> bool:
        """By the title that git gives one. A forge's is known by its committer."""
        return self.title.startswith("Squashed commit of the following")


def _file_blob(mode: str, blob: str) -> str | None:
    """Return the version of a file that git lists with this mode, or None if it is not a file."""
    if mode in (_ABSENT_MODE, _SUBMODULE_MODE):
        return None
    return ON_DISK if mode == LINK_MODE else blob


def parse_change(summary: str, path: str) -> Change:
    """Read one entry of git's raw diff format."""
    old_mode, new_mode, before, after, status = summary.lstrip("\n:").split()
    version_after = ON_DISK if status == "U" else _file_blob(new_mode, after)
    return Change(path, _file_blob(old_mode, before), version_after)


def parse_status(rows: Iterable[str]) -> Iterator[tuple[str, str | None]]:
    """Read `git status --porcelain=v2`: each modified path, and its blob in HEAD."""
    for row in rows:
        if row.startswith("1 "):
            _, _, _, mode, _, _, blob, _, path = row.split(" ", 8)
            yield path, _file_blob(mode, blob)
        elif row.startswith("u "):  # in a conflict, HEAD's is the second of three versions
            _, _, _, _, mode, _, _, _, blob, _, path = row.split(" ", 10)
            yield path, _file_blob(mode, blob)


def parse_log(fields: Iterator[str], inside: Callable[[str], str]) -> Iterator[Commit]:
    """Read commits that are each followed by their changes. `inside` gives a path from the workspace."""
    commit = None
    for field in fields:
        if field.startswith(_COMMIT_MARK):
            if commit:
                yield commit
            commit = parse_commit(field)
        elif commit and field.lstrip("\n").startswith(":"):
            commit.changes.append(parse_change(field, inside(next(fields, ""))))
    if commit:
        yield commit


def parse_commit(field: str) -> Commit:
    """Read what `COMMIT_FORMAT` prints. The changes are left for the caller to add."""
    values = field.removeprefix(_COMMIT_MARK).split("\x02", 6)
    name, parents, author, authored, committer, committed, title = values
    try:
        authored_at = parse_moment(authored)
        committed_at = parse_moment(committed.strip())
    except ValueError:
        raise GitError(f"commit {name[:7]} has an unreadable date") from None
    return Commit(
        name, tuple(parents.split()), author.lower(), authored_at, committer.lower(), committed_at, [], title
    )
