"""Whether a session has saved its work: reminding it to, and keeping its turns in case it never does."""

import re

from bookend_lint.core import local
from bookend_lint.core.versions import content_version
from bookend_lint.hooks.hook import Hook
from bookend_lint.hooks.records import taking_turns
from bookend_lint.hosts.base.host import Moment
from bookend_lint.hosts.base.writes import changes_files

_PROMPTS_THAT_ARE_WORK = 6
_NEARLY_FULL = 0.75  # hosts compact at about five sixths of the window, and a checkpoint needs some room
_LAST_WRITER = "hooks/writer.json"  # the session whose tool last may have written to memory, and when
_TOOL_SECONDS = 60  # how long after its start such a tool may yet write
_QUOTED = r"(?m)^ *>.*|```[^`]*```"
_OWN_WORDS = "Bookend: "  # some hosts send a request for one more turn back as a prompt


def follow_work(hook: Hook) -> None:
    """A few questions are not work. A conversation is, from its first prompt."""
    event, session = hook.event, hook.session
    began = hook.now if event.moment == Moment.AFTER_TOOL and _is_work(hook) else 0
    if (event.moment == Moment.PROMPT or event.prompt) and not (event.shared or event.unattended):
        if not session.prompts:
            session.first_prompt = hook.now
        session.prompts += 1
        if session.prompts >= _PROMPTS_THAT_ARE_WORK:
            began = session.first_prompt
    session.worked = session.worked or began
    session.unreminded = session.unreminded or began
    if event.compacted:
        session.warned = False


def _is_work(hook: Hook) -> bool:
    """Writing to the memory is the saving of work, not more of it."""
    if hook.written:
        return any(path not in hook.memory for path in hook.written)
    return changes_files(hook.event.command) and not any(path in hook.memory for path in hook.named)


def reminder(hook: Hook) -> str:
    """The reminder that is due now, if any. The session remembers that it was given."""
    event, session = hook.event, hook.session
    if event.moment == Moment.TURN_END and session.is_to_remember and not event.subagent:
        session.is_to_remember = False
        return (
            "Bookend: the user asked you to remember something, and nothing was written to memory. "
            "If it should last, save it now with `bookend remember 'TEXT'`. If not, just stop."
        )
    if event.subagent or not session.worked or not hook.takes_checkpoints:
        return ""
    unsaved_seconds = hook.now - session.worked
    is_due = session.unreminded and hook.now - session.unreminded >= hook.checkpoint_interval
    how = f"run `bookend checkpoint 'SUMMARY'`, or update {hook.state} and append to today's note"
    since = f"Bookend: work began {unsaved_seconds // 60:.0f} minutes ago, and no checkpoint holds it."

    if event.moment == Moment.TURN_END and not session.asked and unsaved_seconds >= hook.checkpoint_interval:
        session.asked = True
        text = f"{since} Before you stop, {how}."
    elif event.moment == Moment.AFTER_TOOL and not session.warned and event.context_used() >= _NEARLY_FULL:
        session.warned = True
        text = f"Bookend: your context is nearly full and will be compacted. Save a checkpoint now: {how}."
    elif event.moment in (Moment.PROMPT, Moment.AFTER_TOOL) and is_due:
        text = f"{since} At the next pause, {how}. If you have lost the thread, read {hook.state} first."
    else:
        return ""
    session.unreminded = session.prompts = 0  # another reminder takes another stretch of work
    return text


def follow_saves(hook: Hook) -> None:
    """Credit the session with a change to memory, unless another session's tool may have made it.

    A checkpoint that no tool shows, as one over MCP, counts too.
    """
    event, session, watchlist = hook.event, hook.session, hook.watchlist
    writer = local.read_record(hook.root, _LAST_WRITER)
    is_recent = writer.number("at") > max(0, session.looked_at - _TOOL_SECONDS)
    by_another = is_recent and writer.text("session") != event.session
    is_own_tool = event.runs_bookend or bool(hook.named)
    if is_own_tool:
        local.write_record(hook.root, _LAST_WRITER, {"session": event.session, "at": hook.now})
    if is_own_tool and event.moment == Moment.AFTER_TOOL:
        by_another = False
        has_saved = watchlist.last > session.last_version or "--personal" in event.command
    else:
        is_at_work = session.looked_at > 0 and event.moment != Moment.START and not event.prompt
        has_saved = is_at_work and not by_another and watchlist.last_command > session.last_version
    state = content_version(hook.file(hook.state))
    if state != session.state and not by_another:  # that is a checkpoint
        session.worked = session.unreminded = session.prompts = 0
        session.asked = session.warned = False
    session.state, session.last_version, session.looked_at = state, watchlist.last, hook.now
    _keep_turn(hook, has_saved)


def _keep_turn(hook: Hook, has_saved: bool) -> None:
    """Mark the turns so far if the session `has_saved`, and then add what is new."""
    event, session = hook.event, hook.session
    shown = session.shown_turns
    if has_saved:
        session.is_to_remember, session.shown_turns, session.files = False, [], []
    is_private = not (event.shared or event.unattended)
    is_main = is_private and not event.subagent
    prompt = event.prompt.strip() if is_main and not event.prompt.lstrip().startswith(_OWN_WORDS) else ""
    if prompt:
        session.is_to_remember, session.has_prompt, session.files = asks_to_remember(prompt), True, []
    # Erasing deletes the sessions' records, so the reply that tells what was erased is not kept.
    reply = event.reply if is_main and session.has_prompt else ""
    written = hook.written if is_private and event.moment == Moment.AFTER_TOOL else []
    files = [path for path in written if path and path not in hook.memory and path not in session.files]
    is_news = hook.capture and (prompt or reply or files)
    if not has_saved and not is_news:
        return
    from bookend_lint.turns import session_key, turns_at

    turns, key = turns_at(hook.root, hook.now), session_key(event.session)
    with taking_turns(hook.root):  # a session also marks the turns of others
        if has_saved:
            turns.see_saved(key, shown)
        if is_news:
            turns.add(key, prompt=prompt, reply=reply, files=files)
            session.files += files


def asks_to_remember(prompt: str) -> bool:
    """Whether a sentence starts as that request does, and is no question. "Remember to…" is a task."""
    from bookend_lint.text.languages import any_word

    start = rf"(?:^|[.!?:;,\n。，！？])[ \t]*(?:{any_word('politely')},? ?){{0,5}}"
    request = rf"(?i){start}{any_word('remember_this')}(?! to\b)[^.!?\n。！？]{{0,500}}(?P<end>.?)"
    own_words = re.sub(_QUOTED, "", prompt)
    return any(match["end"] not in ("?", "？") for match in re.finditer(request, own_words))
