"""Since when each line of an undated file has stood as it is. A fresh stamp says nothing about that.

Git finds it out by walking back to the commit of the oldest line, through everybody's commits. So the
answer is saved, and next time git is asked only about the commits that have come since.
"""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta, timezone
from pathlib import Path

from bookend_lint.core import files, local
from bookend_lint.core.errors import BookendError
from bookend_lint.core.versions import checksum
from bookend_lint.facts.fact import Fact
from bookend_lint.history import Repository, Subject, working_tree
from bookend_lint.workspace import Versions, Workspace, written_lines

# The user's settings must not convert the file, or name a list of commits that may not be there.
_BLAME = ("blame", "--line-porcelain", "--root", "--no-textconv", "--ignore-revs-file=", "-M")
_LINE = re.compile(
    rb"(?m)^[0-9a-f]{40,} \d+ \d+.*\nauthor .*\nauthor-mail .*\n"
    rb"author-time (?P<seconds>\d{1,11})\nauthor-tz (?P<sign>[+-])(?P<hours>[01]\d)(?P<minutes>\d\d)\n"
    rb"(?P<details>(?:[^\t].*\n)*)\t(?P<text>.*)"
)

# When each line was written, by its `_key`. Equal lines get the earliest of their times.
_Times = dict[str, datetime]


def committed_days(subject: Subject, path: str, *, use_cache: bool) -> dict[int, date]:
    """By row, the day of each line's commit. Raises BookendError where there is no git."""
    times = _line_times(subject.git, subject.workspace.root, path, use_cache=use_cache)
    return {row: subject.clock.at(moment).today for row, moment in times.items()}


def line_dates(subject: Subject, path: str) -> dict[int, date]:
    """By row, the earliest day that git or a kept version vouches for. Other lines are left out."""
    days: dict[int, date] = {}
    with suppress(BookendError, OSError):
        days = committed_days(subject, path, use_cache=subject.workspace.is_set_up)
    written = written_lines(subject.memoize(_versions).of(path))
    if written:
        for row, line in enumerate(subject.source.read_uncached(path).lines):
            if line in written:
                days[row] = min(written[line].date(), days.get(row, date.max))
    return days


def with_line_dates(workspace: Workspace, facts: list[Fact]) -> list[Fact]:
    """The facts for showing: each that has no day of its own gets that of its line, if that is known."""
    undated_files = {fact.path for fact in facts if not fact.day}
    if not undated_files:
        return facts  # without starting git
    with working_tree(workspace) as subject:
        by_path = {path: line_dates(subject, path) for path in undated_files}
    return [fact._replace(day=fact.day or by_path[fact.path].get(fact.row)) for fact in facts]


def _versions(subject: Subject) -> Versions:
    return subject.workspace.versions()


def _line_times(repository: Repository, root: Path, path: str, *, use_cache: bool) -> dict[int, datetime]:
    """Return by row when each line of a file on disk was written. One that HEAD lacks is left out."""
    if not repository.head:
        return {}
    if use_cache and not repository.shallow:  # fetching more history changes the answer
        times = _with_cache(repository, root, path)
    else:
        times = _blame(repository, root / path, "", {})
    lines = (files.read(files.confine(root, path)) or b"").split(b"\n")
    return {row: times[key] for row, key in enumerate(map(_key, lines)) if key in times}


def _with_cache(repository: Repository, root: Path, path: str) -> _Times:
    name = f"line-times/{checksum(path)}.cache"
    saved = local.read_record(root, name, path)
    since = saved.text("commit")
    known = {key: datetime.fromisoformat(text) for key, text in saved.part("times").fields.items()}
    if since == repository.head:
        return known

    times = _blame(repository, root / path, since, known)
    if since and not times:
        times = _blame(repository, root / path, "", {})
    as_text = {key: written.isoformat() for key, written in times.items()}
    local.write_record(root, name, {"commit": repository.head, "times": as_text}, path)
    return times


def _blame(repository: Repository, file: Path, since: str, known: _Times) -> _Times:
    """Ask git about the commits after `since`, and take the time of any older line from what is `known`.

    Returns nothing if that lacks one of them, or if git does not have the file or the commit.
    """
    commits = f"{since}..HEAD" if since else "HEAD"
    times: _Times = {}
    for match in _LINE.finditer(repository.run(*_BLAME, commits, "--", str(file), accept=(0, 128))):
        key = _key(match["text"])
        is_older = b"boundary" in match["details"].split(b"\n")
        if is_older and key not in known:
            return {}
        written = known[key] if is_older else _author_time(match)
        times[key] = min(written, times.get(key, written))
    return times


def _key(line: bytes) -> str:
    """A checksum, so that the cache holds no text. Git may have changed the line's end."""
    return checksum(line.rstrip())


def _author_time(match: re.Match[bytes]) -> datetime:
    offset = timedelta(hours=int(match["hours"]), minutes=int(match["minutes"]))
    zone = timezone(offset if match["sign"] == b"+" else -offset)
    return datetime.fromtimestamp(int(match["seconds"]), zone)
