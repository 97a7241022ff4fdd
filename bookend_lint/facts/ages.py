"""Since when each line of an undated file has stood as it is, and who wrote it. A fresh stamp does not tell.

Git finds it out by walking back to the commit of the oldest line, through everybody's commits. So the
answer is saved, and next time git is asked only about the commits that have come since.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time, timedelta, timezone
from typing import NamedTuple

from bookend_lint.core import local
from bookend_lint.core.errors import BookendError
from bookend_lint.core.versions import checksum
from bookend_lint.facts.fact import Fact
from bookend_lint.facts.stamp import find_stamp
from bookend_lint.history import Change, Commit, Subject, working_tree
from bookend_lint.workspace import Versions, Workspace, seen_lines, written_lines

# The user's settings must not convert the file, or name a list of commits that may not be there.
_BLAME = ("blame", "--line-porcelain", "--root", "--no-textconv", "--ignore-revs-file=", "-M", "-w")
_LINE = (
    rb"(?m)^(?P<commit>[0-9a-f]{40,}) \d+ \d+.*\nauthor (?P<author>.*)\nauthor-mail .*\n"
    rb"author-time (?P<seconds>\d{1,11})\nauthor-tz (?P<sign>[+-])(?P<hours>[01]\d)(?P<minutes>\d\d)\n"
    rb"(?P<details>(?:[^\t].*\n)*)\t(?P<text>.*)"
)


class _Origin(NamedTuple):
    """A squash or a late commit is `committed` later than its lines were `written`."""

    committed: datetime
    written: datetime
    author: str


# By the `_key` of each line. Equal lines get the earliest of their origins.
_Origins = dict[str, _Origin]


def line_dates(subject: Subject, path: str, *, use_cache: bool = True) -> dict[int, date]:
    """By row, the earliest day that git or a kept version vouches for. Other lines are left out."""
    return _dates(subject, path, _line_origins(subject, path, use_cache=use_cache))


def _dates(subject: Subject, path: str, origins: dict[int, _Origin]) -> dict[int, date]:
    clock = subject.clock
    days = {row: clock.at(origin.written).today for row, origin in origins.items()}
    kept = [] if subject.commit else subject.memoize(_versions).of(path)
    written, seen = written_lines(kept), seen_lines(kept) if path == subject.config.paths.state else {}
    seen = {line.rstrip(): at for line, at in seen.items()}
    for row, line in enumerate(subject.source.read_uncached(path).lines if kept else ()):
        if line in written:
            committed = clock.at(origins[row].committed).today if row in origins else date.max
            days[row] = min(written[line].date(), committed)
        elif line.rstrip() in seen:
            days[row] = min(seen[line.rstrip()].date(), days.get(row, date.max))
    return days


def unchanged_since(fact: Fact, dates: dict[int, date], latest: date) -> date:
    """The day of the last change to an entry or to what is nested in it, given the `line_dates`."""
    rows = [row for one in fact.with_nested for row in range(one.row, one.end)]
    return min(latest, max(dates.get(row, date.max) for row in rows))


def with_origins(workspace: Workspace, facts: list[Fact]) -> list[Fact]:
    """The facts for showing. One without a day gets that of its line, and a team's gets its author."""
    undated = {fact.path for fact in facts if not fact.day}
    shared = {fact.path for fact in facts if workspace.layout.is_shared(fact.path)}
    if not undated and not shared:
        return facts  # without starting git
    with working_tree(workspace) as subject:
        origins = {path: _line_origins(subject, path) for path in undated | shared}
        dates = {path: _dates(subject, path, origins[path]) for path in undated}
    found = []
    for fact in facts:
        origin = origins[fact.path].get(fact.row) if fact.path in shared else None
        day = fact.day or dates[fact.path].get(fact.row)
        found.append(fact._replace(day=day, author=origin.author if origin else None))
    return found


