"""The policy: what Bookend does at each moment of a session, and what it tells the assistant."""

from bookend_lint.core.environment import project_folder
from bookend_lint.core.roots import find_configured_root
from bookend_lint.core.versions import content_version
from bookend_lint.hooks import records, saving
from bookend_lint.hooks.hook import Hook
from bookend_lint.hosts.base.host import Moment
from bookend_lint.hosts.base.writes import changes_files


def decide(hook: Hook) -> str:
    """What to say. Before a tool that is a refusal, and at a turn's end a request for one more turn."""
    event = hook.event
    # This may wait for a command, and the session's other hooks should not wait with it.
    alarms = "" if event.moment == Moment.START else hook.attempt(_watch_files)
    with records.session_lock(hook.root, event.session):
        if event.moment == Moment.START:
            return _start(hook)
        hook.attempt(saving.follow_saves)
        if event.moment == Moment.BEFORE_TOOL:
            return _before_tool(hook)
        _hear(hook)
        warnings, said_once = [], []
        if event.moment in (Moment.PROMPT, Moment.AFTER_TOOL):
            warnings, said_once = [alarms], [hook.attempt(_memory_news)]
        if event.moment == Moment.PROMPT and not hook.is_echo:
            said_once += [hook.attempt(_new_day), hook.attempt(_facts_for_prompt)]
        if event.moment == Moment.AFTER_TOOL and not hook.is_echo:
            warnings.append(hook.attempt(_lint_errors))
            said_once.append(hook.attempt(_rules_for_action))
        said_once.append(hook.attempt(saving.reminder))
        if not hook.session.save():
            return _join(warnings)  # what cannot be remembered is not said, or it would be said for ever
        return _join(warnings + said_once)


def reason_to_ask(hook: Hook) -> str:
    """Why a tool that is not refused may run only if the user approves."""
    if hook.event.moment != Moment.BEFORE_TOOL or "bookend" not in hook.event.command:
        return ""
    from bookend_lint.hooks import approval

    # The session may have moved into another workspace since it began.
    first_root = find_configured_root(project_folder()) if project_folder() else None
    return approval.reason_to_ask(hook.event.command, hook.event.folder, first_root or hook.root)


def _start(hook: Hook) -> str:
    """The page of the briefing that this hook was wired for."""
    from bookend_lint.hooks.pages import hand_out

    _hear(hook)
    alarms = "" if hook.is_echo else hook.attempt(_watch_files)
    hook.attempt(saving.follow_saves)
    page = "" if hook.event.subagent else hook.attempt(lambda hook: hand_out(hook, alarms))
    hook.session.save()
    records.remove_old(hook.root)
    return page if page or (hook.event.page > 1 and not hook.event.subagent) else alarms


def _before_tool(hook: Hook) -> str:
    hook.attempt(_memory_news)
    refusal = hook.attempt(_refusal)
    hook.session.save()
    if hook.event.unattended and not refusal:
        return hook.attempt(reason_to_ask)  # nobody is there to approve
    return refusal


def _hear(hook: Hook) -> None:
    """Note the event in the session's record, unless another hook has."""
    event, session = hook.event, hook.session
    hook.is_echo = session.is_echo(event, hook.now)
    if hook.is_echo:
        return
    hook.attempt(saving.follow_work)
    if session.pages_due and not event.subagent:
        session.discard_pages()


def _join(parts: list[str]) -> str:
    return "\n\n".join(part for part in parts if part)


def _watch_files(hook: Hook) -> str:
    if hook.event.moment != Moment.START and records.Watchlist(hook.root).is_current(hook.named):
        return ""
    from bookend_lint.hooks.alarms import keep_and_judge

    return keep_and_judge(hook)


def _memory_news(hook: Hook) -> str:
    """What others have changed in long-term memory. It is kept until the session itself can be told."""
    event, session = hook.event, hook.session
    if not session.memory_path or event.shared:
        return ""
    if content_version(hook.file(session.memory_path)) != session.memory_version:
        from bookend_lint.hooks import told

        # After a tool that names the file, a change is its own: any earlier one was seen before it ran.
        if event.moment == Moment.AFTER_TOOL and (event.runs_bookend or session.memory_path in hook.named):
            told.catch_up(hook)
        else:
            session.memory_news.append(told.describe_changes(hook))
    if event.moment == Moment.BEFORE_TOOL or event.subagent:
        return ""
    news, session.memory_news = session.memory_news, []
    return _join(news)


def _new_day(hook: Hook) -> str:
    if hook.event.shared or hook.event.subagent or not 0 < hook.session.day_ends <= hook.now:
        return ""
    from bookend_lint.hooks.start import announce_day

    return announce_day(hook)


def _facts_for_prompt(hook: Hook) -> str:
    if not hook.prompt_recall or hook.event.shared or hook.event.subagent:
        return ""
    from bookend_lint.text.keywords import is_small_talk

    if is_small_talk(hook.event.prompt):
        return ""
    from bookend_lint.hooks.unasked import facts_for_prompt

    return facts_for_prompt(hook)


def _rules_for_action(hook: Hook) -> str:
    if not hook.prompt_recall or hook.event.shared or not (hook.event.command or hook.event.writes):
        return ""
    from bookend_lint.hooks.actions import rules_for_action

    return rules_for_action(hook)


def _refusal(hook: Hook) -> str:
    if "bookend" in hook.event.command and not hook.written:
        from bookend_lint.hooks import quoting

        return quoting.refusal(hook.event.command)
    if not any(path in hook.checked for path in hook.written):
        return ""
    from bookend_lint.hooks.guard import refusal

    return refusal(hook)


def _lint_errors(hook: Hook) -> str:
    if not hook.named or not (hook.written or changes_files(hook.event.command)):
        return ""
    from bookend_lint.hooks.review import lint_errors

    return lint_errors(hook)
