"""When to ask for a checkpoint, and in which words."""

from bookend_lint.hooks.context import HookContext
from bookend_lint.hooks.sessions import Session
from bookend_lint.hosts.base.event import Event, Moment

# Hosts compact at about five sixths of the window, and a checkpoint needs some room itself.
NEARLY_FULL = 0.75


def reminder(event: Event, session: Session, context: HookContext) -> str:
    """The reminder that is due now, if any. The session remembers that it was given."""
    if event.subagent or not session.worked or not context.takes_checkpoints:
        return ""
    unsaved_seconds = context.now - session.worked
    how = f'run `bookend checkpoint "SUMMARY"`, or update {context.state} and append to today\'s note'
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
