"""An assistant with no other context could carry on from the state.

A priority is HIGH, MEDIUM or LOW, a blocked thread says on what, a task is a checkbox, and once
there are notes the state holds more than placeholders.

Bad:

    --- state/current.md (line 7)
    - **Seed catalogue** [HIHG]: blocked

Good:

    --- state/current.md (line 7)
    - **Seed catalogue** [HIGH]: blocked on the printer's quote
"""

from collections.abc import Iterator

from bookend_lint.rules.rule import Problem, rule
from bookend_lint.text.wording import excerpt, series
from bookend_lint.text.words import word_set, words
from bookend_lint.workspace.blocks import CODE
from bookend_lint.workspace.config import OFF, WARNING
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.entries import is_placeholder
from bookend_lint.workspace.state import PRIORITIES, Thread, tasks, threads
from bookend_lint.workspace.subject import Subject

_NO_CAUSE = word_set("blocked still currently now is it status on by in progress tbd")


@rule(WARNING, elsewhere=OFF, follows=["encoding", "state-sections"])
def check(subject: Subject) -> Iterator[Problem]:
    state, names = subject.source.document(subject.config.paths.state), subject.config.sections
    if state is None:
        return
    for thread in threads(state, names):
        yield from _thread_problems(state, thread)
    for task in tasks(state, names):
        if task.done is None:
            message = f'the task "{excerpt(task.text)}" has no checkbox'
            yield Problem(
                task.block.start, message, "Start it with `- [ ]`, or move it to Notes.", state.path
            )
    sections = map(state.section, names.of_state)
    blocks = (block for section in sections if section for block in section.blocks)
    if all(block.kind != CODE and is_placeholder(block.text) for block in blocks) and any(
        subject.source.notes()
    ):
        hint = 'Write down where things stand, for example with `bookend checkpoint "SUMMARY"`.'
        yield Problem(0, "holds only placeholders, although there are notes", hint, state.path, key="")


def _thread_problems(state: Document, thread: Thread) -> Iterator[Problem]:
    row, name = thread.block.start, excerpt(thread.name)
    if thread.priority is None:
        hint = f"Use {series((f'[{priority}]' for priority in PRIORITIES), 'or')}."
        yield Problem(row, f'"{name}" has the unknown priority [{thread.tag}]', hint, state.path)
    said = set(words(thread.status))
    if "blocked" in said and said <= _NO_CAUSE and state.end_of(thread.block) == thread.block.end:
        hint = "Write `blocked on` and what or whom it waits for."
        yield Problem(row, f'"{name}" is blocked, but not on anything', hint, state.path)
