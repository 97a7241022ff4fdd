"""OpenClaw, whose hooks are JavaScript: the plugin in `.bookend/openclaw` relays them to this file."""

import re

from bookend_lint.core.payload import Payload
from bookend_lint.hosts.base.host import Event, Hooks, Host, Moment
from bookend_lint.hosts.base.writes import shell_call, tool_writes

EVENTS = {
    "session_start": Moment.START,
    "before_prompt_build": Moment.PROMPT,
    "before_tool_call": Moment.BEFORE_TOOL,
    "after_tool_call": Moment.AFTER_TOOL,
    "before_agent_finalize": Moment.TURN_END,
}


def read(moment: Moment, payload: Payload) -> Event:
    key, given = payload.text("sessionKey"), payload.part("params")
    command, patch = shell_call(given.text("command") or given.text("input"))
    return Event(
        moment,
        payload.text("sessionId") or key,
        payload.text("cwd"),
        occasion=payload.text("toolCallId") or payload.text("runId"),
        prompt=payload.text("prompt"),
        command=command,
        writes=patch or tool_writes(given),
        compacted=payload.has("compacted"),
        subagent=":subagent:" in key,
        shared=not _is_private(key, payload),
        unattended=payload.text("trigger") not in ("", "user"),
    )


def reply(moment: Moment, name: str, text: str) -> dict[str, object]:
    return {"text": text}


def _is_private(key: str, payload: Payload) -> bool:
    """Only an agent's main session is known to be its owner's, unless groups are led into it."""
    is_main_session = bool(re.fullmatch("agent:[^:]*:main", key))
    return is_main_session and not payload.has("groupsInMain")


HOST = Host(
    "OpenClaw",
    wiring=(".bookend/openclaw/index.js",),
    left_to_do=(
        "With its gateway running, read and run `sh .bookend/openclaw/connect.sh`. "
        "That lets the plugin in, and adds the morning and nightly jobs."
    ),
    hooks=Hooks(EVENTS, read, reply),
    traces=("SOUL.md", "IDENTITY.md"),
    standalone=True,
)
