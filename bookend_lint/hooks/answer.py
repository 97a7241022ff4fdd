"""From a host's JSON to the JSON that answers it: find the workspace, decide, and log the firing."""

from __future__ import annotations

import json
import os

from bookend_lint import hosts
from bookend_lint.core.clock import seconds_now
from bookend_lint.core.environment import hooks_are_on, is_unattended, project_folder
from bookend_lint.core.errors import BookendError, describe_bug
from bookend_lint.core.files import can_exist
from bookend_lint.core.payload import Payload
from bookend_lint.core.roots import find_configured_root
from bookend_lint.hooks.decide import decide, reason_to_ask
from bookend_lint.hooks.hook import Hook
from bookend_lint.hooks.records import taking_turns
from bookend_lint.hosts.base.firings import Firings
from bookend_lint.hosts.base.host import EVERY_PAGE, Event, Moment


def answer(host: str, event_name: str, data: bytes, *, page: int = 1, obstacle: str = "") -> str:
    """The reply to what a host sent, or nothing. `event_name` may be empty if the JSON names the event.

    At a start, the hook gives that `page` of the briefing. The first gives all, if its host takes that.
    `obstacle` is why the launcher cannot run Bookend yet, which only the start of a session mentions.
    """
    hooks = hosts.load(host).hooks
    if hooks is None or not hooks_are_on():
        return ""
    payload = Payload.parse(data.decode(errors="replace").removeprefix("\ufeff") or "{}")
    if payload is None:
        _log_firing(find_configured_root("."), host, ["what the host sent was not JSON"])
        return ""

    event_name = event_name or payload.text("hook_event_name")
    if event_name not in hooks.events:
        return ""
    event = hooks.read(hooks.events[event_name], payload)
    root = _find_root(event) if event else None
    if not event or not root:
        return ""
    if not can_exist(event.folder):
        event.folder = root
    event.unattended = event.unattended or is_unattended()
    if page > 1:
        if event.page == EVERY_PAGE:
            return ""  # Copilot runs Claude Code's hooks too, and gets every page from the first
        event.page = page

    if obstacle:
        if event.moment != Moment.START or event.page > 1:
            return ""
        # It holds nothing of the user's, and the code that masks would not load on an old Python.
        return json.dumps(hooks.reply(event.moment, event_name, obstacle))

    text, reason = _decide_and_log(host, event, root)
    if text:
        return json.dumps(hooks.reply(event.moment, event_name, _safe_to_show(text)))
    if reason and hooks.ask:
        return json.dumps(hooks.ask(_safe_to_show(reason)))
    return ""


def _find_root(event: Event) -> str | None:
    """The assistant may have left the folder in which it began, or write into a workspace from outside."""
    folders = [os.path.dirname(os.path.join(event.folder, write.path)) for write in event.writes]
    for folder in (*folders, event.folder, *event.other_folders, project_folder()):
        root = find_configured_root(folder) if folder and can_exist(folder) else None
        if root:
            return root
    return None


def _decide_and_log(host: str, event: Event, root: str) -> tuple[str, str]:
    """What to say or, if nothing, why the user should be asked."""
    errors: list[Exception] = []
    text = reason = ""
    try:
        hook = Hook(event, root, errors)
        if not hook.is_on:
            return "", ""
        text = decide(hook)
        reason = "" if text else reason_to_ask(hook)
    except Exception as error:
        errors.append(error)
    failures = list(map(_describe, errors))
    _log_firing(root, host, failures)
    if failures and event.moment == Moment.START and not text and not event.shared:
        advice = "Tell the user, and read the memory files yourself."
        text = f"Bookend could not brief you: {failures[-1]}\n{advice}"
    return text, reason


def _log_firing(root: str | None, host: str, failures: list[str]) -> None:
    if not root:
        return
    now = seconds_now()
    # `status` shows minutes, so a quiet hook seldom needs to write.
    if failures or not 0 <= now - Firings(root, host).last_fired < 60:
        with taking_turns(root):
            Firings(root, host).add(now, failures)


def _describe(error: Exception) -> str:
    from bookend_lint.text.wording import excerpt

    if isinstance(error, BookendError | OSError | ImportError):
        return excerpt(str(error), 300)
    return describe_bug(error)


def _safe_to_show(text: str) -> str:
    from bookend_lint.report.output import as_text

    return as_text(text.split("\n"))
