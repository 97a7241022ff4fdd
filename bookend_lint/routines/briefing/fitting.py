"""Fitting the briefing into its budget, least important last."""

from collections.abc import Sequence
from typing import NamedTuple

from bookend_lint.text.wording import excerpt

ITEM_CHARS = 400
_ESSENTIAL = 3  # so many items of every part come before the rest of any
_ROOM_TO_SAY_SO = 600


class Part(NamedTuple):
    """`items` are in the order of their importance. Among parts, a lower `rank` matters more."""

    title: str
    items: Sequence[str]
    rank: int
    see: str  # where the rest can be read


def fit(header: str, parts: Sequence[Part], max_bytes: int) -> str:
    room = max_bytes - len(header.encode()) - _ROOM_TO_SAY_SO
    shown: list[list[str]] = [[] for _ in parts]
    by_rank = sorted(range(len(parts)), key=lambda number: parts[number].rank)
    for most in (_ESSENTIAL, None):
        for number in by_rank:
            part, lines = parts[number], shown[number]
            for item in part.items[len(lines) : most]:
                line = f"- {excerpt(item, ITEM_CHARS)}"
                cost = len(f"{line}\n".encode()) + (0 if lines else len(f"\n## {part.title}\n".encode()))
                if cost > room:
                    break
                room -= cost
                lines.append(line)
    sections = [
        "\n".join([f"## {part.title}", *lines]) for part, lines in zip(parts, shown, strict=True) if lines
    ]
    left_out = [
        f"{len(part.items) - len(lines):,} of {part.title} ({part.see})"
        for part, lines in zip(parts, shown, strict=True)
        if len(lines) < len(part.items)
    ]
    closing = excerpt(f"Left out for space: {'; '.join(left_out)}.", _ROOM_TO_SAY_SO).encode()[
        : _ROOM_TO_SAY_SO - 4
    ]
    return "\n\n".join([header, *sections, *([closing.decode(errors="ignore")] if left_out else [])])
