"""The policy: what Bookend does at each moment of a session, and what it tells the assistant."""

from __future__ import annotations

from collections.abc import Callable

from bookend_lint.core.environment import project_folder
from bookend_lint.core.roots import find_configured_root
from bookend_lint.core.versions import content_version
from bookend_lint.hooks import pages, sessions
from bookend_lint.hooks.context import HookContext
from bookend_lint.hooks.saving import follow_saves
from bookend_lint.hooks.sessions import Session
from bookend_lint.hooks.watchlist import Watchlist, named_by_tool, named_in_command, written_by_tool
from bookend_lint.hosts.base.host import Event, Moment
from bookend_lint.hosts.base.writes import changes_files

# Hosts compact at about five sixths of the window, and a checkpoint needs some room itself.
NEARLY_FULL = 0.75
_Step = Callable[[Event, HookContext], "str | None"]


class Decision:
    """What to say. Before a tool the `text` is a refusal, and at a turn's end a request for one more turn.

    With a `reason_to_ask`, the tool may run if the user approves.
    """

    def __init__(self, text: str = "", *, reason_to_ask: str = "") -> None:
        self.text = text
        self.reason_to_ask = reason_to_ask


def decide(event: Event, context: HookContext, errors: list[Exception]) -> Decision:
    """Act on one event. A step that fails adds its error to `errors`, and the other steps go on."""

    def attempt(step: _Step) -> str:
        try:
            return step(event, context) or ""
        except Exception as error:
            errors.append(error)
            return ""

    if event.moment == Moment.START:
        with sessions.one_start_at_a_time(context.root):
            return Decision(_start(event, context, attempt))

    alarms = attempt(_watch_files)
    attempt(follow_saves)
    if event.moment == Moment.BEFORE_TOOL:
        attempt(_memory_news)
        refusal = attempt(_refusal)
        reason_to_ask = attempt(_reason_to_ask)
        if refusal or event.unattended:
            return Decision(refusal or reason_to_ask)
        return Decision(reason_to_ask=reason_to_ask)

    is_echo, due = _follow_session(event, context)
    if event.moment in (Moment.TURN_END, Moment.SAID):
        return Decision(due)
    parts = [alarms, attempt(_memory_news)]
    if event.moment == Moment.PROMPT and not is_echo:
        parts += [attempt(_new_day), attempt(_facts_for_prompt)]
    if event.moment == Moment.AFTER_TOOL and not is_echo:
        parts += [attempt(_lint_errors), attempt(_rules_for_action)]
    return Decision(_join([*parts, due]))


def _start(event: Event, context: HookContext, attempt: Callable[[_Step], str]) -> str:
    """The page of the briefing that this hook was wired for."""
    is_echo, _ = _follow_session(event, context)
    alarms = "" if is_echo else attempt(_watch_files)
    attempt(follow_saves)
    if event.subagent:
        return alarms

    def work_out() -> pages.Pages:
        from bookend_lint.hooks import start

        sessions.remove_old(context.root)
        return start.work_out(event, context, alarms)

    page = attempt(lambda event, context: pages.hand_out(event, context, is_echo, work_out))
    return page if page or event.page > 1 else alarms


def _join(parts: list[str]) -> str:
    return "\n\n".join(part for part in parts if part)


def _follow_session(event: Event, context: HookContext) -> tuple[bool, str]:
    """Whether another hook has answered this event already, and the reminder that is due."""
    with sessions.open_session(context.root, event.session) as session:
        is_echo = session.is_echo(event, context.now)
        if event.moment == Moment.AFTER_TOOL and not is_echo and _is_work(event, context):
            session.see_work(context.now)
        is_prompt = event.moment == Moment.PROMPT or event.prompt
        if is_prompt and not (is_echo or event.shared or event.unattended):
            session.see_prompt(context.now)
        if event.compacted:
            session.warned = False
        if session.pages_due and not (is_echo or event.subagent):
            pages.discard(event, session)
        due = _reminder(event, session, context)
        if not session.save():
            due = ""  # what cannot be remembered is not said, or it would be said for ever
        return is_echo, due


def _is_work(event: Event, context: HookContext) -> bool:
    """Writing to the memory is the saving of work, not more of it."""
    if event.writes:
        return any(path not in context.memory for path in written_by_tool(event, context))
    if not changes_files(event.command):
        return False
    return not any(path in context.memory for path in named_in_command(event, context))


def _watch_files(event: Event, context: HookContext) -> str:
    named = named_by_tool(event, context)
    if event.moment != Moment.START and Watchlist.read(context.root).is_current(context, named):
        return ""
    from bookend_lint.hooks.alarms import keep_and_judge

    return keep_and_judge(event, context, named)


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
    return event.moment == Moment.AFTER_TOOL and (event.runs_bookend or path in named_by_tool(event, context))


def _new_day(event: Event, context: HookContext) -> str:
    day_ends = Session(context.root, event.session).day_ends
    if event.shared or event.subagent or not 0 < day_ends <= context.now:
        return ""
    from bookend_lint.briefing import new_day
    from bookend_lint.hooks.start import end_of_day

    with sessions.open_session(context.root, event.session) as session:
        session.day_ends = end_of_day(context.workspace)
        is_saved = session.save()
    return new_day(context.workspace) if is_saved else ""


def _facts_for_prompt(event: Event, context: HookContext) -> str:
    if not context.prompt_recall or event.shared or event.subagent:
        return ""
    from bookend_lint.text.keywords import is_small_talk

    if is_small_talk(event.prompt):
        return ""
    from bookend_lint.hooks.unasked import facts_for_prompt

    with sessions.one_start_at_a_time(context.root):  # Copilot's first prompt does not wait for the briefing
        return facts_for_prompt(event, context)


def _rules_for_action(event: Event, context: HookContext) -> str:
    if not context.prompt_recall or event.shared or not (event.command or event.writes):
        return ""
    from bookend_lint.hooks.actions import rules_for_action

    return rules_for_action(event, context)


def _refusal(event: Event, context: HookContext) -> str:
    if "bookend" in event.command and not event.writes:
        from bookend_lint.hooks import quoting

        return quoting.refusal(event.command)
    if not any(path in context.checked for path in written_by_tool(event, context)):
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
    named = named_by_tool(event, context)
    if not named or not (event.writes or changes_files(event.command)):
        return ""
    from bookend_lint.hooks.review import lint_errors

    return lint_errors(event, context, named)


def _reminder(event: Event, session: Session, context: HookContext) -> str:
    """The reminder that is due now, if any. The session remembers that it was given."""
    if event.moment == Moment.TURN_END and session.is_to_remember and not event.subagent:
        session.is_to_remember = False
        return (
            "Bookend: the user asked you to remember something, and nothing was written to memory. "
            "If it should last, save it now with `bookend remember 'TEXT'`. If not, just stop."
        )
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
