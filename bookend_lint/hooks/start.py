"""The start of a session: the briefing. It changes no tracked file."""

import os
import shlex
from contextlib import suppress

from bookend_lint.briefing import brief
from bookend_lint.core.errors import BookendError
from bookend_lint.hooks.context import HookContext
from bookend_lint.hooks.sessions import open_session
from bookend_lint.hooks.told import catch_up, mark_told
from bookend_lint.hosts.base.host import Event


def briefing_for(event: Event, context: HookContext, room: int) -> str:
    workspace = context.workspace
    if not event.shared:
        with open_session(context.root, event.session) as session:
            session.memory_news = []
            with suppress(BookendError, OSError):  # the briefing names a file that cannot be read
                catch_up(session, context)
            session.save()
    briefing = brief(
        workspace,
        shared=event.shared,
        compacted=event.compacted,
        for_owner=_owner_arrives(event),
        with_personal=not event.unattended,
        max_bytes=room,
    )
    with open_session(context.root, event.session) as session:
        if event.compacted:
            session.told = []
        mark_told(session, [fact.says for fact in briefing.facts])
        session.save()
    return briefing.text


def way_to_run() -> str:
    """How to start the launcher, if that is what runs. A hook finds it, but the assistant's shell may not."""
    launcher, _, _ = os.environ.get("BOOKEND_LAUNCHER", "").partition(os.pathsep)
    if not launcher:
        return ""
    return f"If your shell cannot find `bookend`, run it as {shlex.quote(launcher)}"


def _owner_arrives(event: Event) -> bool:
    """What is said only once must not be spent on a group, an overnight run or the middle of a task."""
    return not (event.shared or event.unattended or event.compacted)
