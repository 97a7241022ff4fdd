"""Claude Code. Its hook files are read by others too: Codex runs the plugin's, Cursor the project's."""

from bookend_lint.hosts.policy import transcript
from bookend_lint.hosts.policy.event import AFTER_TOOL, BEFORE_TOOL, PROMPT, START, TURN_END, Event, Payload
from bookend_lint.hosts.policy.writes import shell_call, tool_writes

TITLE = "Claude Code"
WIRING = (".claude/settings.json", ".claude/settings.local.json")
LEFT_TO_DO = "Start it in the workspace's own folder, and say that you trust the folder."
EVENTS = {
    "SessionStart": START,
    "UserPromptSubmit": PROMPT,
    "PreToolUse": BEFORE_TOOL,
    "PostToolUse": AFTER_TOOL,
    "PostToolUseFailure": AFTER_TOOL,
    "Stop": TURN_END,
}


def read(moment: str, payload: Payload) -> Event | None:
    if payload.has("cursor_version"):
        return None
    tool, given = payload.text("tool_name"), payload.part("tool_input")
    command, patch = shell_call(given.text("command")) if tool in ("Bash", "apply_patch") else ("", [])
    return Event(
        moment,
        payload.text("session_id"),
        payload.text("cwd"),
        occasion=payload.text("tool_use_id") or payload.text("source"),
        command=command,
        writes=patch or tool_writes(given),
        compacted=payload.text("source") == "compact",
        subagent=bool(payload.text("agent_id")),
        context_used=lambda: _context_used(payload),
    )


def reply(moment: str, name: str, text: str) -> dict[str, object]:
    if moment == TURN_END:
        return {"decision": "block", "reason": text}
    if moment == BEFORE_TOOL:
        said = {"permissionDecision": "deny", "permissionDecisionReason": text}
    else:
        said = {"additionalContext": text}
    return {"hookSpecificOutput": {"hookEventName": name, **said}}


def _context_used(payload: Payload) -> float:
    if not (window := payload.part("context_window").number("context_window_size")):
        return 0
    usage = transcript.last(payload.text("transcript_path"), "usage").part("message").part("usage")
    kinds = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
    return sum(map(usage.number, kinds)) / window
