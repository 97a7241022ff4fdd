"""Lines that were edited in place: "met Jon" became "met John Smith", or "3 crates" became "4 crates".

Such a line lost a name, a number or most of its pairs of words, so only its place tells a correction from
another entry of the same pattern. It must be between the same neighbours, and most lines around it must
have survived.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from bookend_lint.losses.wording import Wording

_MOST_COMPARED = 200  # lines on each side of one run; comparing them takes quadratic time


class _Run(NamedTuple):
    """Adjacent rows that only one version has, and the shared lines around them. "" is the file's edge."""

    above: str
    rows: list[int]
    below: str


def corrected_rows(
    old: Sequence[str],
    new: Sequence[str],
    gone: Mapping[int, Wording],
    added: Mapping[int, Wording],
    reworded: Collection[int],
) -> set[int]:
    """Those of the `gone` rows of `old` that became one of the `added` rows of `new`."""
    added_below: dict[str, list[int]] = defaultdict(list)
    added_above: dict[str, list[int]] = defaultdict(list)
    for run in _runs(new, set(old)):
        rows = [row for row in run.rows if row in added]
        added_below[run.above] += rows
        added_above[run.below] += rows

    corrected = set()
    for run in _runs(old, set(new)):
        in_doubt = [row for row in run.rows if row in gone]
        in_its_place = {*added_below[run.above][:_MOST_COMPARED], *added_above[run.below][-_MOST_COMPARED:]}
        unexplained = {row for row in in_doubt if row not in reworded}
        most_lost = len(run.rows) / 2
        if not unexplained or len(unexplained) - len(in_its_place) > most_lost:
            continue
        candidates = {row: gone[row] for row in in_doubt[:_MOST_COMPARED]}
        found = _rows_carried_on(candidates, [added[row] for row in in_its_place])
        if len(unexplained - found) <= most_lost:
            corrected |= found
    return corrected


def _runs(lines: Sequence[str], other_version: Collection[str]) -> Iterator[_Run]:
    above = ""
    rows: list[int] = []
    for row, line in enumerate(lines):
        if not line.strip():
            continue
        if line not in other_version:
            rows.append(row)
            continue
        if rows:
            yield _Run(above, rows, line)
        above, rows = line, []
    if rows:
        yield _Run(above, rows, "")


def _rows_carried_on(old: Mapping[int, Wording], new: Sequence[Wording]) -> set[int]:
    """The old rows that a new line is closest to. One that is as close to two merely resembles them."""
    rows_with_word = defaultdict(list)
    for row, line in old.items():
        for word in {*line.words, line.time}:
            rows_with_word[word].append(row)
    found = set()
    for line in new:
        shared = Counter(chain.from_iterable(rows_with_word[word] for word in {*line.words, line.time}))
        most = max(shared.values(), default=0)
        closest = [row for row, number in shared.items() if number == most]
        if len(closest) == 1 and _could_become(old[closest[0]], line):
            found.update(closest)
    return found


def _could_become(old: Wording, new: Wording) -> bool:
    old_words, new_words = set(old.words), set(new.words)
    if old.time != new.time and len(old.details - new_words) > 1:
        return False
    return len(old_words & new_words) >= max(1, len(old_words) / 2, len(new_words) / 3)
