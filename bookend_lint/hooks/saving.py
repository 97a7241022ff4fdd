"""Whether a session has saved its work, and keeping what it said and did in case it never does."""

from __future__ import annotations

import re

from bookend_lint.core import local
from bookend_lint.core.versions import content_version
from bookend_lint.hooks.context import HookContext
from bookend_lint.hooks.sessions import Session, open_session
from bookend_lint.hooks.watchlist import Watchlist, named_by_tool, written_by_tool
from bookend_lint.hosts.base.host import Event, Moment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bookend_lint.turns import Turns

_LAST_WRITER = "hooks/writer.json"  # the session whose tool last may have written to memory, and when
_TOOL_SECONDS = 60  # how long after its start such a tool may yet write
_QUOTED = r"(?m)^ *>.*|```[^`]*```"
_OWN_WORDS = "Bookend: "  # some hosts send a request for one more turn back as a prompt


def follow_saves(event: Event, context: HookContext) -> None:
    """Credit the session with a change to memory, unless another session's tool may have made it.

    Call it after the files have been watched. A checkpoint that no tool shows, as one over MCP, counts too.
    """
    watchlist = Watchlist.read(context.root)
    is_own_tool = event.runs_bookend or bool(named_by_tool(event, context))
    with open_session(context.root, event.session) as session:
        by_another = _may_be_anothers(event, context, session)
        if is_own_tool:
            local.write_record(context.root, _LAST_WRITER, {"session": event.session, "at": context.now})
        if is_own_tool and event.moment == Moment.AFTER_TOOL:
            by_another = False
            has_saved = watchlist.last > session.last_version or "--personal" in event.command
        else:
            is_at_work = session.looked_at > 0 and event.moment != Moment.START and not event.prompt
            has_saved = is_at_work and not by_another and watchlist.last_command > session.last_version
        session.see_state(content_version(context.file(context.state)), is_checkpoint=not by_another)
        session.last_version, session.looked_at = watchlist.last, context.now
        try:
            if has_saved:
                _see_saved(event, context, session)
            if not (event.shared or event.unattended):
                _keep_turn(event, context, session)
        finally:
            session.save()


def _may_be_anothers(event: Event, context: HookContext, session: Session) -> bool:
    """Whether another session's tool may have written to memory since this one last looked."""
    writer = local.read_record(context.root, _LAST_WRITER)
    is_recent = writer.number("at") > max(0, session.looked_at - _TOOL_SECONDS)
    return is_recent and writer.text("session") != event.session


def _see_saved(event: Event, context: HookContext, session: Session) -> None:
    from bookend_lint.turns import session_key

    session.is_to_remember = False
    shown, session.shown_turns, session.files = set(session.shown_turns), [], []
    _turns(context).see_saved(session_key(event.session), shown)


def _keep_turn(event: Event, context: HookContext, session: Session) -> None:
    prompt = "" if event.subagent or event.prompt.lstrip().startswith(_OWN_WORDS) else event.prompt.strip()
    if prompt:
        session.is_to_remember, session.has_prompt, session.files = asks_to_remember(prompt), True, []
    # Erasing deletes the sessions' records, so the reply that tells what was erased is not kept.
    reply = event.reply if session.has_prompt and not event.subagent else ""
    written = written_by_tool(event, context) if event.moment == Moment.AFTER_TOOL else []
    files = [path for path in written if path and path not in context.memory and path not in session.files]
    if not context.capture or not (prompt or reply or files):
        return
    from bookend_lint.turns import session_key

    turns, key = _turns(context), session_key(event.session)
    if prompt:
        turns.add_prompt(key, prompt)
    if reply:
        turns.add_reply(key, reply)
    if files:
        turns.add_files(key, files)
        session.files += files


def asks_to_remember(prompt: str) -> bool:
    """Whether a sentence starts as that request does, and is no question. "Remember to…" is a task."""
    from bookend_lint.text.languages import any_word

    start = rf"(?:^|[.!?:;,\n。，！？])[ \t]*(?:{any_word('politely')},? ?){{0,5}}"
    request = rf"(?i){start}{any_word('remember_this')}(?! to\b)[^.!?\n。！？]{{0,500}}(?P<end>.?)"
    own_words = re.sub(_QUOTED, "", prompt)
    return any(match["end"] not in ("?", "？") for match in re.finditer(request, own_words))


def _turns(context: HookContext) -> Turns:
    from pathlib import Path

    from bookend_lint.core.store import own_store
    from bookend_lint.turns import Turns

    return Turns(own_store(Path(context.root)), context.now)
