"""The lessons and decisions that are only in the notes. They stay on offer until kept or forgotten."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from itertools import islice
from typing import NamedTuple

from bookend_lint.facts import Fact, Kind, read_entries
from bookend_lint.history import Source
from bookend_lint.markdown import Role
from bookend_lint.search import Index
from bookend_lint.text.likeness import same_words
from bookend_lint.text.nearness import closest
from bookend_lint.text.wording import excerpt

_MOST = 8
_MOST_READ = 2_000
_MOST_COMPARED = 200  # looking for other words is slow, and a wrap must not be


class Proposal(NamedTuple):
    """A lesson or decision that MEMORY.md lacks, with the `last` day it came up and how many `times`."""

    id: str
    kind: Kind
    text: str
    last: date
    times: int

    def __str__(self) -> str:
        recurs = f", {self.times} times" if self.times > 1 else ""
        return f"[{self.id}] {self.kind} ({self.last}{recurs}): {excerpt(self.text, 300)}"


def proposals(source: Source, index: Index) -> list[Proposal]:
    """The first few: those that recur most, and then the newest. None has a near twin in MEMORY.md."""
    kept = _kept_texts(source)
    noted = index.resolver.current(index.noted(Kind.LESSON, Kind.DECISION, latest=_MOST_READ))
    known = set(map(same_words, kept))
    candidates = _grouped([fact for fact in noted if not fact.depth and fact.key.words not in known])
    candidates.sort(key=lambda proposal: (proposal.times, proposal.last), reverse=True)
    unkept = (one for one in candidates[:_MOST_COMPARED] if not closest(one.text, kept, str))
    return list(islice(unkept, _MOST))


def _kept_texts(source: Source) -> list[str]:
    """What MEMORY.md and the topic files say."""
    texts = []
    for file in source.other_than_notes():
        if file.role is Role.MEMORY or (file.role is Role.TOPIC and not file.day):
            texts += [fact.says for fact in read_entries(source.read_uncached(file.path), source.workspace)]
    return texts


def _grouped(facts: Sequence[Fact]) -> list[Proposal]:
    """One proposal for each fact, as its newest copy has it. `facts` are oldest first."""
    times = Counter(fact.key for fact in facts)
    newest = {fact.key: fact for fact in facts}
    return [
        Proposal(fact.id, fact.kind, fact.says, fact.day or date.min, times[key])
        for key, fact in newest.items()
    ]
