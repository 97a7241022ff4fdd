"""The real Codex."""

import shutil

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
from tests.support.sandbox import CONFIG, STATE, TODAY
from tests.support.spread import spread_a_large_memory

CODEX = CLIENTS / "codex/node_modules/.bin/codex"
# The flag stands in for the person who reviews the hooks.
ASK = (CODEX, "exec", "--dangerously-bypass-hook-trust", "-s", "workspace-write")


def shell(command, **more):
    return Turn("exec_command", {"cmd": command, "login": False}, **more)


def add_file(path):
    return Turn("apply_patch", f"*** Begin Patch\n*** Add File: {path}\n+speed = 3\n*** End Patch\n")


@pytest.fixture
def codex(machine, launcher):
    machine.wire(launcher, "codex")
    machine.env["MOCK_KEY"] = "dummy"
    settings = [
        "model_provider = 'mock'",
        "check_for_update_on_startup = false",
        "analytics.enabled = false",
        f"projects.'{machine.ws.root}'.trust_level = 'trusted'",
        "[model_providers.mock]",
        "name = 'mock'",
        f"base_url = '{machine.model.url}/v1'",
        "env_key = 'MOCK_KEY'",
    ]
    machine.configure(".codex/config.toml", "\n".join(settings))
    return machine


def test_the_briefing_the_protocol_and_the_skill_arrive_and_an_overwrite_is_refused(codex):
    before = codex.ws.read(TODAY)
    first, second = codex.run(*ASK, "hello", script=[add_file(TODAY)])
    assert first.count(BRIEFING) == 1
    assert all(text in first for text in ("Greenhouse sensors", "Bookend Protocol", "bookend-routines"))
    assert REFUSAL in second
    assert codex.ws.read(TODAY) == before


def test_a_redirect_is_noticed_and_can_be_undone_from_inside_the_sandbox(codex, launcher):
    codex.ws.append(TODAY, "- 14:40 Event: the mister nozzles need descaling\n")
    script = [shell(OVERWRITE), shell(f"{launcher} restore"), add_file(STATE)]
    heard = codex.run(*ASK, "hello", script=script)
    assert ALARM in heard[1]
    assert "descaling" in codex.ws.read(TODAY)
    assert "error state-stamp" in heard[3]


def test_the_reminder_comes_and_the_end_of_the_turn_asks_once(codex):
    assert REMINDER not in codex.run(*ASK, "work", script=[add_file("pump.py")])[-1]
    codex.wait(35)
    first, second = codex.run(*ASK, "resume", "--last", "go on")
    assert REMINDER in first
    assert (LAST_CALL in first, LAST_CALL in second) == (False, True)


def test_a_full_context_is_warned_of_and_the_briefing_returns_after_compaction(codex):
    lines = spread_a_large_memory(codex.ws)
    codex.ws.edit(STATE, "photos are being taken", "before the compaction")
    script = [
        add_file("pump.py"),
        shell("ls", tokens=78_000),
        shell("ls", tokens=78_000),
        shell(f"sed -i s/before/after/ {STATE}", tokens=94_000),
    ]
    heard = codex.run(*ASK, "-c", "model_context_window=100000", "work", script=script)
    assert ["nearly full" in request for request in (heard[1], heard[3])] == [False, True]
    assert "Some work was done." in heard[-1]
    assert all(line in heard[-1].partition(BRIEFING)[2] for line in ("after the compaction", *lines))


def test_the_plugin_works_here_too_and_does_not_brief_twice(codex, release):
    codex.run(CODEX, "plugin", "marketplace", "add", release.root)
    codex.run(CODEX, "plugin", "add", "bookend@bookend")
    assert codex.run(*ASK, "hello")[0].count(BRIEFING) == 1
    codex.ws.remove(".codex/hooks.json")
    lines = spread_a_large_memory(codex.ws)
    first, second = codex.run(*ASK, "hello", script=[add_file(TODAY)])
    assert all(first.count(line) == 1 for line in lines)
    assert REFUSAL in second


def test_a_finished_night_in_a_workspace_without_git(codex, launcher):
    codex.prepare_night(launcher, CODEX)
    shutil.rmtree(codex.ws.root / ".git")
    codex.night(add_file("pump.py"), shell("bookend checkpoint 'Tuned the pump'"), DONE, done=True)
    assert codex.ws.read("pump.py") == "speed = 3\n"
    assert "Tuned the pump" in codex.ws.read("memory/2031-04-10.md")


def test_an_unfinished_night(codex, launcher):
    codex.prepare_night(launcher, CODEX)
    assert codex.night(add_file("pump.py"), NOT_DONE, done=False) == SAYS_NOT_DONE


def test_a_change_to_the_config_from_inside_the_sandbox_is_undone(codex, launcher):
    codex.prepare_night(launcher, CODEX)
    before = codex.ws.read(CONFIG)
    reasons = codex.night(add_file("pump.py"), shell(f"echo 'hooks: false' >>{CONFIG}"), DONE, done=False)
    assert reasons.startswith(f"the night changed its own rules ({CONFIG})")
    assert codex.ws.read(CONFIG) == before


def test_a_decision_and_a_change_of_memory_reach_the_model_unasked(codex):
    def ask(prompt, turn):
        return codex.run(*ASK, prompt, script=[turn])

    assert_that_memory_arrives_unasked(codex.ws, ask, shell)


def test_what_a_killed_session_was_told_reaches_the_next(codex):
    assert_that_nothing_said_is_lost(codex, *ASK)
