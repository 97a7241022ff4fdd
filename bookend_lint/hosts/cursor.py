"""Cursor, from its documentation. That leaves the input of `Write` open, so any usual spelling is read."""

from __future__ import annotations

from bookend_lint.core.payload import Payload
from bookend_lint.hosts.base.host import EVERY_PAGE, Event, Hooks, Host, Moment
from bookend_lint.hosts.base.writes import tool_writes

EVENTS = {
    "sessionStart": Moment.START,
    "beforeSubmitPrompt": Moment.SAID,
    "afterAgentResponse": Moment.SAID,
    "preToolUse": Moment.BEFORE_TOOL,
    "postToolUse": Moment.AFTER_TOOL,
    "stop": Moment.TURN_END,
}


def read(moment: Moment, payload: Payload) -> Event | None:
    if moment == Moment.TURN_END and payload.text("status") in ("aborted", "error"):
        return None
    given = payload.part("tool_input")
    roots = payload.texts("workspace_roots")
    return Event(
        moment,
        payload.text("conversation_id") or payload.text("session_id"),
        payload.text("cwd") or next(iter(roots), ""),
        other_folders=roots,
        occasion=payload.text("tool_use_id"),
        prompt=payload.text("prompt"),
        reply=payload.text("text"),
        tool=payload.text("tool_name"),
        command=given.text("command"),
        writes=tool_writes(given, deletes=payload.text("tool_name") == "Delete"),
        page=EVERY_PAGE,
    )


def reply(moment: Moment, name: str, text: str) -> dict[str, object]:
    if moment == Moment.BEFORE_TOOL:
        # Some versions are reported to give the model only the message that is meant for the user.
        return {"permission": "deny", "agent_message": text, "user_message": text}
    if moment == Moment.TURN_END:
        return {"followup_message": text}
    return {"additional_context": text}


HOST = Host(
    "Cursor",
    wiring=(".cursor/hooks.json",),
    hooks=Hooks(EVENTS, read, reply),
    traces=(".cursor",),
    own_folders=(".cursor",),
)
