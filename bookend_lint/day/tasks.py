"""What a checkpoint can do to a task of the state, or to a to-do or question that a note left open."""

import re
from collections.abc import Sequence

from bookend_lint import facts
from bookend_lint.core.errors import BookendError
from bookend_lint.day.draft import Draft
from bookend_lint.facts import Fact, Kind, Verb
from bookend_lint.markdown import Role
from bookend_lint.schedule import has_rule, next_occurrence, why_undated, with_due_date
from bookend_lint.text.dates.periods import read_day
from bookend_lint.text.likeness import same_words
from bookend_lint.text.nearness import closest
from bookend_lint.text.wording import excerpt
from bookend_lint.writing import choose, matching


def add_task(draft: Draft, text: str) -> None:
    is_ticked, without_box = facts.checkbox(text.removeprefix("- ") if text.startswith("- [") else text)
    text = text if is_ticked or not without_box else without_box
    dated = draft.dated(text, is_task=True)
    existing = [task for task in draft.read().open_tasks if not task.subject]
    for task in existing:
        if same_words(task.after_box) == same_words(dated):
            draft.given.remark(f'"{excerpt(text)}" is an open task already.')
            draft.given.repeats.append(task)
            return
    draft.state = facts.add_item(draft.state, draft.sections.tasks, f"[ ] {dated}")
    draft.changes.append(f"added the task {excerpt(dated, 200)}")
    twin = closest(text, existing, _text_of)
    if twin:
        draft.given.remark(
            f'"{excerpt(twin.after_box, 200)}" is a task too. If they are one, --drop {twin.id}.'
        )


def finish_task(draft: Draft, words: str) -> None:
    """Tick a task. One that recurs gets its next date instead."""
    task = _find(draft, words)
    draft.changes.append(f"finished the task {excerpt(task.after_box)}")
    draft.log(Kind.EVENT, _closing(draft, "Finished", task))
    following = _next(draft, task)
    if has_rule(task.after_box) and not following:
        draft.given.remark(why_undated(task.after_box, draft.today, is_task=True))
    if task.role is Role.NOTE:
        if following:
            add_task(draft, following)
    elif following:
        _renew(draft, [task])
    else:
        draft.state = facts.with_box(draft.state, task, ticked=True)


def drop_task(draft: Draft, words: str) -> None:
    task = _find(draft, words)
    draft.changes.append(f"dropped the task {excerpt(task.after_box)}")
    draft.log(Kind.EVENT, _closing(draft, "Dropped", task))
    if task.role is not Role.NOTE:
        draft.move_to_note([task], Kind.EVENT, "Dropped", unless_noted=True)


def postpone_task(draft: Draft, text: str) -> None:
    """Give a task a new date. A note's to-do becomes a task of the state."""
    words, _, date_text = text.replace("：", ": ").rpartition(": ")
    day = read_day(date_text, draft.today, future=True)
    if not words or day is None or day < draft.today:
        raise BookendError(f'"{excerpt(text)}" names no one day to come. Write WORDS: YYYY-MM-DD.')
    task = _find(draft, words)
    moved = with_due_date(task.after_box, day)
    if task.role is Role.NOTE:
        draft.log(Kind.EVENT, facts.with_link(f"Postponed: {moved}", Verb.CLOSES, task.quote))
        draft.state = facts.add_item(draft.state, draft.sections.tasks, f"[ ] {moved}")
    elif moved != task.after_box:
        draft.log(Kind.FORMERLY, draft.own_text(task))
        draft.state = facts.change_items(draft.state, {task.block: f"[ ] {moved}"})
    draft.changes.append(f"postponed the task {excerpt(task.after_box)} to {day}")


def answer_question(draft: Draft, text: str) -> None:
    """Close a question. Both sides may hold a colon, so the longest words that match one are taken."""
    splits = [(text[: colon.start()], text[colon.end() :]) for colon in re.finditer(r":\s+|：", text)]
    splits = [(words, answer) for words, answer in splits if answer]
    if not splits:
        raise BookendError(f'"{excerpt(text)}" holds no answer. Write "WORDS OF THE QUESTION: the answer".')
    words, answer = splits[0]
    questions = draft.open_in_notes(Kind.QUESTION)
    for longer in splits[1:]:
        if matching(longer[0], questions):
            words, answer = longer
    question = choose(words, questions, "open questions")
    draft.log(Kind.EVENT, facts.with_link(answer, Verb.ANSWERS, question.quote))


def renew_ticked(draft: Draft) -> None:
    """Bring back the recurring tasks that were ticked by hand."""
    ticked = [task for task in reversed(draft.read().tasks) if task.box and _next(draft, task)]
    for task in ticked:
        draft.log(Kind.EVENT, f"Finished: {draft.own_text(task)}")
    _renew(draft, ticked)


def clear_finished(draft: Draft) -> None:
    """Move the ticked tasks to the note. One with open subtasks is not finished."""
    finished = []
    for task in draft.read().tasks:
        if task.box and "[ ]" not in facts.whole_text(draft.state, task.block):
            finished.append(task)
            draft.changes.append(f"cleared the task {excerpt(task.after_box)}")
    draft.move_to_note(finished, Kind.EVENT, "Finished", unless_noted=True)


def _text_of(task: Fact) -> str:
    return task.after_box


def _find(draft: Draft, name: str) -> Fact:
    """The state's task or the notes' to-do that an id or some words mean."""
    tasks = draft.read().open_tasks
    to_dos = draft.to_dos_at_hand if matching(name, tasks, _text_of) else draft.open_in_notes(Kind.TODO)
    return choose(name, [*tasks, *to_dos], "open tasks", _text_of)


def _closing(draft: Draft, outcome: str, task: Fact) -> str:
    """The note's entry for a task that is over. It closes the same to-do in the notes, if there is one."""
    if task.role is Role.NOTE:
        return facts.with_link(f"{outcome} a to-do of {task.day}", Verb.CLOSES, task.quote)
    text = draft.own_text(task)
    for to_do in draft.to_dos_at_hand:
        if to_do.key == task.key:
            return facts.with_link(f"{outcome}: {text}", Verb.CLOSES, to_do.quote)
    return f"{outcome}: {text}"


def _next(draft: Draft, task: Fact) -> str | None:
    """The text with which a recurring task comes back."""
    if not has_rule(task.after_box):
        return None
    return next_occurrence(task.after_box, draft.written(task), draft.today)


def _renew(draft: Draft, tasks: Sequence[Fact]) -> None:
    texts = {}
    for task in tasks:
        following = _next(draft, task)
        if following:
            texts[task.block] = f"[ ] {following}"
            draft.changes.append(f"it comes back as {excerpt(following, 200)}")
    draft.state = facts.change_items(draft.state, texts)
