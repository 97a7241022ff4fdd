"""The real GitHub Copilot CLI."""

import json

import pytest

from tests.clients.conftest import ALARM, BRIEFING, CLIENTS, LAST_CALL, OVERWRITE, REFUSAL, REMINDER
from tests.clients.model import Turn
from tests.clients.recall import assert_that_memory_arrives_unasked
from tests.support.sandbox import STATE, TODAY

COPILOT = next(CLIENTS.glob("copilot/node_modules/@github/copilot-*/copilot"))


def shell(command):
    return Turn("bash", {"command": command, "description": "Run it"})


def empty_out(ws, path):
    return Turn("edit", {"path": str(ws.root / path), "old_str": ws.read(path), "new_str": "speed = 3\n"})


@pytest.fixture
def copilot(machine):
    machine.env |= {
        "COPILOT_OFFLINE": "true",
        "COPILOT_PROVIDER_BASE_URL": f"{machine.model.url}/v1",
        "COPILOT_PROVIDER_API_KEY": "dummy",
        "COPILOT_MODEL": "gpt-4.1",
        "COPILOT_ALLOW_ALL": "true",
    }
    return machine


@pytest.mark.parametrize("wired_for", [["copilot"], ["claude"], ["claude", "copilot"]], ids="+".join)
def test_it_is_briefed_once_and_guarded_through_either_hosts_settings(copilot, launcher, wired_for):
    ws = copilot.ws
    copilot.wire(launcher, *wired_for)
    before = ws.read(TODAY)
    first, second, third = copilot.run(
        COPILOT, "-p", "hello", script=[empty_out(ws, TODAY), empty_out(ws, STATE)]
    )
    assert first.count(BRIEFING) == 1
    assert all(text in first for text in ("Greenhouse sensors", "Bookend Protocol", "bookend-routines"))
    assert second.count(REFUSAL) == 1
    assert ws.read(TODAY) == before
    assert third.count("error state-stamp") == 1
    hosts = json.loads(ws.ok("status", "--format", "json"))["hosts"]
    assert [host["name"] for host in hosts if host["last_fired"]] == ["copilot"]


def test_a_patch_is_refused_and_a_redirect_is_noticed(copilot, launcher):
    copilot.wire(launcher, "copilot")
    copilot.env["COPILOT_MODEL"] = "gpt-5.2-codex"  # the model decides which tools are offered
    patch = Turn("apply_patch", {"input": f"*** Begin Patch\n*** Delete File: {TODAY}\n*** End Patch\n"})
    _, second, third = copilot.run(COPILOT, "-p", "hello", script=[patch, shell(f"{OVERWRITE}; false")])
    assert REFUSAL in second
    assert ALARM in third


def test_erasing_asks_although_all_is_allowed(copilot, launcher):
    copilot.wire(launcher, "copilot")
    before = copilot.ws.files()
    _, second = copilot.run(COPILOT, "-p", "hello", script=[shell("bookend forget --erase 'wet bulb'")])
    assert "unable to ask user" in second
    assert copilot.ws.files() == before


def test_unsaved_work_gets_a_reminder_and_one_request_at_the_end_of_the_turn(copilot, launcher):
    copilot.wire(launcher, "copilot")
    session = "--session-id=0b00e4d0-0000-4000-8000-000000000001"
    copilot.run(COPILOT, session, "-p", "hello", script=[shell("touch pump.py")])
    copilot.wait(31)
    first, second = copilot.run(COPILOT, session, "-p", "go on")
    assert REMINDER in first
    assert LAST_CALL in second


def test_memory_arrives_unasked(copilot, launcher):
    def ask(prompt, *script):
        return copilot.run(COPILOT, "-p", prompt, script=script)

    copilot.wire(launcher, "copilot")
    assert_that_memory_arrives_unasked(copilot.ws, ask, shell)


def test_without_bookend_tools_still_run_and_the_model_is_told(copilot, launcher, tmp_path, cache):
    copilot.wire(launcher, "copilot")
    copilot.env |= {"XDG_CACHE_HOME": str(tmp_path / "empty"), "COPILOT_CACHE_HOME": str(cache / "copilot")}
    first, _ = copilot.run(COPILOT, "-p", "hello", script=[shell("touch pump.py")])
    assert "Bookend is not installed" in first
    assert (copilot.ws.root / "pump.py").exists()
