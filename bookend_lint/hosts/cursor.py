"""Cursor, from its documentation. That leaves the input of `Write` open, so any usual spelling is read."""

from bookend_lint.hosts.policy.event import AFTER_TOOL, BEFORE_TOOL, START, TURN_END, Event, Payload
from bookend_lint.hosts.policy.writes import tool_writes

TITLE = "Cursor"
WIRING = (".cursor/hooks.json",)
LEFT_TO_DO = "Say that you trust the workspace, and allow `bookend` when it first asks."
EVENTS = {"sessionStart": START, "preToolUse": BEFORE_TOOL, "postToolUse": AFTER_TOOL, "stop": TURN_END}


def read(moment: str, payload: Payload) -> Event | None:
    if moment == TURN_END and payload.text("status") in ("aborted", "error"):
        return None
    given = payload.part("tool_input")
    return Event(
        moment,
        payload.text("conversation_id") or payload.text("session_id"),
        payload.text("cwd") or next(iter(payload.texts("workspace_roots")), ""),
        occasion=payload.text("tool_use_id"),
        command=given.text("command"),
        writes=tool_writes(given, deletes=payload.text("tool_name") == "Delete"),
    )


def reply(moment: str, name: str, text: str) -> dict[str, object]:
    if moment == BEFORE_TOOL:
        return {"permission": "deny", "agent_message": text}
    return {"followup_message" if moment == TURN_END else "additional_context": text}
