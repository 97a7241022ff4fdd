"""Claude Desktop has no projects, hooks or shell. It reaches the memory through the MCP server."""

import os
import sys

from bookend_lint.hosts.base.host import Host

if sys.platform == "win32":
    _APPLICATIONS = os.environ.get("APPDATA", "~/AppData/Roaming")
elif sys.platform == "darwin":
    _APPLICATIONS = "~/Library/Application Support"
else:
    _APPLICATIONS = "~/.config"

HOST = Host("Claude Desktop", wiring=(), mcp_settings=f"{_APPLICATIONS}/Claude/claude_desktop_config.json")
