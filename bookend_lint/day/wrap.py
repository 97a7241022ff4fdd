"""The evening wrap: the day's last checkpoint, and a review of what is open or stale."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import islice
from typing import NamedTuple

from bookend_lint.core.reply import Data, listing
from bookend_lint.day.checkpoint import Saved, checkpoint
from bookend_lint.day.committing import commit_memory
from bookend_lint.day.request import Request
from bookend_lint.facts import Fact, Kind, line_dates, read_state, thread_in, unchanged_since, user_steps
from bookend_lint.history import Subject, working_tree
from bookend_lint.search import Index, consult
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace import Workspace

_STALE_DAYS = 14
_MOST_QUESTIONS = 20
_MOST_PROPOSALS, _MOST_READ = 8, 200


class Proposal(NamedTuple):
    """A lesson or decision of the notes, with the `last` day on which it came up and how many `times`."""

    id: str
    kind: Kind
    text: str
    last: date | None
    times: int


class Wrapped(NamedTuple):
    saved: Saved
    threads: Sequence[str]
    stale_threads: Sequence[str]
    questions: Sequence[str]
    proposals: Sequence[Proposal]
    commit: str | None
    commit_remark: str | None

    def lines(self) -> Iterator[str]:
        yield from self.saved.account()
        yield from listing("Open threads:", self.threads)
        asking = "Are these still alive? Ask, then give each to --update or --close:"
        yield from listing(asking, self.stale_threads)
        yield from listing("Open questions:", self.questions)
        yield from listing(user_steps.STEPS_TITLE, self.saved.steps)
        if self.commit_remark:
            yield self.commit_remark

    def data(self) -> Data:
        review = self._asdict()
        del review["saved"]
        return {**self.saved._asdict(), **review}


def wrap(
    workspace: Workspace, requests: Sequence[Request], *, pasted: str | None = None, verbatim: bool = False
) -> Wrapped:
    """Close the day. The checkpoint stands even if an older file cannot be read for the review."""
    saved = checkpoint(workspace, requests, pasted=pasted, verbatim=verbatim, closing=True)
    commit, remark = commit_memory(workspace) if workspace.config.commit else (None, None)
    with working_tree(workspace) as subject:
        source = subject.source
        questions, unkept = consult(source, lambda index: (_open_questions(index), _only_in_notes(index)))
        open_threads = read_state(source.read_uncached(saved.state), workspace).threads
        shown = [excerpt(thread.block.text, 300) for thread in open_threads]
        stale = list(_stale_threads(subject, open_threads))
    return Wrapped(saved, shown, stale, questions, unkept, commit, remark)


def _open_questions(index: Index) -> list[str]:
    index.require_every_file()
    questions = index.resolver.current(index.noted(Kind.QUESTION))
    lines = [f"({fact.day}) {excerpt(fact.says, 300)}" for fact in questions[-_MOST_QUESTIONS:]]
    older = len(questions) - len(lines)
    if older:
        lines.insert(
            0, f"{older:,} older, from {questions[0].day} on: `bookend log --kind question --current`"
        )
    return lines


def _only_in_notes(index: Index) -> list[Proposal]:
    """The first few that no curated file has: those that recur most, and then the newest."""
    noted = index.resolver.current(index.noted(Kind.LESSON, Kind.DECISION, latest=_MOST_READ))
    times = Counter(fact.key for fact in noted)
    newest = {fact.key: fact for fact in noted}
    ranked = sorted(newest.values(), key=lambda fact: (times[fact.key], fact.day), reverse=True)
    unkept = (fact for fact in ranked if not any(copy.is_curated for copy in index.with_words(fact.says)))
    first = islice(unkept, _MOST_PROPOSALS)
    return [Proposal(fact.id, fact.kind, fact.says, fact.day, times[fact.key]) for fact in first]


def _stale_threads(subject: Subject, threads: Sequence[Fact]) -> Iterator[str]:
    dates, today = line_dates(subject, subject.config.paths.state), subject.clock.today
    for fact in threads:
        since = unchanged_since(fact, dates, today)
        if (today - since).days >= _STALE_DAYS:
            yield f"{excerpt(thread_in(fact).name, 100)} (unchanged since {since})"
