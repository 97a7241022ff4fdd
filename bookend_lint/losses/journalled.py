"""What the journal recorded, and is now neither in a file nor in any commit. One entry is enough."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from datetime import datetime

from bookend_lint.core.errors import LimitError, UnreadableError
from bookend_lint.history import Subject
from bookend_lint.losses import moves, open_items
from bookend_lint.losses.loss import Cause, Loss, Origin, Version
from bookend_lint.losses.matching import missing_rows
from bookend_lint.losses.policy import STATE, policy_for
from bookend_lint.losses.wording import Haystack, wording
from bookend_lint.markdown import Document
from bookend_lint.workspace import Workspace, journal

# For each path, when it was committed and as which blob, newest first.
_Committed = dict[str, list[tuple[datetime, str | None]]]


def lost_from_journal(subject: Subject) -> list[Loss]:
    """The journal's losses. `subject` is a working tree."""
    incomplete = list(_incomplete_sections(subject, journal.records(subject.workspace)))
    if not incomplete:
        return []
    committed = _committed_versions(subject, {now.path for now, _ in incomplete})
    losses = [_compare(subject, section, now, committed) for now, section in incomplete]

    # What some commit holds is on another branch, or was taken out with git watching.
    in_git = Haystack(_committed_texts(subject, committed), moves.wanted_lines(losses))
    losses = [_without_committed(loss, in_git) for loss in losses]
    gained = Haystack(moves.uncommitted_gains(subject), moves.wanted_lines(losses))
    return moves.not_elsewhere(subject.source, [moves.without_moved(loss, gained) for loss in losses])


def mark_recovered(workspace: Workspace, paths: Collection[str]) -> None:
    """Make ordinary records of the lost lines that are back in these files, so that they may be corrected.

    The caller holds the lock.
    """
    lines_in = {path: set(workspace.read(path).lines) for path in paths}

    def is_back(record: journal.Record) -> bool:
        return record.seen_lost and record.line in lines_in.get(record.path, ())

    sections = defaultdict(list)
    for record in filter(is_back, journal.records(workspace)):
        sections[record.path, record.section].append(record.line)
    for (path, section), lines in sections.items():
        journal.record(workspace, path, lines, section)
    if sections:
        journal.drop(workspace, is_back)


def _incomplete_sections(
    subject: Subject, records: Sequence[journal.Record]
) -> Iterator[tuple[Document, list[journal.Record]]]:
    """Each file that lacks a recorded line, with all the records of that line's section."""
    sections = defaultdict(list)
    for record in records:
        if policy_for(subject.workspace.layout.classify(record.path)):
            sections[record.path, record.section].append(record)
    for (path, _), section in sections.items():
        if path in subject.source.unreadable:
            continue  # `check` says so, and there is nowhere to restore it to
        with suppress(UnreadableError):
            now = subject.source.read_uncached(path)
            if not set(now.lines).issuperset(record.line for record in section):
                yield now, section


def _compare(
    subject: Subject, records: Sequence[journal.Record], now: Document, committed: _Committed
) -> Loss:
    first, last = records[0], records[-1]
    heading = [f"## {first.section}"] if first.section else []
    lines = heading + _lines_once(records)
    before = Version(Document(now.file, "".join(f"{line}\n" for line in lines).encode(errors="replace")))

    # A line that was there before ours was written cannot be a correction of it.
    older = _lines_committed_before(subject, first, committed).difference(lines)
    current = [line for line in Version(now).lines if line not in older]
    missing = missing_rows(before.lines, current, keep_repeats=True).lost
    missing |= _still_missing(lines, records, current)
    loss = Loss(now.path, before, missing & before.judged, missing - before.judged)
    if policy_for(now.file) is STATE:
        loss = open_items.only_vanished(subject.workspace, loss, now)
        return loss._replace(cause=Cause(Origin.JOURNAL, first.at))
    return loss._replace(cause=Cause(Origin.JOURNAL, last.at))


def _lines_once(records: Sequence[journal.Record]) -> list[str]:
    """A line may have been recorded when it was written, and again when a hook saw it go."""
    first_recorded: dict[str, tuple[datetime, bool]] = {}
    lines = []
    for record in records:
        occasion = (record.at, record.seen_lost)
        is_first = first_recorded.setdefault(record.line, occasion) == occasion
        if is_first or not wording(record.line).pairs:
            lines.append(record.line)
    return lines


def _still_missing(
    lines: Sequence[str], records: Sequence[journal.Record], current: Sequence[str]
) -> set[int]:
    """The rows that a hook saw go. It had both versions before it, so only the same words can undo that."""
    seen_lost = {record.line for record in records if record.seen_lost}
    if not seen_lost:
        return set()
    present = {wording(line).words for line in current}
    return {row for row, line in enumerate(lines) if line in seen_lost and wording(line).words not in present}


def _committed_versions(subject: Subject, paths: set[str]) -> _Committed:
    committed: _Committed = defaultdict(list)
    if subject.repository and subject.tip:
        for commit in subject.commits_anywhere(paths):
            for change in commit.changes:
                committed[change.path].append((commit.committed, change.after))
    return committed


def _lines_committed_before(subject: Subject, record: journal.Record, committed: _Committed) -> set[str]:
    for when, version in committed[record.path]:
        if when < record.at.replace(microsecond=0):
            with suppress(LimitError):
                return set(subject.source.read(record.path, version).lines)
    return set()


def _committed_texts(subject: Subject, committed: _Committed) -> Iterator[tuple[str, list[str]]]:
    for path, versions in committed.items():
        for version in {version for _, version in versions}:
            with suppress(LimitError):
                yield path, subject.source.read(path, version).lines


def _without_committed(loss: Loss, in_git: Haystack[str]) -> Loss:
    lines = loss.before.lines
    return loss.without(row for row in loss.lost if loss.path in in_git.with_all_of(wording(lines[row])))