def moved_stamp(subject: Subject, changes: Iterable[Change]) -> datetime | None:
    """The time to which these changes move the state's stamp, if they move it forward."""

    def moment(path: str, version: str | None) -> datetime | None:
        stamp = find_stamp(subject.source.read(path, version), subject.workspace)
        return stamp.moment(subject.clock) if stamp else None

    for path, before, after in changes:
        if path == subject.config.paths.state:
            old, new = moment(path, before), moment(path, after)
            return new if new and (not old or new > old) else None
    return None


def written_at(subject: Subject, commit: Commit) -> datetime:
    """When a commit's memory was written. A squash or a late commit leaves its stamp as it was."""
    return min(commit.authored, moved_stamp(subject, commit.changes) or commit.authored)


def _versions(subject: Subject) -> Versions:
    return subject.workspace.versions()


def _line_origins(subject: Subject, path: str, *, use_cache: bool = True) -> dict[int, _Origin]:
    """By row. A line that no commit has is left out, and so are all where git cannot tell."""
    workspace = subject.workspace
    with suppress(BookendError, OSError):
        if subject.tip and not workspace.layout.is_own(path):
            # Fetching more history changes the answer.
            may_save = use_cache and workspace.is_set_up and not subject.commit and not subject.git.shallow
            origins = _with_cache(subject, path) if may_save else _blame(subject, path, "", {})
            lines = subject.source.read_uncached(path).data.split(b"\n")
            return {row: origins[key] for row, key in enumerate(map(_key, lines)) if key in origins}
    return {}


def _with_cache(subject: Subject, path: str) -> _Origins:
    root, name = subject.workspace.root, f"line-origins/{checksum(path)}.cache"
    saved = local.read_record(root, name, path)
    since, known = saved.text("commit"), {}
    for key, (committed, written, author) in saved.part("origins").fields.items():
        known[key] = _Origin(datetime.fromisoformat(committed), datetime.fromisoformat(written), author)
    if since == subject.tip:
        return known

    origins = _blame(subject, path, since, known)
    if since and not origins:
        origins = _blame(subject, path, "", {})
    as_text = {key: list(map(str, origin)) for key, origin in origins.items()}
    local.write_record(root, name, {"commit": subject.tip, "origins": as_text}, path)
    return origins


def _blame(subject: Subject, path: str, since: str, known: _Origins) -> _Origins:
    """Ask git about the commits after `since`, and take the origin of any older line from what is `known`.

    Returns nothing if that lacks one of them, or if git does not have the file or the commit.
    """
    commits = f"{since}..{subject.tip}" if since else str(subject.tip)
    output = subject.git.run(*_BLAME, commits, "--", str(subject.workspace.root / path), accept=(0, 128))
    matches = list(re.finditer(_LINE, output))
    newer = [match for match in matches if b"boundary" not in match["details"].split(b"\n")]
    older = {_key(match["text"]) for match in set(matches).difference(newer)}
    if not older <= known.keys():
        return {}

    origins = {key: known[key] for key in older}
    hashes = sorted({match["commit"].decode() for match in newer})
    checkpoints = subject.git.commits(hashes, paths=[subject.config.paths.state])
    stamped = {commit.id: written_at(subject, commit) for commit in checkpoints}
    named_day = subject.workspace.layout.day_of_entry(path)
    for match in newer:
        committed = _author_time(match)
        written = stamped.get(match["commit"].decode(), committed)
        if named_day and b"\nprevious " not in match["details"]:  # the line came with its entry file
            written = subject.clock.place(datetime.combine(named_day, time(12)))
        origin = _Origin(committed, written, match["author"].decode(errors="replace"))
        key = _key(match["text"])
        origins[key] = min(origin, origins.get(key, origin))
    return origins


def _key(line: bytes) -> str:
    """A checksum, so that the cache holds no text. Git may have changed the line's end."""
    return checksum(line.rstrip())


def _author_time(match: re.Match[bytes]) -> datetime:
    offset = timedelta(hours=int(match["hours"]), minutes=int(match["minutes"]))
    zone = timezone(offset if match["sign"] == b"+" else -offset)
    return datetime.fromtimestamp(int(match["seconds"]), zone)
