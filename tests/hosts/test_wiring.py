"""The hosts' settings, the skill and the plugin. The real clients try them in tests/clients."""

import json
import re

import pytest
import yaml

from bookend_lint import __version__, hosts
from bookend_lint.usage import command_names
from tests.support.programs import bare_path, require
from tests.support.sandbox import REPOSITORY, Sandbox
from tests.support.template import ANSWERS, copy, load

pytestmark = pytest.mark.slow
pytest_plugins = "tests.support.template"

SKILL = ".agents/skills/bookend-routines/SKILL.md"
CLAUDE = ".claude/settings.json"
WITH_COMMANDS = ["claude", "codex", "copilot", "cursor", "gemini"]
IN_TEMPLATE = [name for name, host in hosts.all_hosts().items() if host.wiring]


def commands(settings):
    """Each event's command, in Cursor's flat shape or in that of the others."""
    return {event: entry.get("hooks", [entry])[0]["command"] for event, (entry,) in settings["hooks"].items()}


def wiring(workspace, host):
    return json.loads(workspace.read(hosts.load(host).wiring[0]))


@pytest.fixture(scope="module")
def wired(release, tmp_path_factory):
    """Shared: do not change it."""
    return copy(release, Sandbox(tmp_path_factory.mktemp("wired")), assistants=IN_TEMPLATE)


def test_the_template_asks_about_every_host_and_wires_it(wired):
    question = yaml.safe_load((REPOSITORY / "copier.yml").read_bytes())["assistants"]
    assert sorted(question["choices"].values()) == IN_TEMPLATE
    assert all(host["wired"] for host in json.loads(wired.ok("status", "--format", "json"))["hosts"])


@pytest.mark.parametrize(
    ("host", "folders"),
    [("claude", {".claude"}), ("codex", {".codex", ".agents"}), ("windsurf", {".agents"})],
)
def test_only_the_chosen_hosts_get_files(release, folder, host, folders):
    files = copy(release, folder, assistants=[host], ci=False).files()
    assert {name.split("/")[0] for name in files if "/" in name} == {".bookend", "memory", "state", *folders}
    assert not any("openclaw" in name or "wiring" in name for name in files)


@pytest.mark.parametrize("host", WITH_COMMANDS)
def test_each_command_is_for_an_event_that_is_answered_and_briefs_at_the_start(wired, ws, host):
    found = commands(wiring(wired, host))
    events = hosts.load(host).hooks.events
    assert {events[event] for event in found} == set(events.values())
    start = next(iter(found))
    done = ws.spawn("sh", "-c", found[start], stdin=json.dumps({"hook_event_name": start}))
    assert "Greenhouse sensors" in done.stdout


@pytest.mark.parametrize("host", WITH_COMMANDS)
def test_without_bookend_every_command_succeeds_and_only_the_start_speaks(wired, ws, tmp_path, host):
    env = {"PATH": bare_path(tmp_path / "bin", "sh"), "HOME": str(tmp_path), "XDG_CACHE_HOME": ""}
    start, *others = (
        ws.spawn("sh", "-c", command, **env) for command in commands(wiring(wired, host)).values()
    )
    assert "not installed" in str(json.loads(start.stdout))
    assert {(done.returncode, done.stdout) for done in others} == {(start.returncode, "")} == {(0, "")}


