"""The lessons and decisions that are only in the notes. They stay on offer until kept or forgotten."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from bookend_lint.facts import Fact, Kind, read_entries
from bookend_lint.history import Source
from bookend_lint.markdown import Role
from bookend_lint.search import Index
from bookend_lint.text.likeness import SameMeaning
from bookend_lint.text.nearness import restated
from bookend_lint.text.wording import excerpt

_MOST = 8
_MOST_READ = 2_000
_MOST_COMPARED = 200  # looking for other words is slow, and a wrap must not be


class Proposal(NamedTuple):
    """A lesson or decision that MEMORY.md lacks, with the `last` day it came up and how many `times`."""

    kind: Kind
    text: str
    last: date
    times: int

    def __str__(self) -> str:
        recurs = f", {self.times} times" if self.times > 1 else ""
        return f"{self.kind} ({self.last}{recurs}): {excerpt(self.text, 300)}"


def proposals(source: Source, index: Index) -> list[Proposal]:
    """The first few: those that recur most, and then the newest."""
    kept = _kept_texts(source)
    known: SameMeaning[None] = SameMeaning()
    for text in kept:
        known.add(text, None)
    noted = index.resolver.current(index.noted(Kind.LESSON, Kind.DECISION, latest=_MOST_READ))
    candidates = _grouped([fact for fact in noted if not fact.depth and not known.has(fact.says)])
    candidates.sort(key=lambda proposal: (proposal.times, proposal.last), reverse=True)
    found: list[Proposal] = []
    for proposal in candidates[:_MOST_COMPARED]:
        if len(found) < _MOST and restated(proposal.text, kept) is None:
            found.append(proposal)
    return found


def _kept_texts(source: Source) -> list[str]:
    """What MEMORY.md and the topic files say."""
    texts = []
    for file in source.other_than_notes():
        if file.role is Role.MEMORY or (file.role is Role.TOPIC and not file.day):
            texts += [fact.says for fact in read_entries(source.read_uncached(file.path), source.workspace)]
    return texts


def _grouped(facts: Sequence[Fact]) -> list[Proposal]:
    """One proposal for each thing that was said, in its newest wording. `facts` are oldest first."""
    groups: list[Proposal] = []
    positions: SameMeaning[int] = SameMeaning()
    for fact in facts:
        proposal = Proposal(fact.kind, fact.says, fact.day or date.min, 1)
        position = next(positions.find(fact.says), None)
        if position is None:
            positions.add(fact.says, len(groups))
            groups.append(proposal)
        else:
            groups[position] = proposal._replace(times=groups[position].times + 1)
    return groups
