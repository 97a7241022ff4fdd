"""The policy: what Bookend does at each moment of a session, and what it tells the assistant."""

from __future__ import annotations

from collections.abc import Callable

from bookend_lint.core.environment import project_folder
from bookend_lint.core.roots import find_configured_root
from bookend_lint.core.versions import content_version
from bookend_lint.hooks import sessions
from bookend_lint.hooks.context import HookContext
from bookend_lint.hooks.sessions import Session
from bookend_lint.hooks.watchlist import Watchlist, named_in_command
from bookend_lint.hosts.base.host import MAX_CONTEXT_BYTES, Event, Moment
from bookend_lint.hosts.base.writes import changes_files

# Hosts compact at about five sixths of the window, and a checkpoint needs some room itself.
NEARLY_FULL = 0.75


class Decision:
    """What to say. Before a tool the `text` is a refusal, and at a turn's end a request for one more turn.

    With a `reason_to_ask`, the tool may run if the user approves.
    """

    def __init__(self, text: str = "", *, reason_to_ask: str = "") -> None:
        self.text = text
        self.reason_to_ask = reason_to_ask


def decide(event: Event, context: HookContext, errors: list[Exception]) -> Decision:
    """Act on one event. A step that fails adds its error to `errors`, and the other steps go on."""

    def attempt(step: Callable[[Event, HookContext], str]) -> str:
        try:
            return step(event, context)
        except Exception as error:
            errors.append(error)
            return ""

    if event.moment == Moment.BEFORE_TOOL:
        attempt(_watch_files)
        attempt(_memory_news)
        refusal = attempt(_refusal)
        reason_to_ask = attempt(_reason_to_ask)
        if refusal or event.unattended:
            return Decision(refusal or reason_to_ask)
        return Decision(reason_to_ask=reason_to_ask)

    is_echo, due = _follow_session(event, context)
    if event.moment == Moment.TURN_END:
        return Decision(due)
    parts = [attempt(_watch_files)]
    if event.moment == Moment.START and not is_echo and not event.subagent:
        from bookend_lint.hooks import start

        sessions.remove_old(context.root)
        parts.append(start.way_to_run())
        room = MAX_CONTEXT_BYTES - len(_join(["", *parts, due]).encode(errors="replace")) - len("\n\n")
        parts.insert(0, attempt(lambda event, context: start.briefing_for(event, context, room)))
    if event.moment != Moment.START:
        parts.append(attempt(_memory_news))
    if event.moment == Moment.PROMPT and not is_echo:
        parts.append(attempt(_recalled_facts))
    if event.moment == Moment.AFTER_TOOL and not is_echo:
        parts.append(attempt(_lint_errors))
    return Decision(_join([*parts, due]))


def _join(parts: list[str]) -> str:
    return "\n\n".join(part for part in parts if part)


def _written(event: Event, context: HookContext) -> list[str]:
    """The paths that a file tool writes. One outside the workspace is empty."""
    return [context.locate(event.folder, write.path) for write in event.writes]


def _named(event: Event, context: HookContext) -> list[str]:
    """The files of Bookend's that a file tool writes or a shell command mentions."""
    written = [path for path in _written(event, context) if path in context.checked]
    return written + named_in_command(event, context)


def _follow_session(event: Event, context: HookContext) -> tuple[bool, str]:
    """Whether another hook has answered this event already, and the reminder that is due."""
    with sessions.open_session(context.root, event.session) as session:
        is_echo = session.is_echo(event, context.now)
        session.see_state(content_version(context.file(context.state)))
        if event.moment == Moment.AFTER_TOOL and not is_echo and _is_work(event, context):
            session.see_work(context.now)
        if event.moment == Moment.PROMPT and not (is_echo or event.shared or event.unattended):
            session.see_prompt(context.now)
        if event.compacted:
            session.warned = False
        due = _reminder(event, session, context)
        if not session.save():
            due = ""  # what cannot be remembered is not said, or it would be said for ever
        return is_echo, due


