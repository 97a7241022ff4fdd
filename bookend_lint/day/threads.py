"""What a checkpoint can do to a thread."""

import re

from bookend_lint.core.errors import BookendError
from bookend_lint.day.draft import Draft
from bookend_lint.facts.entries import Kind
from bookend_lint.facts.lists import add_item, change_item
from bookend_lint.facts.threads import PRIORITIES, Thread, as_new_thread, read_thread, restated, threads
from bookend_lint.markdown.blocks import Block, BlockKind
from bookend_lint.schedule.phrases import with_dates
from bookend_lint.text.likeness import same_words
from bookend_lint.text.nearness import closest
from bookend_lint.text.wording import excerpt, series
from bookend_lint.writing.locating import choose


def add_thread(draft: Draft, text: str) -> None:
    """Add a thread, or restate the one of exactly that name."""
    given = _read(draft, text)
    existing = threads(draft.state, draft.sections)
    for thread in existing:
        if same_words(thread.name) == same_words(given.name):
            _restate(draft, thread, given)
            return
    line = as_new_thread(given.block.text)
    if given.status:
        line = with_dates(given.status, draft.today).join(line.rsplit(given.status, 1))
    draft.state = add_item(draft.state, draft.sections.threads, draft.given.item(line))
    draft.changes.append(f"added the thread {given.name}")
    twin = closest(given.name, [thread.name for thread in existing])
    if twin is not None:
        draft.given.remark(f'"{existing[twin].name}" is a thread too. If they are one, give one to --close.')


def update_thread(draft: Draft, text: str) -> None:
    given = _read(draft, text)
    if not (given.status or given.tag or given.is_private):
        raise BookendError(f'say what changed, as in "{excerpt(given.name)}: the new status".')
    _restate(draft, _find(draft, given.name), given)


def block_thread(draft: Draft, text: str) -> None:
    given = _read(draft, text)
    says_blocked = re.match(r"(?i)blocked(?: on| by)?\b:? ?", given.status)
    if not given.status or (says_blocked and says_blocked.end() == len(given.status)):
        raise BookendError(f'say what it waits for, as in "{excerpt(given.name)}: the cause".')
    status = given.status if says_blocked else f"blocked on {given.status}"
    _restate(draft, _find(draft, given.name), given._replace(status=status))


def close_thread(draft: Draft, text: str) -> None:
    given = _read(draft, text)
    thread = _find(draft, given.name)
    lead = f"Closed thread ({given.status})" if given.status else "Closed thread"
    draft.move_to_note([thread.block], Kind.EVENT, lead)
    draft.changes.append(f"closed the thread {thread.name}")


def _restate(draft: Draft, thread: Thread, given: Thread) -> None:
    text = restated(thread, given._replace(status=with_dates(given.status, draft.today)))
    if text == thread.block.text:
        return
    if thread.status not in text:
        draft.log(Kind.FORMERLY, draft.own_text(thread.block))
    draft.state = change_item(draft.state, thread.block, text)
    draft.changes.append(f"updated the thread {thread.name}")


def _read(draft: Draft, text: str) -> Thread:
    """Read a request as a thread. One that starts with a thread's whole name means that thread."""
    names = [thread.name for thread in threads(draft.state, draft.sections)]
    for name in sorted(names, key=len, reverse=True):
        rest = text[len(name) :]
        has_a_divider = read_thread(Block(BlockKind.ITEM, 0, 1, name)).name != name
        if has_a_divider and text.lower().startswith(name.lower()) and not rest[:1].isalnum():
            text = f"**{name}**{rest}"
            break
    thread = read_thread(Block(BlockKind.ITEM, 0, 1, text))
    if not thread.name.strip("*:- "):
        raise BookendError(f'"{excerpt(text)}" names no thread. Write "NAME: status".')
    if thread.priority is None:
        raise BookendError(f"[{thread.tag}] is not a priority. Use {series(PRIORITIES, 'or')}.")
    return thread


def _find(draft: Draft, name: str) -> Thread:
    among = threads(draft.state, draft.sections)
    return choose(name, among, lambda thread: thread.name, f"threads in {draft.state.path}")
