"""Whether a line survives an edit.

A line survives if it is still there, or if the edit added one that has the same words, rewords it or
corrects it. A line that the edit left alone vouches only for itself and its repeats.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from bookend_lint.facts import read_line
from bookend_lint.losses.wording import Haystack, Pair, Wording, tokens, wording
from bookend_lint.text.likeness import without_filler

_HALF = 0.5
_MOST_COMPARED = 200  # lines on each side of one run; comparing them takes quadratic time


class Missing(NamedTuple):
    """Rows of the old version that are `lost`, and those that survive only `scattered` over several lines."""

    lost: frozenset[int] = frozenset()
    scattered: frozenset[int] = frozenset()


def missing_rows(old: Sequence[str], new: Sequence[str], *, keep_repeats: bool = False) -> Missing:
    """What `new` lacks of `old`. With `keep_repeats`, a line is lost even if another says the same."""
    gone = _not_in(old, set(new))
    if not gone:
        return Missing()
    added = _not_in(new, set(old))
    _take_out_same_words(gone, added)

    reworded = _reworded_rows(gone, [new[row] for row in added])
    if len(reworded) == len(gone):
        return Missing()
    corrected = _corrected_rows(old, new, gone, added, reworded)
    lost = gone.keys() - reworded - corrected
    if lost and not keep_repeats:
        still_said = {_gist(line) for row, line in enumerate(old) if row not in gone}
        lost = {row for row in lost if _gist(old[row]) not in still_said}

    new_lines = Haystack(((row, [new[row]]) for row in added), (old[row] for row in reworded))
    scattered = {row for row in reworded if next(new_lines.with_most_of(old[row], _HALF), None) is None}
    return Missing(frozenset(lost), frozenset(scattered - corrected))


def _not_in(lines: Sequence[str], others: Collection[str]) -> dict[int, Wording]:
    return {row: wording(line) for row, line in enumerate(lines) if line.strip() and line not in others}


def _take_out_same_words(gone: dict[int, Wording], added: dict[int, Wording]) -> None:
    """Remove from both the lines that changed only in markup or time. One new line stands for one old."""
    old_lines, new_lines = set(gone.values()), set(added.values())
    unchanged = old_lines & new_lines
    unclaimed = defaultdict(list)
    for line in new_lines - unchanged:
        unclaimed[line.words].append(line)
    for line in dict.fromkeys(gone.values()):
        if line not in unchanged and unclaimed[line.words]:
            unchanged.update((line, unclaimed[line.words].pop()))
    for rows in (gone, added):
        for row in [row for row, line in rows.items() if line in unchanged]:
            del rows[row]


def _reworded_rows(gone: Mapping[int, Wording], added: Sequence[str]) -> set[int]:
    """The rows whose details, and half of whose pairs, are in the added text, however it is wrapped."""
    new_words = tokens("\n".join(added))
    vocabulary = set(new_words)
    supply = Counter(pairwise(new_words))
    demand = Counter(chain.from_iterable(line.pairs for line in set(gone.values())))

    def is_reworded(line: Wording) -> bool:
        if not line.pairs:
            return vocabulary.issuperset(line.words)
        if not (line.details <= vocabulary and _has_half_of(line.pairs, supply)):
            return False
        # Lines of one pattern share most of their pairs, so each must be recognised by its own.
        own_pairs = [pair for pair in line.pairs if demand[pair] == 1]
        if own_pairs:
            return _has_half_of(own_pairs, supply)
        return all(supply[pair] >= demand[pair] for pair in line.pairs)

    return {row for row, line in gone.items() if is_reworded(line)}


def _gist(line: str) -> str:
    """What a line has in common with its repeats."""
    return without_filler(read_line(line).text)


def _has_half_of(pairs: Collection[Pair], available: Collection[Pair]) -> bool:
    return sum(pair in available for pair in pairs) >= _HALF * len(pairs)


class _Run(NamedTuple):
    """Adjacent rows that only one version has, and the shared lines around them. "" is the file's edge."""

    above: str
    rows: list[int]
    below: str


def _corrected_rows(
    old: Sequence[str],
    new: Sequence[str],
    gone: Mapping[int, Wording],
    added: Mapping[int, Wording],
    reworded: Collection[int],
) -> set[int]:
    """Those of the `gone` rows of `old` that became one of the `added` rows of `new`.

    When "met Jon" becomes "met John Smith", only its place tells that from another entry of the same
    pattern. So it must be between the same neighbours, and most lines around it must have survived.
    """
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
