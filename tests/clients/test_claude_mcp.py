"""The MCP server, as the launcher starts it for the real Claude Code. No hook is wired."""

import json

from tests.clients.conftest import BRIEFING
from tests.clients.model import Turn
from tests.clients.test_claude import CLAUDE, bare  # noqa: F401
from tests.support.sandbox import MEMORY, STATE, TODAY, credential


def tool(name, **arguments):
    return Turn(f"mcp__bookend__{name}", arguments)


def test_a_session_through_the_tools_alone(bare, launcher):  # noqa: F811
    ws = bare.ws.start_git().furnish()
    bare.run(launcher, "mcp")  # the first use installs the SDK, and ends with its input
    assert bare.done.stdout == ""
    server = {"command": str(launcher), "args": ["mcp"]}
    allowed = [f"mcp__bookend__{name}" for name in ("brief", "note", "checkpoint", "forget")]
    first, briefed, noted, _, refused, _, last = bare.run(
        *(CLAUDE, "-p", "hello", "--mcp-config", json.dumps({"mcpServers": {"bookend": server}})),
        *("--allowedTools", *allowed),
        script=[
            tool("brief"),
            tool("note", text=f"the gateway takes {credential()}"),
            tool("checkpoint", summary="the gateway is flashed", task=["Test the north vent"]),
            tool("checkpoint", close=["Moon base"]),
            tool("forget", **{"text": "metric units", "in": MEMORY}),
            tool("erase", text="wet bulb"),
        ],
    )
    assert "This is your memory of this user" in first
    assert BRIEFING not in first
    assert BRIEFING in briefed
    assert "Greenhouse sensors" in briefed
    assert "the gateway takes [redacted]" in noted
    assert "the gateway takes [redacted]" in ws.read(TODAY)
    assert "- [ ] Test the north vent" in ws.read(STATE)
    assert "Error executing tool checkpoint" in refused
    assert "metric units" not in ws.read(MEMORY)
    assert "permission" in last.removeprefix(refused)
    assert "wet bulb" in ws.read(MEMORY)
