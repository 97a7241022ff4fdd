"""The questions that we ask git. Paths are relative to the workspace; those outside it start with `../`."""

import os
import subprocess
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from bookend_lint.core import files
from bookend_lint.core.clock import parse_moment
from bookend_lint.workspace import git
from bookend_lint.workspace.git import GitError

ON_DISK = "disk"  # in place of a blob that is a link or in conflict: what counts is the file on disk
_UNTRACKED = ("ls-files", "--others", "--exclude-standard", "-z")
_RAW = (
    "--raw",
    "-z",
    "--no-abbrev",
    "--no-renames",
    "--no-relative",
    "--no-color",
    "--ignore-submodules=dirty",
)


class Change(NamedTuple):
    """One path's blob before and after; None where the file is absent."""

    path: str
    before: str | None
    after: str | None


class Uncommitted(NamedTuple):
    """`modified` has the blob in HEAD of each tracked file that differs from it."""

    modified: dict[str, str | None]
    untracked: list[str]


class Commit(NamedTuple):
    id: str
    parents: tuple[str, ...]
    author: str
    authored: datetime
    committer: str
    committed: datetime
    changes: list[Change]


class Repository:
    """The repository around a workspace. Raises GitError if there is none to be read. Close it after use."""

    def __init__(self, root: Path) -> None:
        top = git.find_top(root)
        if top is None:
            raise GitError("not in a git repository")
        self.top = top
        self._prefix = "" if root == top else f"{root.relative_to(top).as_posix()}/"
        self._environment = git.environment_for(top)
        self._reader: subprocess.Popen[bytes] | None = None
        self._started: list[subprocess.Popen[bytes]] = []
        questions = ("--absolute-git-dir", "--is-shallow-repository", "-q", "--verify", "HEAD")
        facts = self.run("rev-parse", *questions, accept=(0, 1))
        git_dir, shallow, *head = os.fsdecode(facts).splitlines()
        self.git_dir, self.shallow, self.head = Path(git_dir), shallow == "true", next(iter(head), None)
        # `git commit -a` stages into an index of its own, which a hook must read, if it is this repository's.
        index = Path(os.path.realpath(top / os.environ.get("GIT_INDEX_FILE", "")))
        if index.is_relative_to(self.git_dir):
            self._environment["GIT_INDEX_FILE"] = str(index)

    def close(self) -> None:
        self._stop_reader()
        while self._started:
            git.stop(self._started.pop())

    def _stop_reader(self) -> None:
        if self._reader:
            git.stop(self._reader)
            self._reader = None

    def run(self, *arguments: str, stdin: bytes = b"", accept: Sequence[int] = (0,)) -> bytes:
        return git.finish(git.start(self.top, arguments, self._environment), stdin, accept)

    def resolve(self, revision: str) -> str | None:
        """The commit that a name means, if any."""
        found = self.run(
            "rev-parse", "-q", "--verify", "--end-of-options", f"{revision}^{{commit}}", accept=(0, 1, 128)
        )
        return found.decode().strip() or None

    def merge_base(self, commits: Sequence[str]) -> str | None:
        return self.run("merge-base", "--octopus", *commits, accept=(0, 1)).decode().strip() or None

    @property
    def merging(self) -> list[str]:
        """The commits that a merge in progress brings in."""
        return (files.read(self.git_dir / "MERGE_HEAD") or b"").decode(errors="replace").split()

    @cached_property
    def author(self) -> str:
        """The e-mail address that a commit made now would carry; empty if none is set."""
        identity = self.run("var", "GIT_AUTHOR_IDENT", accept=(0, 128)).decode(errors="replace")
        return identity.partition("<")[2].partition(">")[0].lower()

    def tree(self, commit: str, paths: Iterable[str]) -> dict[str, str]:
        """The blob of each file at or under these paths in a commit."""
        rows = self._rows("ls-tree", "-r", "-z", commit, *self._pathspecs(paths))
        return {path: _blob(mode, blob) or "" for (mode, kind, blob), path in rows if kind == "blob"}

    def index(self, paths: Iterable[str]) -> dict[str, str]:
        """The blob of each file at or under these paths in the index."""
        rows = self._rows("ls-files", "--stage", "-z", *self._pathspecs(paths))
        return {
            path: blob if stage == "0" and mode != "120000" else ON_DISK for (mode, blob, stage), path in rows
        }

    def staged(self) -> list[Change]:
        """How the index differs from HEAD."""
        base = self.head or self.run("hash-object", "-t", "tree", "--stdin").decode().strip()
        return self.differences("diff-index", "--cached", "--ita-invisible-in-index", base)

    def differences(self, command: str, *arguments: str) -> list[Change]:
        fields = iter(self._fields(command, *_RAW, *arguments))
        return [self._change(summary, next(fields)) for summary in fields]

    def uncommitted(self, new_in: Iterable[str]) -> Callable[[], Uncommitted]:
        """What is not committed, with the untracked files that are `new_in` these paths.

        Git looks at every file for this, so it works in the background until the answer is called for.
        """
        status = self._begin(
            "status", "--porcelain=v2", "-z", "-uno", "--no-renames", "--ignore-submodules=dirty"
        )
        untracked = self._begin(*_UNTRACKED, *self._pathspecs(new_in))

        def answer() -> Uncommitted:
            found = {}
            for row in status():
                if row[0] in "1u":
                    # In a conflict, HEAD's is the second of three versions.
                    parts = row.split(" ", 8 if row[0] == "1" else 10)
                    mode, blob = (parts[3], parts[6]) if row[0] == "1" else (parts[4], parts[8])
                    found[self._inside(parts[-1])] = _blob(mode, blob)
            return Uncommitted(found, list(map(self._inside, untracked())))

        return answer

    def untracked(self, paths: Iterable[str]) -> list[str]:
        """The files at or under these paths that git neither tracks nor ignores."""
        return list(map(self._inside, self._fields(*_UNTRACKED, *self._pathspecs(paths))))

    def ignored(self, paths: Iterable[str]) -> list[str]:
        """Those of the paths that git is told not to track."""
        names = b"".join(os.fsencode(f"./{self._prefix}{path}\0") for path in paths)
        found = names and self.run("check-ignore", "-z", "--stdin", stdin=names, accept=(0, 1, 128))
        return [self._inside(name.removeprefix("./")) for name in os.fsdecode(found).split("\0")[:-1]]

    def blob(self, name: str, path: str) -> bytes:
        """A blob's bytes. All of them come through one process."""
        if self._reader is None:
            self._reader = git.start(self.top, ("cat-file", "--batch"), self._environment)
        requests, replies = git.pipes(self._reader)
        with suppress(BrokenPipeError):
            requests.write(f"{name}\n".encode())
            requests.flush()
        header = replies.readline().split()
        try:
            if len(header) == 3:
                size = int(header[2])
                files.check_size(path, size)
                # Git announces a damaged blob like any other, and then stops short.
                if len(data := replies.read(size + 1)) > size:
                    return data[:-1]
            raise GitError(f"git cannot read a stored version of {path}: run `git fsck`, or fetch it")
        except Exception:
            self._stop_reader()
            raise

    def log(self, *options: str, paths: Iterable[str] = (), changes: bool = True) -> Iterator[Commit]:
        """Commits, newest first, read only as far as they are asked for.

        A merge lists no changes, unless `-m` makes it come once for each parent.
        """
        layout = ("--format=%x01%H%x02%P%x02%ae%x02%aI%x02%ce%x02%cI", "--encoding=UTF-8", "--no-notes")
        arguments = ("log", *layout, *(_RAW if changes else ("-z",)), *options, *self._pathspecs(paths))
        process = git.start(self.top, arguments, self._environment)
        try:
            commit, fields = None, git.stream(git.pipes(process)[1])
            for field in fields:
                if not changes:
                    yield _commit(field)
                elif field.startswith("\x01"):
                    if commit:
                        yield commit
                    commit = _commit(field)
                elif commit and field.lstrip("\n").startswith(":"):
                    commit.changes.append(self._change(field, next(fields, "")))
            git.finish(process, b"", (0,))
            if commit:
                yield commit
        finally:
            git.stop(process)

    def _begin(self, *arguments: str) -> Callable[[], list[str]]:
        """Start git, and return the function that waits for its NUL-separated fields."""
        process = git.start(self.top, arguments, self._environment)
        self._started.append(process)
        return cache(lambda: os.fsdecode(git.finish(process, b"", (0,))).split("\0")[:-1])

    def _fields(self, *arguments: str) -> list[str]:
        return os.fsdecode(self.run(*arguments)).split("\0")[:-1]

    def _rows(self, *arguments: str) -> Iterator[tuple[list[str], str]]:
        for row in self._fields(*arguments):
            summary, _, path = row.partition("\t")
            yield summary.split(), path[len(self._prefix) :]

    def _pathspecs(self, paths: Iterable[str]) -> list[str]:
        return ["--", *(f":(literal){self._prefix}{path}" for path in paths if self._prefix or path)]

    def _inside(self, path: str) -> str:
        return path[len(self._prefix) :] if path.startswith(self._prefix) else f"../{path}"

    def _change(self, summary: str, path: str) -> Change:
        old_mode, new_mode, before, after, status = summary.lstrip("\n:").split()
        return Change(
            self._inside(path), _blob(old_mode, before), ON_DISK if status == "U" else _blob(new_mode, after)
        )


def _blob(mode: str, name: str) -> str | None:
    return {"000000": None, "160000": None, "120000": ON_DISK}.get(mode, name)


def _commit(field: str) -> Commit:
    name, parents, author, authored, committer, committed = field[1:].split("\x02")
    try:
        times = parse_moment(authored), parse_moment(committed.strip())
    except ValueError:
        raise GitError(f"commit {name[:7]} has an unreadable date") from None
    return Commit(name, tuple(parents.split()), author.lower(), times[0], committer.lower(), times[1], [])
