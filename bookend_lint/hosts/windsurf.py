"""Windsurf reads AGENTS.md and the skill. Its hooks cannot add context, so it gets the MCP server."""

from bookend_lint.hosts.base.host import Host

HOST = Host(
    "Windsurf",
    wiring=(".agents/skills/bookend-routines/SKILL.md",),
    traces=(".windsurf",),
    own_folders=(".agents", ".devin"),
    mcp_settings=".devin/mcp_config.json",
)
