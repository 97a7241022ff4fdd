"""The start of a session: working out the briefing. It changes no tracked file."""

import os
import shlex
from contextlib import suppress
from datetime import time, timedelta

from bookend_lint.briefing import Reader, all_pages
from bookend_lint.core.errors import BookendError
from bookend_lint.core.roots import find_private_root
from bookend_lint.hooks.context import HookContext
from bookend_lint.hooks.pages import Pages
from bookend_lint.hooks.sessions import open_session
from bookend_lint.hooks.told import catch_up, mark_of
from bookend_lint.hosts.base.host import Event
from bookend_lint.text.wording import printable
from bookend_lint.turns import session_key
from bookend_lint.workspace import Workspace, read_personal


def work_out(event: Event, context: HookContext, alarms: str) -> Pages:
    """Every page of the briefing. Page 1 has the `alarms` too."""
    workspace = context.workspace
    loaded: set[str] = set()
    is_private, key = not (event.shared or event.unattended), session_key(event.session)
    unsaved = workspace.turns().to_brief(key, compacted=event.compacted) if is_private else []
    with open_session(context.root, event.session) as session:
        session.shown_turns = list(dict.fromkeys([*session.shown_turns, *(turn.id for turn in unsaved)]))
        if event.compacted:
            session.told = ""
        if not event.shared:
            session.day_ends = end_of_day(workspace)
            session.memory_news = []
            with suppress(BookendError, OSError):  # the briefing names a file that cannot be read
                known = catch_up(session, context)
                loaded = event.loaded_lines(context.root)
                session.see_told([mark_of(text) for text in known if any(text in line for line in loaded)])
        session.save()
    notices = [*alarms.splitlines(), *_way_to_run().splitlines()]
    if find_private_root(event.folder or context.root) == context.root:
        notices.append(f"This is a worktree. The memory files are in {context.root}.")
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
    return Pages(
        [page.text for page in pages],
        [" ".join(mark_of(fact.says) for fact in page.facts) for page in pages],
        personal[0] if personal else context.root,
    )


def end_of_day(workspace: Workspace) -> float:
    now = workspace.clock.now
    return now.combine(now.date() + timedelta(days=1), time(), now.tzinfo).timestamp()


def _way_to_run() -> str:
    """How to start the launcher, if that is what runs. A hook finds it, but the assistant's shell may not."""
    launcher, _, _ = os.environ.get("BOOKEND_LAUNCHER", "").partition(os.pathsep)
    if not launcher:
        return ""
    return f"If your shell cannot find `bookend`, run it as {shlex.quote(launcher)}"
