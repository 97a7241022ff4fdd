import json

from tests.support.sandbox import CONFIG

WIRED = '{"hooks": {"Stop": [{"hooks": [{"command": "bookend hook %s || true"}]}]}}'


def test_each_host_is_shown_as_wired_or_not_with_its_last_firing_and_failure(ws, assistant):
    ws.write(".claude/settings.json", WIRED % "claude")
    ws.write(".codex/hooks.json", WIRED % "codex")
    ws.write(".gemini/settings.json", '{"theme": "dark"}')
    ws.ok("hook", "claude", stdin="{")
    assistant.wait(5)
    assistant.prompt()
    assistant.wait(10)
    screen = ws.ok("status")
    assert "claude: wired, last fired 10 minutes ago" in screen
    assert "claude: failed 15 minutes ago: what the host sent was not JSON" in screen
    assert "codex: wired, never fired" in screen
    assert "not wired: copilot, cursor, gemini, openclaw, windsurf" in screen
    assert json.loads(ws.ok("status", "--format", "json"))["hosts"][0] == {
        "name": "claude",
        "wired": True,
        "hooks": True,
        "last_fired": "2031-04-09T14:50:00+02:00",
        "failures": [{"at": "2031-04-09T14:45:00+02:00", "message": "what the host sent was not JSON"}],
    }


def test_a_plugins_hook_and_the_switch_show_too(ws, assistant):
    assistant.prompt()
    ws.append(CONFIG, "hooks: off\n")
    screen = ws.ok("status")
    assert "claude: not wired in this folder, last fired" in screen
    assert "switched off" in screen
