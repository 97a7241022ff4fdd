"""The real Claude Code."""

import json
import os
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
from tests.support.programs import require
from tests.support.sandbox import CONFIG, EVENTS, STATE, TODAY, Sandbox
from tests.support.spread import spread_a_large_memory

(CLAUDE,) = CLIENTS.glob("claude/node_modules/@anthropic-ai/claude-code-*/claude")
ASK = (CLAUDE, "--permission-mode", "acceptEdits", "-p")
SKILL = '"morning briefing"'


def shell(command, **more):
    return Turn("Bash", {"command": command}, **more)


def write(machine, path, content="speed = 3\n"):
    return Turn("Write", {"file_path": str(machine.ws.root / path), "content": content})


@pytest.fixture
def bare(machine):
    machine.env |= {
        "ANTHROPIC_BASE_URL": machine.model.url,
        "ANTHROPIC_API_KEY": "dummy",
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "DISABLE_AUTOUPDATER": "1",
    }
    return machine


@pytest.fixture
def claude(bare, launcher):
    bare.wire(launcher, "claude")
    return bare


def test_the_briefing_the_protocol_and_the_skill_arrive_and_an_overwrite_is_refused(claude):
    before = claude.ws.read(TODAY)
    first, second = claude.run(*ASK, "hello", script=[write(claude, TODAY)])
    assert first.count(BRIEFING) == 1
    assert all(text in first for text in ("Greenhouse sensors", "Bookend Protocol", SKILL))
    assert REFUSAL in second
    assert claude.ws.read(TODAY) == before


@pytest.mark.parametrize("ending", ["", "; false"])
def test_a_redirect_is_noticed_and_undone_even_if_its_command_fails(claude, launcher, ending):
    claude.ws.append(TODAY, "- 14:40 Event: the mister nozzles need descaling\n")
    heard = claude.run(
        *ASK,
        "hello",
        "--allowedTools",
        "Bash",
        script=[shell(OVERWRITE + ending), shell(f"{launcher} restore")],
    )
    assert ALARM in heard[1]
    assert all(
        text in claude.ws.read(TODAY) for text in ("descaling", "summary of the afternoon", *EVENTS[2:])
    )


@pytest.mark.parametrize("route", ["project", "plugin"])
def test_the_hooks_run_in_powershell_as_on_windows_without_git_bash(claude, launcher, tmp_path, route):
    plugin = Sandbox(shutil.copytree(launcher.parents[1], tmp_path / "the plugin"))
    in_powershell = '"shell": "powershell", "type": "command"'
    plugin.edit("hooks/hooks.json", '"type": "command"', in_powershell)
    claude.ws.edit(".claude/settings.json", '"type": "command"', in_powershell)
    options = []
    if route == "plugin":
        claude.ws.remove(".claude/settings.json")
        options = ["--plugin-dir", plugin.root]
    claude.put_on_path(launcher)
    (claude.programs / "python").symlink_to("python3")
    claude.env["PATH"] += f":{os.path.dirname(require('pwsh'))}"
    claude.env |= {"DOTNET_ROOT": os.environ.get("DOTNET_ROOT", ""), "POWERSHELL_TELEMETRY_OPTOUT": "1"}

    first, second = claude.run(*ASK, "hello", *options, script=[write(claude, TODAY)])
    assert first.count(BRIEFING) == 1
    assert REFUSAL in second


def test_lint_errors_come_in_the_same_turn(claude):
    assert (
        "error state-stamp"
        in claude.run(*ASK, "hello", script=[write(claude, STATE, "# Current State\n")])[1]
    )


def test_the_reminder_comes_and_the_end_of_the_turn_asks_once(claude):
    assert REMINDER not in claude.run(*ASK, "work", script=[write(claude, "pump.py")])[-1]
    claude.wait(35)
    first, second = claude.run(*ASK, "go on", "--continue")
    assert REMINDER in first
    assert (LAST_CALL in first, LAST_CALL in second) == (False, True)


def test_a_full_context_is_warned_of_and_the_briefing_returns_after_compaction(claude):
    lines = spread_a_large_memory(claude.ws)
    claude.ws.edit(STATE, "photos are being taken", "before the compaction")
    script = [
        write(claude, "pump.py"),
        shell("sleep 1", tokens=780_000),  # a quick tool ends before Claude has written down that count
        shell(f"sed -i s/before/after/ {STATE}", tokens=990_000),
    ]
    heard = claude.run(*ASK, "work", script=script)
    assert ["nearly full" in request for request in heard[1:3]] == [False, True]
    assert "Some work was done." in heard[-1]
    assert all(line in heard[-1].partition(BRIEFING)[2] for line in ("after the compaction", *lines))


