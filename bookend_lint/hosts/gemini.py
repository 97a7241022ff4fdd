"""Gemini CLI. It has no event for compression, so the reminder's pointer to the state must do."""

import os

from bookend_lint.core.payload import Payload
from bookend_lint.hosts.base.host import EVERY_PAGE, PROMPT_ARGUMENT, Event, Hooks, Host, Moment
from bookend_lint.hosts.base.writes import tool_writes

_POLICY = ".gemini/policies/bookend.toml"
_COPY_POLICY = f"mkdir -p ~/.gemini/policies && cp {_POLICY} ~/.gemini/policies/"
_NIGHT_POLICY = os.path.join(os.path.dirname(__file__), "gemini_night.toml")
EVENTS = {
    "SessionStart": Moment.START,
    "BeforeAgent": Moment.PROMPT,
    "BeforeTool": Moment.BEFORE_TOOL,
    "AfterTool": Moment.AFTER_TOOL,
    "AfterAgent": Moment.TURN_END,
}


def read(moment: Moment, payload: Payload) -> Event:
    given = payload.part("tool_input")
    return Event(
        moment,
        payload.text("session_id"),
        payload.text("cwd"),
        occasion=payload.text("source") or payload.text("timestamp"),
        prompt=_typed_prompt(payload) if moment == Moment.PROMPT else "",
        reply=payload.text("prompt_response"),
        tool=payload.text("tool_name"),
        command=given.text("command"),
        writes=tool_writes(given),
        page=EVERY_PAGE,
    )


def _typed_prompt(payload: Payload) -> str:
    """With `-p`, Gemini puts what the start's hooks said, such as the briefing, in front of the prompt."""
    _, _, typed = payload.text("prompt").rpartition("</hook_context>")
    return typed


def reply(moment: Moment, name: str, text: str) -> dict[str, object]:
    if moment == Moment.BEFORE_TOOL:
        return {"decision": "deny", "reason": text}
    if moment == Moment.TURN_END:
        return {"decision": "block", "reason": text}
    return {"hookSpecificOutput": {"hookEventName": name, "additionalContext": text}}


def ask(reason: str) -> dict[str, object]:
    return {"decision": "ask", "systemMessage": reason}


HOST = Host(
    "Gemini CLI",
    wiring=(".gemini/settings.json",),
    left_to_do={_POLICY: f"So that Gemini CLI asks less, run `{_COPY_POLICY}`."},
    hooks=Hooks(EVENTS, read, reply, ask),
    traces=("GEMINI.md", ".gemini"),
    own_folders=(".gemini",),
    headless=(
        *("gemini", "-p", PROMPT_ARGUMENT, "--approval-mode", "auto_edit", "-o", "json"),
        *("--admin-policy", _NIGHT_POLICY),  # `--policy` would switch off the user's own policies
    ),
)
