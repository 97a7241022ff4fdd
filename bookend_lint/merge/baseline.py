"""Merging the versions of the baseline, hash by hash."""

import json
from collections import Counter
from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.merge.sides import Sides
from bookend_lint.workspace.baseline import BASELINE, VERSION, as_stored


class Hashes(NamedTuple):
    findings: Counter[str]
    dismissed: Counter[str]


def read_hashes(data: bytes) -> Hashes:
    """The hashes in a version of the baseline. An empty version, where there was no file, has none."""
    if not data:
        return Hashes(Counter(), Counter())
    try:
        stored = json.loads(data)
        if stored.keys() == {"version", *Hashes._fields} and stored["version"] == VERSION:
            return Hashes(Counter(map(str, stored["findings"])), Counter(map(str, stored["dismissed"])))
    except (ValueError, AttributeError, TypeError, RecursionError):
        pass
    raise BookendError(f"one side's {BASELINE} is damaged or from a newer Bookend. Keep the hashes of both.")


def merge_baseline(versions: Sides[bytes]) -> bytes:
    """Keep what either side added, and drop what either side removed. It never conflicts."""
    hashes = versions.map(read_hashes)
    findings = _merge_counts(hashes.map(lambda side: side.findings))
    dismissed = _merge_counts(hashes.map(lambda side: side.dismissed))
    return as_stored(findings, dismissed)


def _merge_counts(sides: Sides[Counter[str]]) -> list[str]:
    merged = []
    for value in sides.ours | sides.theirs:
        counts = Sides(sides.base[value], sides.ours[value], sides.theirs[value])
        count = max(counts.ours, counts.theirs) if counts.both_changed else counts.changed
        merged += [value] * count
    return merged
