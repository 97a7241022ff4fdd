"""What the briefing knows, for a person to look at: all open work, and which facts arrive."""

from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from bookend_lint.briefing.brief import Reader, all_pages
from bookend_lint.briefing.notes import BriefedNotes
from bookend_lint.briefing.open_work import agenda
from bookend_lint.briefing.said import Said
from bookend_lint.briefing.state import BriefedState
from bookend_lint.facts import Fact
from bookend_lint.history import Subject
from bookend_lint.search import Index
from bookend_lint.workspace import Workspace


class Dated(NamedTuple):
    """A task or a thread, and its day. One that is only a `mention` may be no deadline."""

    day: date
    fact: Fact
    mention: bool


class OpenWork(NamedTuple):
    """`tasks` have no day. The notes have so many more to-dos and questions that are `unread`."""

    timeline: list[Dated]
    threads: list[Fact]
    tasks: list[Fact]
    possibly_done: list[Fact]
    questions: list[Fact]
    unread: int
    recent: list[Fact]  # the state's Recent Context


def open_work(subject: Subject, index: Index) -> OpenWork:
    """As the briefing has it, but with every date however far ahead, and each fact as it is written."""
    state = BriefedState(subject, index)
    notes = BriefedNotes(subject.source, index, Said(state.current))
    to_dos, unread_to_dos = notes.to_dos()
    questions, unread_questions = notes.questions()
    tasks = [*state.open_tasks(), *to_dos]
    work = agenda(tasks, state.deadlines(), subject.clock.today, until=date.max)
    written = {fact.place: fact for fact in [*state.threads, *(task.fact for task in tasks)]}
    timeline = [Dated(one.day, written[one.task.fact.place], one.mention) for one in work.due]
    return OpenWork(
        sorted(timeline, key=lambda dated: dated.day),
        state.threads,
        [written[task.fact.place] for task in work.tasks],
        [written[task.fact.place] for task in work.possibly_done],
        [fact for fact, _ in questions],
        unread_to_dos.number + unread_questions.number,
        [fact for entry in state.recent for fact in entry.with_nested],
    )


def next_briefing(workspace: Workspace) -> Callable[[Fact], bool]:
    """Makes the briefing without giving it. Returns a test of whether it has a fact, or a copy of it."""
    reader = Reader(is_owner=False, unsaved=workspace.turns().to_brief())
    briefed = [fact for page in all_pages(workspace, reader) for fact in page.facts]
    places, said = {fact.place for fact in briefed}, Said(briefed)
    return lambda fact: fact.place in places or said.has(fact)
