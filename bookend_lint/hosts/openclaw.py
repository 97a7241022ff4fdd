"""OpenClaw, whose hooks are JavaScript: the plugin in `.bookend/openclaw` relays them to this file."""

from bookend_lint.hosts.policy.event import AFTER_TOOL, BEFORE_TOOL, PROMPT, START, TURN_END, Event, Payload
from bookend_lint.hosts.policy.writes import shell_call, tool_writes

TITLE = "OpenClaw"
WIRING = (".bookend/openclaw/index.js",)
LEFT_TO_DO = (
    "With its gateway running, read and run `sh .bookend/openclaw/connect.sh`. "
    "That lets the plugin in, and adds the morning and nightly jobs."
)
EVENTS = {
    "session_start": START,
    "before_prompt_build": PROMPT,
    "before_tool_call": BEFORE_TOOL,
    "after_tool_call": AFTER_TOOL,
    "before_agent_finalize": TURN_END,
}


def read(moment: str, payload: Payload) -> Event:
    key, given = payload.text("sessionKey"), payload.part("params")
    command, patch = shell_call(given.text("command") or given.text("input"))
    return Event(
        moment,
        payload.text("sessionId") or key,
        payload.text("cwd"),
        occasion=payload.text("toolCallId") or payload.text("runId"),
        command=command,
        writes=patch or tool_writes(given),
        subagent=":subagent:" in key,
        shared=not _is_private(key, payload),
        unattended=payload.text("trigger") not in ("", "user"),
    )


def reply(moment: str, name: str, text: str) -> dict[str, object]:
    return {"text": text}


def _is_private(key: str, payload: Payload) -> bool:
    """Only an agent's main session is known to be its owner's, unless groups are led into it."""
    return (
        key.split(":")[::2] == ["agent", "main"] and key.count(":") == 2 and not payload.has("groupsInMain")
    )
