"""An assistant with no other context could carry on from the state.

A thread's priority is HIGH, MEDIUM or LOW, and it may be `[PRIVATE]` too. A blocked one says on what. Each
task has a checkbox. Once there are notes, the state holds more than placeholders such as "(none yet)".

Bad:

    --- state/current.md (line 7)
    - **Seed catalogue** [HIHG]: blocked

Good:

    --- state/current.md (line 7)
    - **Seed catalogue** [HIGH]: blocked on the printer's quote
"""

from collections.abc import Iterator

from bookend_lint.facts import PRIORITIES, Fact, read_state, rows_of, thread_in
from bookend_lint.history import Subject
from bookend_lint.lint.rules.rule import Problem, subject_rule
from bookend_lint.markdown import BlockKind, Document
from bookend_lint.text.placeholders import is_placeholder
from bookend_lint.text.wording import excerpt, series
from bookend_lint.text.words import word_set, words
from bookend_lint.workspace import Sections, Severity

_NO_CAUSE = word_set("blocked still currently now is it status on by in progress tbd")


@subject_rule(Severity.WARNING, elsewhere=Severity.OFF, follows=["encoding", "state-sections"])
def check(subject: Subject) -> Iterator[Problem]:
    state = subject.source.document(subject.config.paths.state)
    if state is None:
        return
    entries = read_state(state, subject.workspace)
    for thread in entries.threads:
        yield from _thread_problems(state, thread)
    for task in entries.tasks:
        if task.box is None:
            message = f'the task "{excerpt(task.after_box)}" has no checkbox'
            hint = "Start it with `- [ ]`, or move it to Notes."
            yield Problem(task.row, message, hint, state.path)
    if _has_only_placeholders(state, subject.config.sections) and any(subject.source.notes()):
        hint = "Write down where things stand, for example with `bookend checkpoint 'SUMMARY'`."
        yield Problem(0, "holds only placeholders, although there are notes", hint, state.path, key="")


def _has_only_placeholders(state: Document, sections: Sections) -> bool:
    present = filter(None, map(state.section, sections.of_state))
    blocks = [block for section in present for block in section.blocks]
    return all(block.kind != BlockKind.CODE and is_placeholder(block.text) for block in blocks)


def _thread_problems(state: Document, fact: Fact) -> Iterator[Problem]:
    thread = thread_in(fact)
    row, name = fact.row, excerpt(thread.name)
    if thread.priority is None:
        tags = [f"[{priority}]" for priority in PRIORITIES]
        message = f'"{name}" has the unknown priority [{thread.tag}]'
        yield Problem(row, message, f"Use {series(tags, 'or')}.", state.path)

    status_words = set(words(thread.status))
    has_nested_items = rows_of(state, fact).stop > fact.end
    if "blocked" in status_words and status_words <= _NO_CAUSE and not has_nested_items:
        hint = "Write `blocked on` and what or whom it waits for."
        yield Problem(row, f'"{name}" is blocked, but does not say on what', hint, state.path)
