"""The only code that runs git. Paths are relative to the workspace; those outside it start with `../`."""

import os
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import IO, NamedTuple

from bookend_lint.core import files
from bookend_lint.core.clock import parse_moment
from bookend_lint.core.errors import CannotJudgeError

ON_DISK = "disk"  # in place of a blob that is a link or in conflict: what counts is the file on disk
# The user's settings must not change what we parse, start a program or reach for the network.
_SETTINGS = (
    *("log.showRoot=true", "log.follow=false", "log.showSignature=false", "log.diffMerges=separate"),
    "core.fsmonitor=false",
)
_RAW = (
    "--raw",
    "-z",
    "--no-abbrev",
    "--no-renames",
    "--no-relative",
    "--no-color",
    "--ignore-submodules=dirty",
)


class GitError(CannotJudgeError):
    """Git is missing, or could not answer."""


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


def run(folder: Path, *arguments: str, stdin: bytes = b"", accept: Sequence[int] = (0,)) -> bytes:
    """Run git in a folder and return what it prints. An exit status outside `accept` is a GitError."""
    return _finish(_start(folder, arguments, _environment(folder)), stdin, accept)


def find_top(folder: Path) -> Path | None:
    """The top of the working tree that holds this real path."""
    if os.environ.get("GIT_DIR") and (given := os.environ.get("GIT_WORK_TREE")):
        top = Path(os.path.realpath(given))
        if folder.is_relative_to(top) and not (top / ".git").exists():
            return top
    return next((above for above in (folder, *folder.parents) if (above / ".git").exists()), None)


class Repository:
    """The repository around a workspace. Raises GitError if there is none to be read. Close it after use."""

    def __init__(self, root: Path) -> None:
        top = find_top(root)
        if top is None:
            raise GitError("not in a git repository")
        self.top = top
        self._prefix = "" if root == top else f"{root.relative_to(top).as_posix()}/"
        self._environment = _environment(top)
        self._reader: subprocess.Popen[bytes] | None = None
        facts = self.run(
            "rev-parse",
            "--absolute-git-dir",
            "--is-shallow-repository",
            "-q",
            "--verify",
            "HEAD",
            accept=(0, 1),
        )
        git_dir, shallow, *head = os.fsdecode(facts).splitlines()
        self.git_dir, self.shallow, self.head = Path(git_dir), shallow == "true", next(iter(head), None)
        # `git commit -a` stages into an index of its own, which a hook must read, if it is this repository's.
        index = Path(os.path.realpath(top / os.environ.get("GIT_INDEX_FILE", "")))
        if index.is_relative_to(self.git_dir):
            self._environment["GIT_INDEX_FILE"] = str(index)

    def close(self) -> None:
        if self._reader:
            _stop(self._reader)
            self._reader = None

    def run(self, *arguments: str, stdin: bytes = b"", accept: Sequence[int] = (0,)) -> bytes:
        return _finish(_start(self.top, arguments, self._environment), stdin, accept)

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

    def modified(self) -> dict[str, str | None]:
        """The blob in HEAD of each tracked file that has uncommitted changes."""
        found = {}
        for row in self._fields(
            "status", "--porcelain=v2", "-z", "-uno", "--no-renames", "--ignore-submodules=dirty"
        ):
            if row[0] in "1u":
                # In a conflict, HEAD's is the second of three versions.
                parts = row.split(" ", 8 if row[0] == "1" else 10)
                mode, blob = (parts[3], parts[6]) if row[0] == "1" else (parts[4], parts[8])
                found[self._inside(parts[-1])] = _blob(mode, blob)
        return found

    def untracked(self, paths: Iterable[str]) -> list[str]:
        """The files at or under these paths that git neither tracks nor ignores."""
        found = self._fields("ls-files", "--others", "--exclude-standard", "-z", *self._pathspecs(paths))
        return list(map(self._inside, found))

    def ignored(self, paths: Iterable[str]) -> list[str]:
        """Those of the paths that git is told not to track."""
        names = b"".join(os.fsencode(f"./{self._prefix}{path}\0") for path in paths)
        found = names and self.run("check-ignore", "-z", "--stdin", stdin=names, accept=(0, 1, 128))
        return [self._inside(name.removeprefix("./")) for name in os.fsdecode(found).split("\0")[:-1]]

    def blob(self, name: str, path: str) -> bytes:
        """A blob's bytes. All of them come through one process."""
        if self._reader is None:
            self._reader = _start(self.top, ("cat-file", "--batch"), self._environment)
        requests, replies = _pipes(self._reader)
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
            self.close()
            raise

    def log(self, *options: str, paths: Iterable[str] = (), changes: bool = True) -> Iterator[Commit]:
        """Commits, newest first, read only as far as they are asked for.

        A merge lists no changes, unless `-m` makes it come once for each parent.
        """
        layout = ("--format=%x01%H%x02%P%x02%ae%x02%aI%x02%ce%x02%cI", "--encoding=UTF-8", "--no-notes")
        arguments = ("log", *layout, *(_RAW if changes else ("-z",)), *options, *self._pathspecs(paths))
        process = _start(self.top, arguments, self._environment)
        try:
            commit, fields = None, _stream(_pipes(process)[1])
            for field in fields:
                if not changes:
                    yield _commit(field)
                elif field.startswith("\x01"):
                    if commit:
                        yield commit
                    commit = _commit(field)
                elif commit and field.lstrip("\n").startswith(":"):
                    commit.changes.append(self._change(field, next(fields, "")))
            _finish(process, b"", (0,))
            if commit:
                yield commit
        finally:
            _stop(process)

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