def test_the_routines_need_no_permission_but_their_risky_forms_do(claude, launcher):
    claude.put_on_path(launcher)
    claude.configure(".claude.json", {"projects": {str(claude.ws.root): {"hasTrustDialogAccepted": True}}})
    Sandbox(claude.ws.root.with_name("other")).start_git().furnish()
    commands = [
        "bookend brief -C .",
        "bookend checkpoint 'Tuned the pump'",
        "bookend forget --erase 'metric units'",
        "bookend check --write-baseline",
        "bookend note --verbatim rain",
        "bookend restore --all MEMORY.md",
        "bookend note -C ../other rain",
        "bookend check --fix ../other",
    ]
    claude.run(
        CLAUDE,
        "--permission-mode",
        "dontAsk",
        "-p",
        "go",
        "--output-format",
        "json",
        script=map(shell, commands),
    )
    denied = json.loads(claude.done.stdout)["permission_denials"]
    assert [denial["tool_input"]["command"] for denial in denied] == commands[2:]
    assert "Tuned the pump" in claude.ws.read(TODAY)


def test_without_bookend_the_start_says_so_and_nothing_is_blocked(claude, tmp_path):
    claude.env["XDG_CACHE_HOME"] = str(tmp_path / "empty")
    assert "Bookend is not installed" in claude.run(*ASK, "work", script=[write(claude, "pump.py")])[0]
    assert claude.ws.read("pump.py")


@pytest.mark.parametrize("manifest", [".", ".claude-plugin/plugin.json"])
def test_the_plugin_is_valid(bare, release, manifest):
    bare.run(CLAUDE, "plugin", "validate", "--strict", release.root / manifest)
    assert "passed" in bare.done.stdout


def test_from_installing_the_plugin_to_a_briefed_session(bare, release, tmp_path):
    """From a git source: a plugin in a local folder is used in place, which hides what is missing."""
    bare.env["XDG_CACHE_HOME"] = str(tmp_path / "never used")
    origin = shutil.copytree(release.root, tmp_path / "origin")
    listing = json.loads(release.read(".claude-plugin/marketplace.json"))
    listing["plugins"][0]["source"] = {"source": "url", "url": origin.as_uri()}
    Sandbox(tmp_path / "market").write(".claude-plugin/marketplace.json", json.dumps(listing))
    bare.run(CLAUDE, "plugin", "marketplace", "add", tmp_path / "market")
    bare.run(CLAUDE, "plugin", "install", "bookend")
    shutil.rmtree(origin)

    (outside,) = bare.run(*ASK, "hello")
    assert SKILL in outside
    assert "Bookend is not installed" not in outside
    assert list(bare.ws.root.iterdir()) == []

    steps = [
        "bookend init --host claude --data auto_memory=false",
        "bookend checkpoint Began --thread 'Figs [HIGH]: repot them'",
    ]
    assert "Set up Bookend here" in bare.run(CLAUDE, "-p", "/setup", script=map(shell, steps))[0]
    assert bare.ws.findings() == set()

    first, second = bare.run(*ASK, "good morning", script=[write(bare, TODAY)])
    assert first.count(BRIEFING) == 1
    assert "repot them" in first
    assert REFUSAL in second
    assert ["/.claude/projects/" in request for request in (outside, first)] == [True, False]

    shutil.rmtree(bare.ws.root / ".claude")
    lines = spread_a_large_memory(bare.ws)
    (alone,) = bare.run(*ASK, "with the plugin's hooks alone")
    assert all(alone.count(line) == 1 for line in lines)
    shutil.rmtree(tmp_path / "never used")
    assert "Bookend is not installed yet" in bare.run(*ASK, "with its libraries gone")[0]


def test_a_finished_night(claude, launcher):
    claude.prepare_night(launcher, CLAUDE)
    claude.night(write(claude, "pump.py"), shell("bookend checkpoint 'Tuned the pump'"), DONE, done=True)
    assert claude.ws.read("pump.py") == "speed = 3\n"
    assert "Tuned the pump" in claude.ws.read("memory/2031-04-10.md")
    assert "Wrap: closed on 2031-04-10" in claude.ws.read(TODAY)
    assert claude.model.tools.isdisjoint({"Agent", "ToolSearch", "WebFetch", "WebSearch"})


def test_an_unfinished_night(claude, launcher):
    claude.prepare_night(launcher, CLAUDE)
    assert claude.night(write(claude, "pump.py"), NOT_DONE, done=False) == SAYS_NOT_DONE


def test_a_night_may_not_delete_or_change_its_settings(claude, launcher):
    claude.prepare_night(launcher, CLAUDE)
    claude.ws.write("valve.py", "open = True\n")
    script = [
        shell("rm valve.py"),
        shell("sed -i s/True/False/ valve.py"),
        write(claude, CONFIG),
        write(claude, ".claude/settings.local.json", "{}"),
    ]
    reasons = claude.night(*script, DONE, done=False)
    assert reasons.startswith("the assistant was refused 4 actions, first Bash rm valve.py")
    assert claude.ws.read("valve.py") == "open = True\n"


def test_a_decision_and_a_change_of_memory_reach_the_model_unasked(claude):
    def ask(prompt, turn):
        return claude.run(*ASK, prompt, "--allowedTools", "Bash", script=[turn])

    assert_that_memory_arrives_unasked(claude.ws, ask, shell)


def test_what_a_killed_session_was_told_reaches_the_next(claude):
    assert_that_nothing_said_is_lost(claude, *ASK)
