"""The start of a session, and of a new day in one: working out the briefing. It changes no tracked file."""

import os
import shlex
from contextlib import suppress
from datetime import datetime, time, timedelta

from bookend_lint.briefing import Reader, all_pages, new_day
from bookend_lint.core.errors import BookendError
from bookend_lint.core.roots import find_private_root
from bookend_lint.hooks.hook import Hook
from bookend_lint.hooks.told import catch_up, mark_of
from bookend_lint.text.wording import printable
from bookend_lint.turns import session_key
from bookend_lint.workspace import read_personal


def work_out(hook: Hook, alarms: str) -> list[dict[str, object]]:
    """The `text` of each page, and the `marks` of its facts. The session learns where they may wait."""
    event, session, workspace = hook.event, hook.session, hook.workspace
    loaded: set[str] = set()
    is_private, key = not (event.shared or event.unattended), session_key(event.session)
    unsaved = workspace.turns().to_brief(key, compacted=event.compacted) if is_private else []
    session.shown_turns = list(dict.fromkeys([*session.shown_turns, *(turn.id for turn in unsaved)]))
    if event.compacted:
        session.told = ""
    if not event.shared:
        session.day_ends = _end_of_day(hook)
        session.memory_news = []
        with suppress(BookendError, OSError):  # the briefing names a file that cannot be read
            known = catch_up(hook)
            loaded = event.loaded_lines(hook.root)
            session.see_told([mark_of(text) for text in known if any(text in line for line in loaded)])
    notices = alarms.splitlines()
    launcher, _, _ = os.environ.get("BOOKEND_LAUNCHER", "").partition(os.pathsep)
    if launcher:  # a hook finds it, but the assistant's shell may not
        notices.append(f"If your shell cannot find `bookend`, run it as {shlex.quote(launcher)}")
    if find_private_root(event.folder) == hook.root:
        notices.append(f"This is a worktree. The memory files are in {hook.root}.")
    reader = Reader(
        shared=event.shared,
        # What is said only once must not be spent on a group, an overnight run or the middle of a task.
        is_owner=is_private and not event.compacted,
        with_personal=is_private,
        session=key,
        unsaved=unsaved,
        compacted=event.compacted,
        loaded=loaded,
        notices=list(map(printable, notices)),
    )
    pages = all_pages(workspace, reader)
    # Personal memory is never stored in a project, so pages that may hold it wait in its own workspace.
    personal, _ = read_personal(workspace, lambda one: [str(one.root)]) if reader.with_personal else ([], [])
    session.pages_keeper = personal[0] if personal else hook.root
    return [{"text": page.text, "marks": [mark_of(fact.says) for fact in page.facts]} for page in pages]


def announce_day(hook: Hook) -> str:
    hook.session.day_ends = _end_of_day(hook)
    return new_day(hook.workspace)


def _end_of_day(hook: Hook) -> float:
    clock = hook.workspace.clock
    return datetime.combine(clock.today + timedelta(days=1), time(), clock.now.tzinfo).timestamp()
