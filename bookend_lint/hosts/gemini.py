"""Gemini CLI. It has no event for compression, so the reminder's pointer to the state must do."""

from bookend_lint.hosts.policy.event import AFTER_TOOL, BEFORE_TOOL, PROMPT, START, TURN_END, Event, Payload
from bookend_lint.hosts.policy.writes import tool_writes

TITLE = "Gemini CLI"
WIRING = (".gemini/settings.json",)
LEFT_TO_DO = (
    "Say that you trust the folder. To let it run the routines without asking, "
    "copy .gemini/policies/bookend.toml to ~/.gemini/policies/."
)
EVENTS = {
    "SessionStart": START,
    "BeforeAgent": PROMPT,
    "BeforeTool": BEFORE_TOOL,
    "AfterTool": AFTER_TOOL,
    "AfterAgent": TURN_END,
}


def read(moment: str, payload: Payload) -> Event:
    given = payload.part("tool_input")
    return Event(
        moment,
        payload.text("session_id"),
        payload.text("cwd"),
        occasion=payload.text("source") or payload.text("timestamp"),
        command=given.text("command"),
        writes=tool_writes(given),
    )


def reply(moment: str, name: str, text: str) -> dict[str, object]:
    if moment in (BEFORE_TOOL, TURN_END):
        return {"decision": "deny" if moment == BEFORE_TOOL else "block", "reason": text}
    return {"hookSpecificOutput": {"hookEventName": name, "additionalContext": text}}
