"""What Bookend wrote that is now neither on disk nor in any commit."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from bookend_lint.core.errors import UnreadableError
from bookend_lint.text.loss import Haystack, all_pairs, corrected, pairs, survives
from bookend_lint.workspace import journal
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.entries import time_of
from bookend_lint.workspace.layout import Role
from bookend_lint.workspace.losses.loss import Loss
from bookend_lint.workspace.losses.step import not_elsewhere, without_moved
from bookend_lint.workspace.state import find_stamp
from bookend_lint.workspace.subject import Subject


def lost_from_journal(subject: Subject) -> list[Loss]:
    """`subject` is a working tree. Here one entry is enough for a loss."""
    places = defaultdict(list)
    for record in journal.records(subject.workspace):
        if subject.workspace.layout.classify(record.path).is_memory:
            places[record.path, record.section].append(record)
    losses: list[Loss] = []
    for records in places.values():
        with suppress(UnreadableError):  # the check says so, and there is nowhere to restore it to
            losses += filter(None, [_not_in_its_file(subject, records)])
    # What some commit holds is settled: it is on another branch, or was taken out with git watching.
    wanted = (line for loss in losses for line in loss.missing)
    committed = Haystack(_committed(subject, {loss.path for loss in losses}), wanted)
    unsettled = [rest for loss in losses if (rest := without_moved(loss, committed, 1.0)).lost & loss.entries]
    return (
        [loss for loss in not_elsewhere(subject.source, unsettled) if loss.lost & loss.entries]
        if unsettled
        else []
    )


def _not_in_its_file(subject: Subject, records: Sequence[journal.Record]) -> Loss | None:
    path, section = records[0].path, records[0].section
    now = subject.workspace.read(path)
    if now.file.role is Role.STATE:
        records = _after_the_stamp(subject, now, records)
    lines = [*([f"## {section}"] if section else []), *(record.line for record in records)]
    present = set(now.lines)
    absent = [
        row for row in range(bool(section), len(lines)) if lines[row] not in present and pairs(lines[row])
    ]
    if not absent:
        return None
    # Only a line that we did not write, and that has the same time, can be a rewording of ours.
    foreign = defaultdict(list)
    for line in sorted(present.difference(lines)):
        foreign[time_of(line)].append(line)
    reworded = {time: all_pairs(group) for time, group in foreign.items()}
    gone = defaultdict[str, dict[int, str]](dict)
    for row in absent:
        if not survives(pairs(lines[row]), reworded.get(time := time_of(lines[row]), frozenset())):
            gone[time][row] = lines[row]
    lost = frozenset(
        row for time, rows in gone.items() for row in rows.keys() - corrected(rows, foreign[time])
    )
    judged = {row: found for row, line in enumerate(lines) if (found := all_pairs([line]))}
    before = Document(now.file, "".join(f"{line}\n" for line in lines).encode(errors="replace"))
    return Loss(
        path,
        before,
        lines,
        judged,
        frozenset(row for row in absent if not lines[row].startswith("#")) or lost,
        lost,
        settled=frozenset(absent) - lost,
        when=records[-1].at,
        journalled=True,
    )


def _after_the_stamp(
    subject: Subject, state: Document, records: Sequence[journal.Record]
) -> list[journal.Record]:
    """The state is meant to be rewritten, so a line is lost only if the file went back to before it."""
    stamp = find_stamp(state, subject.config.sections, subject.clock.today)
    moment = stamp.moment(subject.clock) if stamp else None
    return [record for record in records if not moment or record.at.replace(second=0, microsecond=0) > moment]


def _committed(subject: Subject, paths: set[str]) -> Iterator[list[str]]:
    if subject.repository and subject.tip:
        commits = subject.git.log("--all", "-m", "--full-history", paths=paths)
        versions = {(change.path, change.after) for commit in commits for change in commit.changes}
        yield from (subject.source.read(path, version).lines for path, version in versions)
