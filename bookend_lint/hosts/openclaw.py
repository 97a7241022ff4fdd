"""OpenClaw, whose hooks are JavaScript: the plugin in `.bookend/openclaw` relays them to this file."""

import os
import re

from bookend_lint.core import files
from bookend_lint.core.payload import Payload
from bookend_lint.hosts.base.host import EVERY_PAGE, Event, Hooks, Host, Moment
from bookend_lint.hosts.base.writes import shell_call, tool_writes

_PLUGIN = ".bookend/openclaw"
EVENTS = {
    "session_start": Moment.START,
    "before_prompt_build": Moment.PROMPT,
    "before_tool_call": Moment.BEFORE_TOOL,
    "after_tool_call": Moment.AFTER_TOOL,
    "before_agent_finalize": Moment.TURN_END,
}

# How many characters it loads, unless it is told otherwise. MEMORY.md gets what the other files leave.
_MOST_OF_A_FILE, _MOST_OF_USER, _MOST_IN_ALL = 20_000, 4_000, 60_000
_LOADED_FIRST = ("AGENTS.md", "SOUL.md", "IDENTITY.md", "USER.md", "BOOTSTRAP.md")
_FOR_ITS_REMARKS = 300  # on what it has cut or not found


def read(moment: Moment, payload: Payload) -> Event:
    key, given = payload.text("sessionKey"), payload.part("params")
    command, patch = shell_call(given.text("command") or given.text("input"))
    return Event(
        moment,
        payload.text("sessionId") or key,
        payload.text("cwd"),
        occasion=payload.text("toolCallId") or payload.text("runId"),
        prompt=payload.text("prompt"),
        reply=payload.text("lastAssistantMessage"),
        command=command,
        writes=patch or tool_writes(given),
        compacted=payload.has("compacted"),
        subagent=":subagent:" in key,
        shared=not _is_private(key, payload),
        unattended=payload.text("trigger") not in ("", "user"),
        page=EVERY_PAGE,
        loaded_lines=_loaded_lines if payload.has("loadsMemory") else lambda root: set(),
    )


def reply(moment: Moment, name: str, text: str) -> dict[str, object]:
    return {"text": text}


def _loaded_lines(root: str) -> set[str]:
    """Of a MEMORY.md that is too long, it loads the start and a third as much of the end."""
    room = _MOST_IN_ALL - _FOR_ITS_REMARKS
    for name in _LOADED_FIRST:
        most = _MOST_OF_USER if name == "USER.md" else _MOST_OF_A_FILE
        room -= min(len(_characters(root, name)) // 2, most)
    room, memory = min(room, _MOST_OF_A_FILE), _characters(root, "MEMORY.md")
    if len(memory) // 2 > room:
        quarter = max(0, room - _FOR_ITS_REMARKS) // 4 * 2
        memory = memory[: 3 * quarter] + "\n".encode("utf-16-le") + memory[len(memory) - quarter :]
    return set(memory.decode("utf-16-le", "replace").splitlines())


def _characters(root: str, name: str) -> bytes:
    """A file with two bytes for each character, as JavaScript counts them."""
    return (files.read(os.path.join(root, name)) or b"").decode(errors="replace").encode("utf-16-le")


def _is_private(key: str, payload: Payload) -> bool:
    """Only an agent's main session is known to be its owner's, unless groups are led into it."""
    is_main_session = bool(re.fullmatch("agent:[^:]*:main", key))
    return is_main_session and not payload.has("groupsInMain")


HOST = Host(
    "OpenClaw",
    wiring=(f"{_PLUGIN}/index.js",),
    left_to_do={
        _PLUGIN: f"While OpenClaw is running, read and run `sh {_PLUGIN}/connect.sh`. Then restart OpenClaw."
    },
    instructions_limit=(_MOST_OF_A_FILE, "characters"),
    hooks=Hooks(EVENTS, read, reply),
    traces=("SOUL.md", "IDENTITY.md"),
    standalone=True,
)
