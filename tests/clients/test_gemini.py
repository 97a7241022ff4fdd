"""The real Gemini CLI."""

import pytest

from tests.clients.conftest import ALARM, BRIEFING, CLIENTS, LAST_CALL, OVERWRITE, REFUSAL, REMINDER
from tests.clients.model import Turn
from tests.support.sandbox import STATE, TODAY

GEMINI = (CLIENTS / "gemini/node_modules/.bin/gemini", "-m", "gemini-2.5-pro")
ASK = (*GEMINI, "--approval-mode", "auto_edit", "-p")


def shell(command):
    return Turn("run_shell_command", {"command": command})


def write(path):
    return Turn("write_file", {"file_path": path, "content": "speed = 3\n"})


@pytest.fixture
def gemini(machine, launcher):
    machine.wire(launcher, "gemini")
    machine.env |= {
        "GEMINI_API_KEY": "dummy",
        "GOOGLE_GEMINI_BASE_URL": machine.model.url,
        "GEMINI_CLI_TRUST_WORKSPACE": "true",
        "GEMINI_CLI_NO_RELAUNCH": "true",
    }
    settings = {
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "privacy": {"usageStatisticsEnabled": False},
        "general": {"enableAutoUpdate": False},
    }
    machine.configure(".gemini/settings.json", settings)
    return machine


def test_the_briefing_the_protocol_and_the_skill_arrive_and_an_overwrite_is_refused(gemini):
    before = gemini.ws.read(TODAY)
    first, second, third = gemini.run(*ASK, "hello", script=[write(TODAY), write(STATE)])
    assert first.count(BRIEFING) == 1
    assert all(text in first for text in ("Greenhouse sensors", "Bookend Protocol", "bookend-routines"))
    assert REFUSAL in second
    assert gemini.ws.read(TODAY) == before
    assert "error state-stamp" in third


def test_other_shell_commands_are_not_denied_and_a_redirect_is_noticed(gemini):
    assert (
        ALARM in gemini.run(*GEMINI, "--approval-mode", "yolo", "-p", "hello", script=[shell(OVERWRITE)])[1]
    )


def test_the_reminder_comes_and_the_end_of_the_turn_asks_once_though_a_tool_is_used(gemini):
    assert REMINDER not in gemini.run(*ASK, "work", script=[write("pump.py")])[-1]
    gemini.wait(35)
    first, second, _ = gemini.run(*ASK, "go on", "--resume", "latest", script=[Turn(), write("valve.py")])
    assert REMINDER in first
    assert (LAST_CALL in first, LAST_CALL in second) == (False, True)


def test_with_the_policy_the_routines_need_no_permission_but_other_commands_do(gemini, launcher):
    gemini.put_on_path(launcher)
    gemini.configure(".gemini/policies/bookend.toml", gemini.ws.read(".gemini/policies/bookend.toml"))
    gemini.run(*ASK, "go", script=[shell("bookend checkpoint 'Tuned the pump'"), shell("mkdir other")])
    assert "Tuned the pump" in gemini.ws.read(TODAY)
    assert not (gemini.ws.root / "other").exists()


def test_without_bookend_the_start_says_so_and_nothing_is_blocked(gemini, tmp_path):
    gemini.env["XDG_CACHE_HOME"] = str(tmp_path / "empty")
    assert "Bookend is not installed" in gemini.run(*ASK, "work", script=[write("pump.py")])[0]
    assert gemini.ws.read("pump.py")
