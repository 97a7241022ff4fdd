"""What a checkpoint can do to a thread."""

import re

from bookend_lint import facts
from bookend_lint.core.errors import BookendError
from bookend_lint.day.draft import Draft
from bookend_lint.facts import Fact, Kind, Thread
from bookend_lint.schedule import dated
from bookend_lint.text.likeness import same_words
from bookend_lint.text.nearness import closest
from bookend_lint.text.wording import excerpt, series
from bookend_lint.writing import choose


def add_thread(draft: Draft, text: str) -> None:
    """Add a thread, or restate the one of exactly that name."""
    given = _read(draft, text)
    existing = draft.read().threads
    if any(same_words(_name_of(fact)) == same_words(given.name) for fact in existing):
        _restate(draft, _find(draft, given.name), given)
        return
    line = facts.as_new_thread(given.text)
    if given.status:
        line = draft.dated(given.status, is_task=False).join(line.rsplit(given.status, 1))
    draft.state = facts.add_item(draft.state, draft.sections.threads, draft.given.item(line))
    draft.changes.append(f"added the thread {given.name}")
    twin = closest(given.name, existing, _name_of)
    if twin:
        draft.given.remark(f'"{_name_of(twin)}" is a thread too. If they are one, --close {twin.id}.')


def update_thread(draft: Draft, text: str) -> None:
    given = _read(draft, text)
    if not (given.status or given.tag or given.is_private):
        raise BookendError(f"say what changed, as in '{excerpt(given.name)}: the new status'.")
    _restate(draft, _find(draft, given.name), given)


def block_thread(draft: Draft, text: str) -> None:
    given = _read(draft, text)
    says_blocked = re.match(r"(?i)blocked(?: on| by)?\b:? ?", given.status)
    if not given.status or (says_blocked and says_blocked.end() == len(given.status)):
        raise BookendError(f"say what it waits for, as in '{excerpt(given.name)}: the cause'.")
    fact = _find(draft, given.name)
    cause = given.status if says_blocked else f"blocked on {given.status}"
    status = _kept_status(draft, fact)
    if same_words(cause) not in map(same_words, status.split("; ")):
        status = f"{cause}; {status}" if status else cause
    _restate(draft, fact, given._replace(status=status), is_new=False)


def close_thread(draft: Draft, text: str) -> None:
    given = _read(draft, text)
    fact = _find(draft, given.name)
    lead = f"Closed thread ({given.status})" if given.status else "Closed thread"
    draft.move_to_note([fact], Kind.EVENT, lead)
    draft.changes.append(f"closed the thread {_name_of(fact)}")


def _kept_status(draft: Draft, fact: Fact) -> str:
    """A thread's status with its due date stored, since a change to its line hides when it was written."""
    status = facts.thread_in(fact).status
    return dated(status, draft.written(fact), is_task=False, relative=False)


def _restate(draft: Draft, fact: Fact, given: Thread, *, is_new: bool = True) -> None:
    """The status that is `given` takes the place of the thread's own. One that `is_new` is dated."""
    thread = facts.thread_in(fact)
    status = draft.dated(given.status, is_task=False) if is_new else given.status
    if not status and _kept_status(draft, fact) != thread.status:
        status = _kept_status(draft, fact)
    text = facts.restated(thread, given._replace(status=status))
    if text == thread.text:
        draft.given.repeats.append(fact)
        return
    if thread.status not in text:
        draft.log(Kind.FORMERLY, draft.own_text(fact))
    draft.state = facts.change_items(draft.state, {fact.block: text})
    draft.changes.append(f"updated the thread {thread.name}")


def _read(draft: Draft, text: str) -> Thread:
    """Read a request as a thread. One that starts with a thread's whole name means that thread."""
    for name in sorted(map(_name_of, draft.read().threads), key=len, reverse=True):
        rest = text[len(name) :]
        has_a_divider = facts.read_thread(name).name != name
        if has_a_divider and text.lower().startswith(name.lower()) and not rest[:1].isalnum():
            text = f"**{name}**{rest}"
            break
    thread = facts.read_thread(text)
    if not thread.name.strip("*:- "):
        raise BookendError(f'"{excerpt(text)}" names no thread. Write "NAME: status".')
    if thread.priority is None:
        raise BookendError(f"[{thread.tag}] is not a priority. Use {series(facts.PRIORITIES, 'or')}.")
    return thread


def _find(draft: Draft, name: str) -> Fact:
    return choose(name, draft.read().threads, f"threads in {draft.state.path}", _name_of)


def _name_of(fact: Fact) -> str:
    return facts.thread_in(fact).name
