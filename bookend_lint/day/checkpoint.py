"""Carrying a checkpoint out: all of it or, if a request is wrong, none."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from bookend_lint import facts
from bookend_lint.core.errors import BookendError
from bookend_lint.core.reply import listing
from bookend_lint.curate import AlreadyThereError, apply_correction, keep, known_section, refuse_if_overfull
from bookend_lint.day import tasks, threads
from bookend_lint.day.draft import Draft, add_summary
from bookend_lint.day.request import Request, read_requests
from bookend_lint.facts import Budget, Kind, NewEntry, user_steps
from bookend_lint.text.dates.stamps import write_stamp
from bookend_lint.text.wording import count, excerpt
from bookend_lint.workspace import Editor, Workspace
from bookend_lint.writing import GivenText, Related, related_lines, write

_CHANGES_TO_THE_STATE: dict[str, Callable[[Draft, str], None]] = {
    "summary": add_summary,
    "thread": threads.add_thread,
    "update": threads.update_thread,
    "block": threads.block_thread,
    "close": threads.close_thread,
    "task": tasks.add_task,
    "done": tasks.finish_task,
    "drop": tasks.drop_task,
    "postpone": tasks.postpone_task,
    "answer": tasks.answer_question,
}
_LOGGED_AS = {"decision": Kind.DECISION, "lesson": Kind.LESSON, "question": Kind.QUESTION}
# What may have outdated a fact, and as which kind of entry it is compared.
_NEWS = {**_LOGGED_AS, "summary": Kind.CHECKPOINT, "remember": Kind.DECISION}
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
    facts.refuse_if_no_notes(workspace)
    given = GivenText(workspace, verbatim=verbatim)
    requests = read_requests(given, requests, pasted)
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


def _carry_out(editor: Editor, given: GivenText, requests: Sequence[Request], closing: bool) -> Saved:
    workspace = editor.workspace
    config = workspace.config
    before = editor.open(config.paths.state)
    summaries = [text for field, text in requests if field == "summary"]
    state = facts.skeleton(before, "Current State", config.sections.of_state)
    draft = Draft(workspace, state, given, summaries)
    tasks.renew_ticked(draft)
    for field, text in requests:
        if field in _LOGGED_AS:
            draft.log(_LOGGED_AS[field], text)
        elif field in _CHANGES_TO_THE_STATE:
            _CHANGES_TO_THE_STATE[field](draft, text)
    if closing:
        tasks.clear_finished(draft)
        summaries = summaries or [facts.CLOSED]
    editor.replace(before, facts.with_fresh_stamp(draft.state, workspace))
    for field, text in requests:
        if field == "remember":
            _remember(editor, given, text)
        elif field == "correct":
            _correct(editor, given, text)
    for text in summaries:
        draft.log(Kind.WRAP if closing else Kind.CHECKPOINT, text)
    logged = facts.log_entries(editor, draft.for_the_note)
    if len(logged) < len(draft.for_the_note):
        given.remark("What the note had just been given was not logged twice.")
    stamp = write_stamp(workspace.clock) if config.preset.stamped else ""
    note = workspace.layout.note_path(workspace.clock.today)
    size = facts.budget(editor.read(before.path), config.limits)
    return Saved(before.path, stamp, draft.changes, note, len(logged), size)


def _correct(editor: Editor, given: GivenText, text: str) -> None:
    sides = re.split(_ARROW, text, maxsplit=1)
    if len(sides) < 2:
        raise BookendError(f'"{excerpt(text)}" is not a correction. Write "correct: OLD -> NEW".')
    for line in apply_correction(editor, *sides).lines():
        given.remark(line)


def _remember(editor: Editor, given: GivenText, text: str) -> None:
    """The text may start with the name of a section, as in "preferences: wants it short"."""
    section, colon, entry = text.partition(": ")
    if not (colon and known_section(editor, section)):
        section, entry = "", text
    try:
        path = keep(editor, given, given.lasting_item(entry), section)
    except AlreadyThereError as error:
        given.remark(str(error))
        return
    refuse_if_overfull(editor)
    given.remark(f'{path}: added "{excerpt(text)}"')