def _is_work(event: Event, context: HookContext) -> bool:
    """Writing to the memory is the saving of work, not more of it."""
    if event.writes:
        return any(path not in context.memory for path in _written(event, context))
    if not changes_files(event.command):
        return False
    return not any(path in context.memory for path in named_in_command(event, context))


def _watch_files(event: Event, context: HookContext) -> str:
    named = _named(event, context)
    if event.moment != Moment.START and Watchlist.read(context.root).is_current(context, named):
        return ""
    from bookend_lint.hooks.alarms import compare_with_snapshots

    return compare_with_snapshots(event, context, named)


def _memory_news(event: Event, context: HookContext) -> str:
    """What others have changed in long-term memory. It is kept until the session itself can be told."""
    with sessions.open_session(context.root, event.session) as session:
        if not session.memory_path or event.shared:
            return ""
        news = []
        try:
            if content_version(context.file(session.memory_path)) != session.memory_version:
                from bookend_lint.hooks.told import catch_up, describe_changes

                if _may_have_written(event, context, session.memory_path):
                    catch_up(session, context)
                else:
                    session.memory_news.append(describe_changes(session, context))
            if event.moment != Moment.BEFORE_TOOL and not event.subagent:
                news, session.memory_news = session.memory_news, []
        finally:
            is_saved = session.save()
        return _join(news) if is_saved else ""


def _may_have_written(event: Event, context: HookContext, path: str) -> bool:
    """Whether a change to this file is the tool's own. Any earlier one was seen before the tool ran."""
    return event.moment == Moment.AFTER_TOOL and (
        "bookend" in event.command or path in _named(event, context)
    )


def _recalled_facts(event: Event, context: HookContext) -> str:
    if not context.prompt_recall or event.shared or event.subagent:
        return ""
    from bookend_lint.text.keywords import topic_words

    if len(topic_words(event.prompt)) < 2:
        return ""
    from bookend_lint.hooks.prompt_recall import recall

    return recall(event, context)


def _refusal(event: Event, context: HookContext) -> str:
    if "bookend" in event.command and not event.writes:
        from bookend_lint.hooks import quoting

        return quoting.refusal(event.command)
    if not any(path in context.checked for path in _written(event, context)):
        return ""
    from bookend_lint.hooks.guard import refusal

    return refusal(event, context)


def _reason_to_ask(event: Event, context: HookContext) -> str:
    if "bookend" not in event.command:
        return ""
    from bookend_lint.hooks.approval import reason_to_ask

    # The session may have moved into another workspace since it began.
    first_root = find_configured_root(project_folder()) if project_folder() else None
    return reason_to_ask(event.command, event.folder, first_root or context.root)


def _lint_errors(event: Event, context: HookContext) -> str:
    named = _named(event, context)
    if not named or not (event.writes or changes_files(event.command)):
        return ""
    from bookend_lint.hooks.review import lint_errors

    return lint_errors(event, context, named)


def _reminder(event: Event, session: Session, context: HookContext) -> str:
    """The reminder that is due now, if any. The session remembers that it was given."""
    if event.subagent or not session.worked or not context.takes_checkpoints:
        return ""
    unsaved_seconds = context.now - session.worked
    how = f"run `bookend checkpoint 'SUMMARY'`, or update {context.state} and append to today's note"
    since = f"Bookend: work began {unsaved_seconds // 60:.0f} minutes ago, and no checkpoint holds it."

    if event.moment == Moment.TURN_END:
        if session.asked or unsaved_seconds < context.checkpoint_interval:
            return ""
        session.asked = True
        session.see_reminder()
        return f"{since} Before you stop, {how}."

    if event.moment == Moment.AFTER_TOOL and not session.warned and event.context_used() >= NEARLY_FULL:
        session.warned = True
        session.see_reminder()
        return f"Bookend: your context is nearly full and will be compacted. Save a checkpoint now: {how}."

    is_due = session.unreminded and context.now - session.unreminded >= context.checkpoint_interval
    if is_due and event.moment in (Moment.PROMPT, Moment.AFTER_TOOL):
        session.see_reminder()
        return f"{since} At the next pause, {how}. If you have lost the thread, read {context.state} first."
    return ""
