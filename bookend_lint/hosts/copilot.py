"""GitHub Copilot CLI. Its events have Claude Code's names, but its tools and replies are its own."""

from bookend_lint.core.payload import Payload
from bookend_lint.hosts import claude
from bookend_lint.hosts.base.host import EVERY_PAGE, Event, Hooks, Host, Moment
from bookend_lint.hosts.base.writes import shell_call, tool_writes


def read(moment: Moment, payload: Payload) -> Event:
    given = payload.part("tool_input")
    # The input of a patch is its text, and not an object.
    command, patch = shell_call(payload.text("tool_input") or given.text("command"))
    return Event(
        moment,
        payload.text("parent_agent_id") or payload.text("session_id"),
        payload.text("cwd"),
        occasion=payload.text("timestamp") or payload.text("source"),
        prompt=payload.text("prompt"),
        tool=payload.text("tool_name"),
        command=command,
        writes=patch or tool_writes(given),
        subagent=payload.has("agent_id"),
        page=EVERY_PAGE,
    )


def reply(moment: Moment, name: str, text: str) -> dict[str, object]:
    if moment == Moment.TURN_END:
        return {"decision": "block", "reason": text}
    if moment == Moment.BEFORE_TOOL:
        return {"permissionDecision": "deny", "permissionDecisionReason": text}
    return {"additionalContext": text}


def ask(reason: str) -> dict[str, object]:
    return {"permissionDecision": "ask", "permissionDecisionReason": reason}


HOST = Host(
    "GitHub Copilot",
    wiring=(".github/hooks/bookend.json",),
    hooks=Hooks(claude.EVENTS, read, reply, ask),
    traces=(".github/copilot-instructions.md",),
    own_folders=(".agents", ".github/hooks"),
)
