"""Handing out the briefing's pages. Where a host runs a hook for each, the first works out all of them."""

from bookend_lint.core import local
from bookend_lint.core.payload import Payload
from bookend_lint.hooks.hook import Hook
from bookend_lint.hosts.base.host import EVERY_PAGE


def hand_out(hook: Hook, alarms: str) -> str:
    """The page that this hook asks for, unless another has given it. Page 1 has the `alarms` too."""
    session = hook.session
    if hook.is_echo and not _asked_for(hook):
        return ""
    stored = local.read_record(session.pages_keeper, session.pages_name) if hook.is_echo else Payload()
    if not stored.fields:
        from bookend_lint.hooks import start

        stored = Payload({"pages": start.work_out(hook, alarms)})
    pages = {str(number): page for number, page in enumerate(stored.parts("pages"), 1)}
    if not hook.is_echo:
        session.pages_due = list(pages)
    given = [number for number in _asked_for(hook) if number in pages]
    session.pages_due = [number for number in session.pages_due if number not in given]
    if session.pages_due:
        local.write_record(session.pages_keeper, session.pages_name, stored.fields)
    else:
        session.discard_pages()
    session.see_told([mark for number in given for mark in pages[number].texts("marks")])
    return "\n\n".join(pages[number].text("text") for number in given)


def _asked_for(hook: Hook) -> list[str]:
    return [number for number in hook.session.pages_due if hook.event.page in (EVERY_PAGE, int(number))]