def in_powershell(ws, command, **options):
    """Run a command in the real PowerShell, which is told to stay off the network."""
    offline = {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    return ws.spawn(require("pwsh"), "-NoProfile", "-Command", command, **offline, **options)


@pytest.mark.parametrize("host", WITH_COMMANDS)
def test_the_command_for_windows_briefs_in_powershell(wired, ws, host):
    event, (entry,) = next(iter(wiring(wired, host)["hooks"].items()))
    hook, *_ = entry.get("hooks", [entry])
    command = hook.get("commandWindows", hook["command"])
    done = in_powershell(ws, command, stdin=json.dumps({"hook_event_name": event}))
    assert (done.returncode, done.stderr) == (0, "")
    assert "Greenhouse sensors" in str(json.loads(done.stdout))


def test_in_powershell_the_input_may_be_piped_and_bookend_may_be_missing(wired, ws):
    command = commands(wiring(wired, "cursor"))["sessionStart"]
    event = json.dumps({"hook_event_name": "sessionStart"})
    assert "Greenhouse sensors" in in_powershell(ws, f"'{event}' | & {{ $input | {command} }}").stdout
    done = in_powershell(ws, f"$env:PATH = ''; {command}")
    assert (done.returncode, done.stdout) == (0, "")


def test_the_plugins_command_starts_the_launcher_in_either_shell(ws, tmp_path):
    command = commands(json.loads((REPOSITORY / "hooks/hooks.json").read_bytes()))["SessionStart"]
    command = command.replace("${CLAUDE_PLUGIN_ROOT}", str(REPOSITORY))
    options = {"stdin": '{"hook_event_name": "SessionStart"}', "XDG_CACHE_HOME": str(tmp_path / "cache")}
    for done in (ws.spawn("sh", "-c", command, **options), in_powershell(ws, command, **options)):
        assert done.returncode == 0
        assert "not installed yet" in str(json.loads(done.stdout))


def test_a_launcher_that_is_not_set_up_says_so_at_the_start_of_a_session_only(release, ws, tmp_path):
    def said(event):
        stdin = json.dumps({"hook_event_name": event})
        return ws.spawn(
            release.root / "bin/bookend",
            "hook",
            "claude",
            stdin=stdin,
            XDG_CACHE_HOME=str(tmp_path / "cache"),
        ).stdout

    assert "--version" in json.loads(said("SessionStart"))["hookSpecificOutput"]["additionalContext"]
    assert said("Stop") == ""
    assert not (tmp_path / "cache").exists()


def test_a_host_is_added_later_into_the_settings_that_exist(folder):
    folder.ok("init")
    own = {"hooks": [{"type": "command", "command": "./greet"}]}
    folder.write(
        ".gemini/settings.json", json.dumps({"ui": {"theme": "dark"}, "hooks": {"SessionStart": [own]}})
    )
    said = folder.ok("init", "--host", "gemini", "--host", "codex")
    assert re.findall("Codex|Gemini CLI|OpenClaw", said) == ["Codex", "Gemini CLI"]
    merged = wiring(folder, "gemini")
    assert merged["ui"] == {"theme": "dark"}
    assert [entry == own for entry in merged["hooks"]["SessionStart"]] == [True, False]
    assert load(folder, ANSWERS)["assistants"] == ["claude", "codex", "gemini"]
    assert "Nothing to add" in folder.ok("init", "--host", "codex")
    assert "invalid choice" in folder.refused("init", "--host", "nobody")


@pytest.mark.parametrize("stays_on", [True, False])
def test_turning_off_auto_memory_is_offered_and_never_assumed(folder, stays_on):
    said = folder.ok("init", *([] if stays_on else ["--data", "auto_memory=false"]))
    assert ("autoMemoryEnabled" in said) == stays_on
    assert wiring(folder, "claude").get("autoMemoryEnabled", True) == stays_on


def test_a_private_workspace_is_wired_without_touching_the_shared_settings(repo):
    repo.write(CLAUDE, "{}\n")
    repo.commit()
    repo.ok("init", "--private")
    assert "bookend hook claude" in repo.read(".claude/settings.local.json")
    assert repo.git("status", "--porcelain") == ""


def test_only_commands_that_exist_and_start_no_program_are_allowed(wired):
    allowed = {
        re.fullmatch(r"Bash\(bookend (.+) \*\)", rule)[1]
        for rule in wiring(wired, "claude")["permissions"]["allow"]
    }
    assert {words.split()[0] for words in allowed} <= set(command_names())
    assert allowed.isdisjoint({"init", "nightly", "nightly run", "nightly schedule", "export"})


def test_the_plugin_has_the_projects_version_events_and_skill(wired):
    def matchers(settings):
        return {event: entry.get("matcher") for event, (entry,) in settings["hooks"].items()}

    plugin = json.loads((REPOSITORY / ".claude-plugin/plugin.json").read_bytes())
    assert plugin["version"] == __version__
    assert matchers(json.loads((REPOSITORY / "hooks/hooks.json").read_bytes())) == matchers(
        wiring(wired, "claude")
    )
    skills = [
        file.read_text(encoding="utf-8")
        for folder in plugin["skills"]
        for file in (REPOSITORY / folder).glob("*/SKILL.md")
    ]
    assert wired.read(SKILL) == wired.read(SKILL.replace(".agents", ".claude"))
    assert wired.read(SKILL) in skills


def test_the_skill_follows_the_agent_skills_format_and_names_its_cues(wired):
    front = yaml.safe_load(wired.read(SKILL).split("---\n")[1])
    assert set(front) <= {"name", "description", "license", "compatibility", "metadata", "allowed-tools"}
    assert front["name"] == SKILL.split("/")[-2]
    assert len(front["description"]) <= 1024
    assert all(
        f'"{cue}"' in front["description"]
        for cue in ("checkpoint", "morning briefing", "wrap up", "end of day")
    )
