"""Carrying a checkpoint out: all of it or, if a request is wrong, none."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.core.reply import listing
from bookend_lint.curate import AlreadyThereError, apply_correction, keep, known_section, refuse_if_overfull
from bookend_lint.day import tasks, threads
from bookend_lint.day.draft import Draft, add_summary
from bookend_lint.day.request import Field, Request, read_field, read_pasted
from bookend_lint.facts import (
    CLOSED,
    Budget,
    Kind,
    NewEntry,
    budget,
    log_entries,
    refuse_if_no_notes,
    skeleton,
    user_steps,
    with_fresh_stamp,
)
from bookend_lint.text.dates.stamps import write_stamp
from bookend_lint.text.placeholders import is_placeholder
from bookend_lint.text.wording import count, excerpt
from bookend_lint.workspace import Editor, Workspace
from bookend_lint.writing import GivenText, Related, related_lines, write

_CHANGES_TO_THE_STATE: dict[Field, Callable[[Draft, str], None]] = {
    Field.SUMMARY: add_summary,
    Field.THREAD: threads.add_thread,
    Field.UPDATE: threads.update_thread,
    Field.BLOCK: threads.block_thread,
    Field.CLOSE: threads.close_thread,
    Field.TASK: tasks.add_task,
    Field.DONE: tasks.finish_task,
    Field.DROP: tasks.drop_task,
    Field.POSTPONE: tasks.postpone_task,
    Field.ANSWER: tasks.answer_question,
}
_LOGGED_AS = {Field.DECISION: Kind.DECISION, Field.LESSON: Kind.LESSON, Field.QUESTION: Kind.QUESTION}
# What may have outdated a fact, and as which kind of entry it is compared.
_NEWS = {**_LOGGED_AS, Field.SUMMARY: Kind.CHECKPOINT, Field.REMEMBER: Kind.DECISION}
_ARROW = r"(?<!\s)\s+(?:->|=>|→)\s+"


class Saved(NamedTuple):
    """`logged` counts the entries that the `note` got, and `steps` are the user's own for this routine.

    The `stamp` is empty in a layout that has none.
    """

    state: str
    stamp: str
    changes: Sequence[str]
    note: str
    logged: int
    budget: Budget
    steps: Sequence[str] = ()
    remarks: Sequence[str] = ()
    related: Sequence[Related] = ()

    def account(self) -> Iterator[str]:
        """What was written, and what the writer should know about it."""
        stamped = f"stamped {self.stamp}" if self.stamp else "saved"
        yield f"{self.state}: {'; '.join([stamped, *self.changes])}"
        if self.logged:
            yield f"{self.note}: added {count(self.logged, 'entry', 'entries')}"
        yield from self.remarks
        yield from related_lines(self.related)

    def lines(self) -> Iterator[str]:
        yield from self.account()
        yield from listing(user_steps.STEPS_TITLE, self.steps)


def checkpoint(
    workspace: Workspace,
    requests: Sequence[Request],
    *,
    pasted: str | None = None,
    verbatim: bool = False,
    closing: bool = False,
) -> Saved:
    """Stamp the state and log to today's note. `pasted` holds more requests, as `field: text` lines.

    `closing` makes it the day's last: finished tasks are cleared, and the note is closed.
    """
    refuse_if_no_notes(workspace)
    given = GivenText(workspace, verbatim=verbatim)
    requests = _validated(given, requests, pasted)
    news = [NewEntry(_NEWS[field], text) for field, text in requests if field in _NEWS]
    saved, (remarks, related) = write(
        workspace, lambda editor: _carry_out(editor, given, requests, closing), given, news
    )
    if not requests and not saved.logged:
        remarks.append("Only the stamp moved. If anything has happened, give a SUMMARY.")
    if saved.budget.is_over:
        remarks.append(f"The state has {saved.budget}. Close threads or finish tasks, and wrap.")
    steps = user_steps.own_steps(workspace, user_steps.EVENING if closing else user_steps.CHECKPOINT)
    return saved._replace(steps=steps, remarks=remarks, related=related)


def _validated(given: GivenText, requests: Sequence[Request], pasted: str | None) -> list[Request]:
    """The requests, each on one line. One that says nothing, such as "block: none", is left out."""
    requests = [Request(read_field(field), given.line(text)) for field, text in requests]
    if pasted is not None:
        block = read_pasted(pasted)
        given.remarks += block.remarks
        requests += [
            Request(field, given.line(text) if text.strip() else "") for field, text in block.requests
        ]
    meaningful = []
    for request in requests:
        if is_placeholder(request.text):
            given.remark(f'"{request.field}: {request.text}" says nothing, so it was not recorded.')
        else:
            meaningful.append(request)
    return meaningful


def _carry_out(editor: Editor, given: GivenText, requests: Sequence[Request], closing: bool) -> Saved:
    workspace = editor.workspace
    config = workspace.config
    before = editor.open(config.paths.state)
    summaries = [text for field, text in requests if field is Field.SUMMARY]
    draft = Draft(workspace, skeleton(before, "Current State", config.sections.of_state), given, summaries)
    tasks.renew_ticked(draft)
    for field, text in requests:
        if field in _LOGGED_AS:
            draft.log(_LOGGED_AS[field], text)
        elif field in _CHANGES_TO_THE_STATE:
            _CHANGES_TO_THE_STATE[field](draft, text)
    if closing:
        tasks.clear_finished(draft)
    if closing and not summaries:
        summaries = [CLOSED]
    editor.replace(before, with_fresh_stamp(draft.state, workspace))
    _change_long_term_memory(editor, given, requests)
    for text in summaries:
        draft.log(Kind.WRAP if closing else Kind.CHECKPOINT, text)
    logged = log_entries(editor, draft.for_the_note)
    if len(logged) < len(draft.for_the_note):
        given.remark("What the note had just been given was not logged twice.")
    state = editor.read(before.path)
    return Saved(
        before.path,
        write_stamp(workspace.clock) if config.preset.stamped else "",
        draft.changes,
        workspace.layout.note_path(workspace.clock.today),
        len(logged),
        budget(state, config.limits),
    )


def _change_long_term_memory(editor: Editor, given: GivenText, requests: Sequence[Request]) -> None:
    for field, text in requests:
        if field is Field.REMEMBER:
            _remember(editor, given, text)
        elif field is Field.CORRECT:
            sides = re.split(_ARROW, text, maxsplit=1)
            if len(sides) < 2:
                raise BookendError(f'"{excerpt(text)}" is not a correction. Write "correct: OLD -> NEW".')
            for line in apply_correction(editor, *sides).lines():
                given.remark(line)


def _remember(editor: Editor, given: GivenText, text: str) -> None:
    """The text may start with the name of a section, as in "preferences: wants it short"."""
    section, colon, rest = text.partition(": ")
    has_section = bool(colon and known_section(editor, section))
    try:
        path = keep(
            editor, given, given.lasting_item(rest if has_section else text), section if has_section else None
        )
    except AlreadyThereError as error:
        given.remark(str(error))
        return
    refuse_if_overfull(editor)
    given.remark(f'{path}: added "{excerpt(text)}"')
