"""`.bookend/baseline.json`: findings that were accepted and text that was meant to go, as hashes."""

import json
from collections.abc import Iterable, Set
from pathlib import Path
from typing import NamedTuple

from bookend_lint.core import files, local
from bookend_lint.core.errors import BookendError
from bookend_lint.text.encoding import decode
from bookend_lint.text.words import words
from bookend_lint.workspace.workspace import Workspace

BASELINE = ".bookend/baseline.json"
DISMISSED = ".bookend/dismissed"  # a team's hashes of such text, in files that never conflict
_VERSION = 1


class Baseline(NamedTuple):
    """A finding's hash is listed once for each time that it was found."""

    findings: tuple[str, ...] = ()
    dismissed: frozenset[str] = frozenset()


def fingerprint(*parts: str) -> str:
    """A hash that holds no line number, so it survives lines moving, and no text."""
    from hashlib import sha256  # a clean commit needs no hash, and the import takes 3 ms

    return sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:20]


def line_fingerprint(path: str, line: str) -> str:
    """The same for a line of a file, whatever its folder and however the line is marked up."""
    return fingerprint(path.rpartition("/")[2], *words(line))


def read_baseline(workspace: Workspace) -> Baseline:
    data = files.read(workspace.file(BASELINE))
    return Baseline() if data is None else parse_baseline(data)


def parse_baseline(data: bytes) -> Baseline:
    try:
        stored = json.loads(data)
        if stored["version"] > _VERSION:
            raise BookendError(f"{BASELINE} was written by a newer Bookend. Upgrade this one.")
        return Baseline(_hashes(stored["findings"]), frozenset(_hashes(stored["dismissed"])))
    except (ValueError, KeyError, TypeError, RecursionError):
        raise BookendError(
            f"{BASELINE} is damaged. Get it back from git (after a merge, keep the hashes of both sides), "
            "or delete it and run `bookend check --write-baseline`."
        ) from None


def write_baseline(workspace: Workspace, baseline: Baseline) -> None:
    files.replace(workspace.file(BASELINE), as_stored(baseline))


def as_stored(baseline: Baseline) -> bytes:
    findings, dismissed = sorted(baseline.findings), sorted(baseline.dismissed)
    stored = {"version": _VERSION, "findings": findings, "dismissed": dismissed}
    return f"{json.dumps(stored, indent=1)}\n".encode()


def read_dismissed(workspace: Workspace) -> frozenset[str]:
    """The hashes of the lines that were meant to go: the baseline's, and those known only in this copy."""
    return read_baseline(workspace).dismissed.union(
        _erased_here(workspace), *_of_the_team(workspace).values()
    )


def dismiss_locally(workspace: Workspace, lines: Iterable[str]) -> None:
    """For erased text that no commit holds. A hash can be guessed, so it must not be committed either."""
    marks = sorted({*_erased_here(workspace), *lines})
    local.write(workspace.root, local.ERASED, "\n".join(marks).encode())


def undismiss(workspace: Workspace, marks: Set[str]) -> None:
    """Take hashes out of the baseline and out of this copy's own list."""
    baseline, here = read_baseline(workspace), set(_erased_here(workspace))
    if marks & baseline.dismissed:
        write_baseline(workspace, baseline._replace(dismissed=baseline.dismissed - marks))
    for file, listed in _of_the_team(workspace).items():
        if marks & listed:
            _share(workspace, listed - marks)
            files.remove(file)
    if marks & here:
        local.write(workspace.root, local.ERASED, "\n".join(sorted(here - marks)).encode())


def _erased_here(workspace: Workspace) -> list[str]:
    return local.read(workspace.root, local.ERASED).decode(errors="replace").split()


def dismiss_lines(workspace: Workspace, lines: Iterable[str]) -> None:
    """Record that the lines with these fingerprints were meant to go."""
    baseline = read_baseline(workspace)
    new = set(lines).difference(baseline.dismissed, *_of_the_team(workspace).values())
    if workspace.config.team:
        _share(workspace, new)
    elif new:
        write_baseline(workspace, baseline._replace(dismissed=baseline.dismissed | new))


def _of_the_team(workspace: Workspace) -> dict[Path, set[str]]:
    found = [workspace.file(f"{DISMISSED}/{name}") for name in files.names_in(workspace.root / DISMISSED)]
    return {file: set(decode(files.read(file) or b"").split()) for file in found if file.suffix == ".txt"}


def _share(workspace: Workspace, marks: Set[str]) -> None:
    text = "".join(f"{mark}\n" for mark in sorted(marks))
    if text:
        files.replace(workspace.file(f"{DISMISSED}/{fingerprint(text)}.txt"), text.encode())


def _hashes(values: Iterable[object]) -> tuple[str, ...]:
    if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
        raise TypeError
    return tuple(values)