def _environment(folder: Path) -> dict[str, str]:
    """Ours, without the variables that would tie git to the place where a hook happened to start."""
    environment = {**os.environ, "GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1", "GIT_FLUSH": "1"}
    for name in ("INDEX_FILE", "DIR", "WORK_TREE", "LITERAL_PATHSPECS", "GLOB_PATHSPECS", "ICASE_PATHSPECS"):
        environment.pop(f"GIT_{name}", None)
    top = find_top(folder)
    if top and not (top / ".git").exists():
        environment.update(GIT_DIR=os.path.abspath(os.environ["GIT_DIR"]), GIT_WORK_TREE=str(top))
    return environment


def _start(folder: Path, arguments: Sequence[str], environment: dict[str, str]) -> "subprocess.Popen[bytes]":
    settings = [part for setting in _SETTINGS for part in ("-c", setting)]
    pipe = subprocess.PIPE
    try:
        return subprocess.Popen(
            ["git", *settings, *arguments], cwd=folder, env=environment, stdin=pipe, stdout=pipe, stderr=pipe
        )
    except FileNotFoundError:
        raise GitError("git is not on PATH: install it") from None
    except OSError as error:
        raise GitError(f"git cannot be started: {error.strerror}") from None


def _finish(process: "subprocess.Popen[bytes]", stdin: bytes, accept: Sequence[int]) -> bytes:
    output, complaint = process.communicate(stdin)
    if process.returncode not in accept:
        reason = complaint.decode(errors="replace").strip().partition("\n")[0].removeprefix("fatal: ")
        raise GitError(f"git failed: {reason or f'exit status {process.returncode}'}")
    return output


def _stop(process: "subprocess.Popen[bytes]") -> None:
    with suppress(BrokenPipeError), process:
        process.kill()


def _pipes(process: "subprocess.Popen[bytes]") -> tuple[IO[bytes], IO[bytes]]:
    assert process.stdin
    assert process.stdout
    return process.stdin, process.stdout


def _stream(output: IO[bytes]) -> Iterator[str]:
    """The NUL-separated fields of a pipe, as they arrive."""
    rest = b""
    while chunk := os.read(output.fileno(), 65536):
        *fields, rest = (rest + chunk).split(b"\0")
        yield from map(os.fsdecode, fields)
