"""What the briefing takes from the state."""

from contextlib import suppress
from datetime import date, timedelta

from bookend_lint.briefing.long_term import curated_items, statements
from bookend_lint.briefing.open_work import Deadline, OpenTask, first_mention
from bookend_lint.briefing.parts import Part, Rank, as_items
from bookend_lint.core.errors import BookendError
from bookend_lint.facts import (
    Fact,
    State,
    by_priority,
    find_stamp,
    line_dates,
    nest,
    oldest_first,
    thread_in,
    unchanged_since,
    when,
    without_conflict_markers,
)
from bookend_lint.history import Subject
from bookend_lint.schedule import read_due
from bookend_lint.search import Index
from bookend_lint.text.wording import duration

AGED_DAYS = 7
_CAUTION = " Check it before you call anything in it news."


class BriefedState:
    """The state's entries that still hold, sorted into threads, tasks, recent context and the rest."""

    def __init__(self, subject: Subject, index: Index) -> None:
        state = without_conflict_markers(subject.source.read_uncached(subject.config.paths.state))
        self.written = statements(state, subject.workspace)
        self.current = index.resolver.current(self.written)
        self._state = state
        self._config = subject.config
        self._clock = subject.clock
        self._stamp = None
        if self._config.preset.stamped:
            self._stamp = find_stamp(state, subject.workspace)
        self._subject = subject
        self._stamp_day = min(
            self._stamp.day if self._stamp and self._stamp.day else date.max, self._clock.today
        )
        self._line_dates = line_dates(subject, state.path) if self.current else {}
        self._entries = State.of(state, nest(self.current), self._config.sections)
        self.threads = by_priority(self._entries.threads)
        self.recent = self._entries.recent

    def age(self) -> str:
        """A sentence on how old the state is. Empty in a layout that need not have one."""
        moment = self._stamp.moment(self._clock) if self._stamp else None
        if not self._state.text:
            return "" if self._config.preset.adopted else "There is no state yet."
        if not self._config.preset.stamped:
            return self._age_from_git()
        if not self._stamp or not moment:
            return f"{self._state.path} has no readable stamp, so its age is unknown."
        age = self._clock.now - moment
        if age.total_seconds() < 0:
            return f"The state is stamped {self._stamp.text}."
        caution = _CAUTION if age > self._config.max_age else ""
        newest = max(map(self._since, self.current), default=self._stamp_day)
        if (self._stamp_day - newest).days >= AGED_DAYS:
            caution = f" But its newest entry is from {newest}.{_CAUTION}"
        return f"The state was last updated {duration(age)} ago, {self._stamp.text}.{caution}"

    def _age_from_git(self) -> str:
        path, subject = self._state.path, self._subject
        with suppress(BookendError):
            commit = subject.last_commit_changing([path])
            if commit:
                if path in subject.changes:
                    return f"{path} has changed since its last commit."
                age = self._clock.now - commit.committed
                caution = _CAUTION if age > self._config.max_age else ""
                day = self._clock.at(commit.committed).today
                return f"{path} was last committed {duration(max(age, timedelta()))} ago, on {day}.{caution}"
        return f"{path} has no history in git, so its age is unknown."

    def threads_part(self) -> Part:
        items = []
        for position, fact in enumerate(self.threads):
            items += as_items(fact, position, lead=self._age_of(fact))
        return Part("Threads", items, self._state.path, 1_500)

    def deadlines(self) -> list[Deadline]:
        found = []
        for fact in self.threads:
            thread = thread_in(fact)
            since = self._since(fact)
            named = OpenTask(Fact(fact.path, fact.role, fact.row, f"the thread {thread.name}"), since, "")
            due = read_due(thread.status, since, is_task=False, relative=False)
            mention = first_mention(thread.status, fact.nested, since, self._clock.today)
            if due:
                found.append(Deadline(due.day, named))
            if mention and not (due and due.day == mention):
                found.append(Deadline(mention, named, mention=True))
        return found

    def open_tasks(self) -> list[OpenTask]:
        listed = self._entries.open_tasks + [fact for fact in self._entries.rest if fact.done is False]
        return [OpenTask(fact, self._since(fact), self._age_of(fact)) for fact in listed]

    def recent_part(self) -> Part:
        items = []
        for position, fact in enumerate(reversed(oldest_first(self._entries.recent, self._clock.today))):
            since = self._since(fact)
            is_dated = since == self._clock.today or when(fact, self._clock.today)
            items += as_items(fact, position, lead="" if is_dated else f"({since}) ", rank=Rank.CURATED)
        return Part("Recent context, newest first", items, self._state.path, 500)

    def rest_part(self) -> Part:
        """What is outside the three sections, which in a free-form state is everything."""
        listed = [fact for fact in self._entries.rest if fact.done is not False]
        items = curated_items(listed, self._config.sections, lead_of=self._age_in_state)
        return Part("Also in the state", items, self._state.path, 1_200)

    def _since(self, fact: Fact) -> date:
        return unchanged_since(fact, self._line_dates, self._stamp_day)

    def _age_of(self, fact: Fact) -> str:
        days = (self._clock.today - self._since(fact)).days
        return f"({days}d old) " if days >= AGED_DAYS else ""

    def _age_in_state(self, fact: Fact) -> str:
        """The state's own age is given at the top, so only a line that is much older than that says so."""
        return self._age_of(fact) if (self._stamp_day - self._since(fact)).days >= AGED_DAYS else ""
