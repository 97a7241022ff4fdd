"""When to ask for a checkpoint, and in which words."""

from bookend_lint.hosts.policy.event import AFTER_TOOL, PROMPT, TURN_END, Event
from bookend_lint.hosts.policy.sessions import Session
from bookend_lint.hosts.policy.setting import Setting

# Hosts compact at about five sixths of the window, and a checkpoint needs some room itself.
NEARLY_FULL = 0.75


def reminder(event: Event, session: Session, setting: Setting) -> str:
    """What is due now, if anything. The session remembers that it was said."""
    if event.subagent or not session.worked:
        return ""
    unsaved = setting.now - session.worked
    how = f'run `bookend checkpoint "SUMMARY"`, or update {setting.state} and append to today\'s note'
    since = f"Bookend: work began {unsaved // 60:.0f} minutes ago, and no checkpoint holds it."
    if event.moment == TURN_END and unsaved >= setting.interval and not session.asked:
        session.asked, session.unreminded = True, 0
        return f"{since} Before you stop, {how}."
    if event.moment == AFTER_TOOL and not session.warned and event.context_used() >= NEARLY_FULL:
        session.warned, session.unreminded = True, 0
        return f"Bookend: your context is nearly full and will be compacted. Save a checkpoint now: {how}."
    is_due = session.unreminded and setting.now - session.unreminded >= setting.interval
    if event.moment in (PROMPT, AFTER_TOOL) and is_due:
        session.unreminded = 0
        return f"{since} At the next pause, {how}. If you have lost the thread, read {setting.state} first."
    return ""
