"""Merging the versions of the baseline, hash by hash."""

from collections import Counter

from bookend_lint.merge.sides import Sides
from bookend_lint.workspace import Baseline, as_stored, parse_baseline


def read_version(data: bytes) -> Baseline:
    """A version of the baseline. It is empty where there was no file."""
    return parse_baseline(data) if data else Baseline()


def merge_baseline(versions: Sides[bytes]) -> bytes:
    """Keep what either side added, and drop what either side removed. It never conflicts."""
    baselines = versions.map(read_version)
    findings = _merge_counts(baselines.map(lambda side: Counter(side.findings)))
    dismissed = _merge_counts(baselines.map(lambda side: Counter(side.dismissed)))
    return as_stored(Baseline(tuple(findings), frozenset(dismissed)))


def _merge_counts(sides: Sides[Counter[str]]) -> list[str]:
    merged = []
    for value in sides.ours | sides.theirs:
        counts = Sides(sides.base[value], sides.ours[value], sides.theirs[value])
        count = max(counts.ours, counts.theirs) if counts.both_changed else counts.changed
        merged += [value] * count
    return merged
