"""The real Claude Code."""

import json
import shutil

import pytest

from tests.clients.conftest import ALARM, BRIEFING, CLIENTS, LAST_CALL, OVERWRITE, REFUSAL, REMINDER
from tests.clients.model import Turn
from tests.support.sandbox import CONFIG, EVENTS, STATE, TODAY, Sandbox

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
    claude.ws.edit(STATE, "photos are being taken", "before the compaction")
    script = [
        write(claude, "pump.py"),
        shell("ls", tokens=780_000),
        shell(f"sed -i s/before/after/ {STATE}", tokens=990_000),
    ]
    heard = claude.run(*ASK, "work", script=script)
    assert ["nearly full" in request for request in heard[1:3]] == [False, True]
    assert "Some work was done." in heard[-1]
    assert "after the compaction" in heard[-1].partition(BRIEFING)[2]


def test_the_routines_need_no_permission_but_erasing_does(claude, launcher):
    claude.put_on_path(launcher)
    claude.configure(".claude.json", {"projects": {str(claude.ws.root): {"hasTrustDialogAccepted": True}}})
    commands = [
        "bookend brief",
        "bookend checkpoint 'Tuned the pump'",
        "bookend forget --erase 'metric units'",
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
    assert BRIEFING in bare.run(*ASK, "with the plugin's hooks alone")[0]
    shutil.rmtree(tmp_path / "never used")
    assert "Bookend is not installed yet" in bare.run(*ASK, "with its libraries gone")[0]


def test_a_nightly_run(claude, launcher):
    claude.put_on_path(CLAUDE)
    claude.put_on_path(launcher)
    claude.ws.append(CONFIG, "nightly: {assistant: claude}\n")
    claude.run(launcher, "nightly", "add", "Write the pump's settings down")
    claude.ws.commit()
    claude.wait(11 * 60)
    claude.env |= {key: value for key, value in claude.ws.environment().items() if key.startswith("GIT_")}
    script = [write(claude, "pump.py"), Turn(text="Wrote pump.py.\nOUTCOME: done")]
    first, _ = claude.run(launcher, "nightly", "run", script=script)
    assert "Write the pump's settings down" in first
    assert BRIEFING in first
    assert claude.ws.read("pump.py") == "speed = 3\n"
    assert "- [x] Write the pump's settings down" in claude.ws.read("state/nightly-backlog.md")
    assert "## 2031-04-10" in claude.ws.read("memory/nightly-builds.md")
    assert "Wrap:" not in claude.ws.read(TODAY)
