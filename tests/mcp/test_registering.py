"""`bookend init --host`, for the hosts that get the MCP server."""

import json
import os

import pytest

from bookend_lint import hosts
from tests.support.mcp import connect_to_program
from tests.support.sandbox import Sandbox

pytestmark = pytest.mark.slow
SETTINGS = hosts.load("claude-desktop").mcp_settings.removeprefix("~/")
THEIRS = '{\n\t"mcpServers": {\n\t\t"bookend": {"command": "sh", "args": ["mcp", "-C", "/other"]}\n\t}\n}\n'


@pytest.fixture
def home(tmp_path):
    return Sandbox(tmp_path / "home")


def init(ws, home, host, *more):
    return ws.ok("init", "--host", host, "--hook", "none", *more, HOME=str(home.root))


def test_windsurf_gets_the_skill_and_a_server_with_no_path_of_this_machine(ws, home):
    ws.write(".devin/mcp_config.json", '{"mcpServers": {"tides": {"command": "tides"}}}')
    init(ws, home, "windsurf")
    assert json.loads(ws.read(".devin/mcp_config.json"))["mcpServers"] == {
        "tides": {"command": "tides"},
        "bookend": {"command": "bookend", "args": ["mcp"]},
    }
    assert ".agents/skills/bookend-routines/SKILL.md" in ws.files()
    assert home.files() == {}


def test_claude_desktop_gets_a_server_that_starts_from_any_folder(ws, home):
    assert "claude_desktop_config.json" in init(ws, home, "claude-desktop", "--dry-run")
    assert home.files() == {}
    assert "restart the app" in init(ws, home, "claude-desktop")
    entry = json.loads(home.read(SETTINGS))["mcpServers"]["bookend"]
    assert os.path.isabs(entry["command"])
    with connect_to_program(ws, entry["command"], entry["args"]) as server:
        assert "Greenhouse sensors" in server.ok("brief")


def test_a_second_workspace_gets_a_name_of_its_own_once(ws, home):
    home.write(SETTINGS, THEIRS)
    init(ws, home, "claude-desktop")
    written = home.read(SETTINGS)
    assert written.startswith(THEIRS.removesuffix("\n\t}\n}\n"))
    assert json.loads(written)["mcpServers"]["bookend-2"]["args"] == ["mcp", "-C", str(ws.root)]
    assert "Nothing to add" in init(ws, home, "claude-desktop")
    assert home.read(SETTINGS) == written


@pytest.mark.parametrize(
    ("settings", "cure"),
    [
        ('{"mcpServers": {},}', "not plain JSON"),
        ('{"mcpServers": []}', "not an object"),
        ('{"mcpServers": {"b": {"command": "/gone/bookend", "args": ["mcp", "-C", "ROOT"]}}}', "is gone"),
    ],
)
def test_settings_that_cannot_work_are_left_alone_and_named(ws, home, settings, cure):
    settings = settings.replace("ROOT", str(ws.root))
    home.write(SETTINGS, settings)
    assert cure in init(ws, home, "claude-desktop")
    assert home.read(SETTINGS) == settings
