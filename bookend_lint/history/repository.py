"""The questions to ask git. Paths are relative to the workspace; those outside it start with `../`."""

import os
import subprocess
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from enum import Enum
from functools import cache, cached_property
from pathlib import Path

from bookend_lint.core import files, git
from bookend_lint.core.git import GitError
from bookend_lint.history import records
from bookend_lint.history.records import ON_DISK, Change, Commit

_UNTRACKED = ("ls-files", "--others", "--exclude-standard", "-z")
_CHANGED_FILES = ("-z", "--no-renames", "--ignore-submodules=dirty")
_RAW = (*_CHANGED_FILES, "--raw", "--no-abbrev", "--no-relative", "--no-color")
_LATEST_FEW = 100  # commits

# Where a list of commits starts: at a revision, or else these hashes are the only commits to look at.
Start = str | Sequence[str]
# The blob in HEAD of each tracked file that differs from it, and the untracked files.
Uncommitted = tuple[dict[str, str | None], list[str]]


class Merges(Enum):
    """How a list of commits treats a merge."""

    WITHOUT_CHANGES = ""  # not an empty tuple, which an Enum of Python 3.11.2 turns into an object()
    SKIP = "--no-merges"
    EACH_PARENT = "-m"  # listed once for each parent that it differs from


class Repository:
    """The repository around a workspace. Raises GitError if there is none to be read. Close it after use."""

    def __init__(self, root: Path) -> None:
        top = git.find_top(root)
        if top is None:
            raise GitError("not in a git repository")
        self.top = top
        self.prefix = "" if root == top else f"{root.relative_to(top).as_posix()}/"
        self._environment = git.environment_for(top)
        self._reader: subprocess.Popen[bytes] | None = None
        self._started: list[subprocess.Popen[bytes]] = []
        questions = ("--absolute-git-dir", "--is-shallow-repository", "-q", "--verify", "HEAD")
        facts = self.run("rev-parse", *questions, accept=(0, 1))
        git_dir, shallow, *head = os.fsdecode(facts).splitlines()
        self.git_dir = Path(git_dir)
        self.shallow = shallow == "true"
        self.head = head[0] if head else None
        # `git commit -a` stages into an index of its own, which a hook must read, if it is this repository's.
        index = Path(os.path.realpath(top / os.environ.get("GIT_INDEX_FILE", "")))
        if index.is_relative_to(self.git_dir) and not index.is_relative_to(self.git_dir / "modules"):
            self._environment["GIT_INDEX_FILE"] = str(index)

    def close(self) -> None:
        self._reader = None
        while self._started:
            git.stop(self._started.pop())

    def run(self, *arguments: str, stdin: bytes = b"", accept: Sequence[int] = (0,)) -> bytes:
        return git.finish(git.start(self.top, arguments, self._environment), stdin, accept)

    def resolve(self, revision: str) -> str | None:
        """The commit that a name means, if any."""
        found = self.run(
            "rev-parse", "-q", "--verify", "--end-of-options", f"{revision}^{{commit}}", accept=(0, 1, 128)
        )
        return found.decode().strip() or None

    def merge_base(self, commits: Sequence[str]) -> str | None:
        """The newest commit that all of these descend from, if any."""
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

    def tree(self, commit: str, paths: Iterable[str], *, recursive: bool = True) -> dict[str, str]:
        """The blob of each file at or under these paths in a commit. If not `recursive`, folders too."""
        blobs = {}
        options = ("-r", "-z") if recursive else ("-z",)
        for (mode, kind, blob), path in self._rows("ls-tree", *options, commit, *self.pathspecs(paths)):
            if kind == "blob" or not recursive:
                blobs[path] = ON_DISK if mode == records.LINK_MODE else blob
        return blobs

    def index(self, paths: Iterable[str]) -> dict[str, str]:
        """The blob of each file at or under these paths in the index."""
        blobs = {}
        for (mode, blob, stage), path in self._rows("ls-files", "--stage", "-z", *self.pathspecs(paths)):
            is_in_conflict = stage != "0"
            blobs[path] = ON_DISK if is_in_conflict or mode == records.LINK_MODE else blob
        return blobs

    def staged(self) -> list[Change]:
        """How the index differs from HEAD."""
        base = self.head or self.run("hash-object", "-t", "tree", "--stdin").decode().strip()
        return self._differences("diff-index", "--cached", "--ita-invisible-in-index", base)

    def changes_between(self, parent: str | None, commit: str) -> list[Change]:
        """How a commit differs from an earlier one. Give no `parent` for a first commit."""
        commits = [parent, commit] if parent else [commit]
        return self._differences("diff-tree", "-r", "--root", "--no-commit-id", *commits)

    def _differences(self, command: str, *arguments: str) -> list[Change]:
        fields = iter(self._fields(command, *_RAW, *arguments))
        return [records.parse_change(summary, self._inside(next(fields))) for summary in fields]

    def uncommitted(self, new_in: Iterable[str]) -> Callable[[], Uncommitted]:
        """What is not committed, with the untracked files that are `new_in` these paths.

        Git looks at every file for this, so it works in the background until the answer is called for.
        """
        status = self._start("status", "--porcelain=v2", "-uno", *_CHANGED_FILES)
        untracked = self._start(*_UNTRACKED, *self.pathspecs(new_in))

        @cache
        def answer() -> Uncommitted:
            rows, paths = (git.split_fields(git.finish(one, b"", (0,))) for one in (status, untracked))
            modified = {self._inside(path): blob for path, blob in records.parse_status(rows)}
            return modified, list(map(self._inside, paths))

        return answer

    def untracked(self, paths: Iterable[str]) -> list[str]:
        """The files at or under these paths that git neither tracks nor ignores."""
        return list(map(self._inside, self._fields(*_UNTRACKED, *self.pathspecs(paths))))

    def ignored(self, paths: Iterable[str]) -> list[str]:
        """Those of the paths that git is told not to track."""
        names = git.join_fields(f"./{self.prefix}{path}" for path in paths)
        if not names:
            return []
        found = self.run("check-ignore", "-z", "--stdin", stdin=names, accept=(0, 1, 128))
        return [self._inside(name.removeprefix("./")) for name in git.split_fields(found)]

    def blob(self, name: str, path: str) -> bytes:
        """A blob's bytes. All of them come through one process."""
        if self._reader is None:
            self._reader = self._start("cat-file", "--batch")
        requests, replies = git.pipes(self._reader)
        with suppress(BrokenPipeError):
            requests.write(f"{name}\n".encode())
            requests.flush()
        header = replies.readline().split()
        try:
            if len(header) == 3:
                _name, _kind, size_field = header
                size = int(size_field)
                files.check_size(path, size)
                # Git announces a damaged blob like any other, and then stops short.
                data = replies.read(size + 1)
                if len(data) > size:
                    return data[:-1]
            raise GitError(f"git cannot read a stored version of {path}: run `git fsck`, or fetch it")
        except Exception:
            git.stop(self._reader)
            self._reader = None
            raise

    def has_blob(self, data: bytes) -> bool:
        """Whether git has stored a file with these bytes."""
        name = self.run("hash-object", "--stdin", stdin=data)
        return self.run("cat-file", "--batch-check=%(objecttype)", stdin=name).strip() == b"blob"

    def commits(
        self,
        start: Start,
        *,
        since: str | None = None,
        paths: Iterable[str] = (),
        merges: Merges = Merges.WITHOUT_CHANGES,
        limit: int | None = None,
        depth: int | None = None,
        full_history: bool = False,
        whole: bool = False,
        changes: bool = True,
    ) -> Iterator[Commit]:
        """The commits that lead to `start` but not to `since`, newest first. They are read as they are used.

        `paths` keeps those that change one of these files or folders. `full_history` also follows a side
        of a merge whose changes to them were thrown away. `limit` bounds the commits that are returned,
        and `depth` how far back git looks for them. `whole` ones list their changes to other files too,
        and come before their parents whatever their dates.
        """
        options = [*records.COMMIT_FORMAT, *merges.value.split(), *(_RAW if changes else ["-z"])]
        if full_history:
            options.append("--full-history")
        if whole:
            options += ["--full-diff", "--date-order"]
        pathspecs = self.pathspecs(paths)
        for revisions, listed in _revisions(start, since, limit, depth):
            fields = self._stream("log", *options, *revisions, *pathspecs, stdin=one_a_line(listed))
            if changes:
                yield from records.parse_log(fields, self._inside)
            else:
                yield from map(records.parse_commit, fields)

    def lines_added(self, commits: str, paths: Iterable[str]) -> set[str]:
        """Each line that one of these commits, such as `A..B`, has added at or under these paths."""
        return self._added("log", "--format=", commits, *self.pathspecs(paths))

    def lines_gained(self, branch: str, paths: Iterable[str]) -> set[str]:
        """The lines that a branch has there now, and had not when it left HEAD's history."""
        return self._added("diff", f"HEAD...{branch}", *self.pathspecs(paths))

    def pathspecs(self, paths: Iterable[str]) -> list[str]:
        """The last arguments of a command that is to look only at these paths."""
        return ["--", *(f":(literal){self.prefix}{path}" for path in paths if self.prefix or path)]

    def _added(self, command: str, *arguments: str) -> set[str]:
        options = ("--patch", "--unified=0", "--no-color", "--no-textconv", "--no-ext-diff")
        patches = self.run(command, *options, "--output-indicator-new=>", *arguments).decode(errors="replace")
        return {line[1:].rstrip() for line in patches.split("\n") if line.startswith(">")}

    def _start(self, *arguments: str) -> "subprocess.Popen[bytes]":
        """Start a git that runs until the repository is closed, at the latest."""
        self._started.append(git.start(self.top, arguments, self._environment))
        return self._started[-1]

    def _stream(self, *arguments: str, stdin: bytes) -> Iterator[str]:
        """Git's fields as they arrive. It is stopped as soon as they are no longer wanted."""
        process = git.start(self.top, arguments, self._environment)
        try:
            _, output = git.pipes(process)
            git.send(process, stdin)
            yield from git.stream(output)
            git.finish(process, b"", (0,))
        finally:
            git.stop(process)

    def _fields(self, *arguments: str) -> list[str]:
        return git.split_fields(self.run(*arguments))

    def _rows(self, *arguments: str) -> Iterator[tuple[list[str], str]]:
        for row in self._fields(*arguments):
            summary, _, path = row.partition("\t")
            yield summary.split(), path[len(self.prefix) :]

    def _inside(self, path: str) -> str:
        return path[len(self.prefix) :] if path.startswith(self.prefix) else f"../{path}"


def _revisions(
    start: Start, since: str | None, limit: int | None, depth: int | None
) -> list[tuple[list[str], Sequence[str]]]:
    """For each run of `git log`, the options that choose the commits, and the hashes for its input."""
    if not start:
        return []
    if not isinstance(start, str):
        # Git opens every listed commit before it prints one, and most callers want only the latest few.
        batches = start[:limit][:_LATEST_FEW], start[:limit][_LATEST_FEW:]
        return [(["--no-walk=unsorted", "--stdin"], hashes) for hashes in batches if hashes]
    options = ["--ignore-missing", start]
    if since:
        options.append(f"^{since}")
    if depth:
        options.append(f"^{start}~{depth}")
    if limit:
        options.append(f"--max-count={limit}")
    return [(options, ())]


def one_a_line(revisions: Iterable[str]) -> bytes:
    return "".join(f"{revision}\n" for revision in revisions).encode()
