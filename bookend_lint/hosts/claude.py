"""Claude Code. Others run its hooks too: Codex the plugin's, Cursor and Copilot the project's."""

from __future__ import annotations

from bookend_lint.core import files
from bookend_lint.core.errors import BookendError
from bookend_lint.core.payload import Payload
from bookend_lint.hosts.base.host import PROMPT_ARGUMENT, Event, Hooks, Host, Moment
from bookend_lint.hosts.base.writes import shell_call, tool_writes

# Not `acceptEdits`, which also approves rm, mv, cp and sed. `dontAsk` refuses all that is not listed.
_HEADLESS = (
    *("claude", "-p", PROMPT_ARGUMENT, "--output-format", "json", "--permission-mode", "dontAsk"),
    *("--strict-mcp-config", "--tools", "Read,Glob,Grep,Edit,Write,Bash"),
    *("--allowedTools", "Edit(./**),Bash(bookend note *),Bash(bookend checkpoint *),Bash(bookend recall *)"),
    *("--disallowedTools", "Edit(./.bookend/**)"),
)
EVENTS = {
    "SessionStart": Moment.START,
    "UserPromptSubmit": Moment.PROMPT,
    "PreToolUse": Moment.BEFORE_TOOL,
    "PostToolUse": Moment.AFTER_TOOL,
    "PostToolUseFailure": Moment.AFTER_TOOL,
    "Stop": Moment.TURN_END,
}

_TAIL_BYTES = 500_000


def read(moment: Moment, payload: Payload) -> Event | None:
    if payload.has("cursor_version"):
        return None
    tool, given = payload.text("tool_name"), payload.part("tool_input")
    shell_text = given.text("command") if tool in ("Bash", "apply_patch") else ""
    command, patch = shell_call(shell_text)
    return Event(
        moment,
        payload.text("session_id"),
        payload.text("cwd"),
        occasion=payload.text("tool_use_id") or payload.text("source"),
        prompt=payload.text("prompt"),
        reply=payload.text("last_assistant_message"),
        tool=tool,
        command=command,
        writes=patch or tool_writes(given),
        compacted=payload.text("source") == "compact",
        subagent=bool(payload.text("agent_id")),
        context_used=lambda: _context_used(payload),
    )


def reply(moment: Moment, name: str, text: str) -> dict[str, object]:
    if moment == Moment.TURN_END:
        return {"decision": "block", "reason": text}
    if moment == Moment.BEFORE_TOOL:
        said = {"permissionDecision": "deny", "permissionDecisionReason": text}
    else:
        said = {"additionalContext": text}
    return {"hookSpecificOutput": {"hookEventName": name, **said}}


def ask(reason: str) -> dict[str, object]:
    said = {"permissionDecision": "ask", "permissionDecisionReason": reason}
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **said}}


def _context_used(payload: Payload) -> float:
    window = payload.part("context_window").number("context_window_size")
    if not window:
        return 0
    usage = last(payload.text("transcript_path"), "usage").part("message").part("usage")
    kinds = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
    return sum(map(usage.number, kinds)) / window


HOST = Host(
    "Claude Code",
    wiring=(".claude/settings.json", ".claude/settings.local.json"),
    hooks=Hooks(EVENTS, read, reply, ask),
    traces=("CLAUDE.md", ".claude"),
    own_folders=(".claude",),
    local_files={"CLAUDE.md": "CLAUDE.local.md", ".claude/settings.json": ".claude/settings.local.json"},
    headless=_HEADLESS,
)


def last(path: str, key: str) -> Payload:
    """The last line that has this key anywhere in it."""
    try:
        tail = files.read_end(path, _TAIL_BYTES) or b""
    except (BookendError, OSError, ValueError):
        return Payload()
    position = tail.rfind(f'"{key}":'.encode())
    if position < 0:
        return Payload()
    line_start = tail.rfind(b"\n", 0, position) + 1
    line, _, _ = tail[line_start:].partition(b"\n")
    return Payload.parse(line) or Payload()
