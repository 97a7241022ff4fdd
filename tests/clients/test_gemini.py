"""The real Gemini CLI."""

import pytest

from tests.clients.conftest import (
    ALARM,
    BRIEFING,
    CLIENTS,
    DONE,
    LAST_CALL,
    NOT_DONE,
    OVERWRITE,
    REFUSAL,
    REMINDER,
    SAYS_NOT_DONE,
)
from tests.clients.model import Turn
from tests.clients.recall import assert_that_memory_arrives_unasked, assert_that_nothing_said_is_lost
from tests.support.sandbox import CONFIG, STATE, TODAY, Sandbox

GEMINI = CLIENTS / "gemini/node_modules/.bin/gemini"
ASK = (GEMINI, "--approval-mode", "auto_edit", "-p")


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
        "model": {"name": "gemini-2.5-pro"},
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
    assert ALARM in gemini.run(GEMINI, "--approval-mode", "yolo", "-p", "hello", script=[shell(OVERWRITE)])[1]


def test_the_reminder_comes_and_the_end_of_the_turn_asks_once_though_a_tool_is_used(gemini):
    assert REMINDER not in gemini.run(*ASK, "work", script=[write("pump.py")])[-1]
    gemini.wait(35)
    first, second, _ = gemini.run(*ASK, "go on", "--resume", "latest", script=[Turn(), write("valve.py")])
    assert REMINDER in first
    assert (LAST_CALL in first, LAST_CALL in second) == (False, True)


def test_with_the_policy_the_routines_need_no_permission_but_other_commands_do(gemini, launcher):
    gemini.put_on_path(launcher)
    gemini.configure(".gemini/policies/bookend.toml", gemini.ws.read(".gemini/policies/bookend.toml"))
    neighbour = Sandbox(gemini.ws.root.with_name("neighbour"))
    neighbour.start_git().furnish()
    commands = [
        "bookend checkpoint 'Tuned the pump'",
        "mkdir other",
        "bookend check --write-baseline",
        "bookend check --write-'baseline'",
        "bookend note -C ../neighbour 'Tuned the pump'",
    ]
    gemini.run(*ASK, "go", script=map(shell, commands))
    assert "Policy file error" not in gemini.done.stderr
    assert "Tuned the pump" in gemini.ws.read(TODAY)
    assert "Tuned the pump" not in neighbour.read(TODAY)
    assert not (gemini.ws.root / ".bookend/baseline.json").exists()
    assert not (gemini.ws.root / "other").exists()


def test_without_bookend_the_start_says_so_and_nothing_is_blocked(gemini, tmp_path):
    gemini.env["XDG_CACHE_HOME"] = str(tmp_path / "empty")
    assert "Bookend is not installed" in gemini.run(*ASK, "work", script=[write("pump.py")])[0]
    assert gemini.ws.read("pump.py")


def test_a_finished_night(gemini, launcher):
    gemini.prepare_night(launcher, GEMINI)
    gemini.night(write("pump.py"), DONE, done=True)
    assert gemini.ws.read("pump.py") == "speed = 3\n"
    assert "write_file" in gemini.model.tools
    assert gemini.model.tools.isdisjoint(
        {"web_fetch", "google_web_search", "enter_plan_mode", "run_shell_command"}
    )


def test_an_unfinished_night_which_may_not_change_the_config(gemini, launcher):
    gemini.prepare_night(launcher, GEMINI)
    assert gemini.night(write("pump.py"), write(CONFIG), NOT_DONE, done=False) == SAYS_NOT_DONE
    assert "may not change its own settings" in gemini.model.heard[-1]


def test_a_night_that_gemini_stops_for_going_in_circles(gemini, launcher):
    gemini.prepare_night(launcher, GEMINI)
    circles = [Turn("read_file", {"file_path": "pump.py"})] * 15
    assert "Loop detected" in gemini.night(write("pump.py"), *circles, DONE, done=False)


def test_a_decision_and_a_change_of_memory_reach_the_model_unasked(gemini):
    def ask(prompt, turn):
        return gemini.run(GEMINI, "--approval-mode", "yolo", "-p", prompt, script=[turn])

    assert_that_memory_arrives_unasked(gemini.ws, ask, shell)


def test_what_a_killed_session_was_told_reaches_the_next(gemini):
    assert_that_nothing_said_is_lost(gemini, GEMINI, "-p")
