"""`bookend init` alone upgrades what the real 0.1 and 0.2 set up. The oracle is a workspace made afresh."""

import json
import re
import shutil
from datetime import datetime, timezone

import pytest

from bookend_lint import __version__
from tests.support.sandbox import CONFIG, REPOSITORY, Sandbox, note
from tests.support.template import (
    ANSWERS,
    HOOK_CONFIG,
    PROTOCOL,
    TEMPLATE_FILES,
    WORKFLOW,
    copy,
    load,
    update,
)
from tests.test_released import RELEASES, Release, released  # noqa: F401

pytestmark = pytest.mark.slow

HOSTS = ["claude", "codex", "gemini", "openclaw", "cursor", "windsurf", "copilot"]
EVERY_HOST = ("--data", f"assistants={','.join(HOSTS)}", "--data", "timezone=UTC")
SETTINGS, SKILL = ".claude/settings.json", ".claude/skills/bookend-routines/SKILL.md"
CONNECT = ".bookend/openclaw/connect.sh"
URL = "https://example.org/bookend.git"


class Install:
    """A copy of Bookend that starts as a release, and is then updated in place."""

    def __init__(self, release, folder, monkeypatch):
        self.clone = Sandbox(shutil.copytree(release.folder, folder))
        self.is_0_1 = self.clone.git("rev-parse", "HEAD") == RELEASES[0]
        self.is_much_older = self.clone.git("rev-parse", "HEAD") in RELEASES[:2]
        self.old = Release(folder).ok
        monkeypatch.setattr("bookend_lint.setup.origin._PACKAGE", folder / "bookend_lint")

    def drop_history(self):
        """As in a plugin or a wheel."""
        shutil.rmtree(self.clone.root / ".git")

    def pull(self):
        shutil.rmtree(self.clone.root / "template")
        shutil.copytree(REPOSITORY / "template", self.clone.root / "template")
        shutil.copy(REPOSITORY / "copier.yml", self.clone.root)
        return self.clone.commit() if (self.clone.root / ".git").exists() else None


@pytest.fixture
def install(released, tmp_path, monkeypatch):  # noqa: F811
    return Install(released, tmp_path / "bookend", monkeypatch)


@pytest.fixture
def pair(tmp_path):
    """Two empty repositories of one name. Copier stamps the state by the real clock."""
    repositories = [Sandbox(tmp_path / side / "memory").start_git() for side in ("upgraded", "fresh")]
    for repository in repositories:
        repository.now = datetime.now(timezone.utc).isoformat(timespec="seconds")
    return repositories


@pytest.fixture
def old(install, pair):
    """A committed workspace of the release, with every host. Bookend has been updated since."""
    workspace, _ = pair
    install.old(workspace, "init", "--hook", "git", *EVERY_HOST)
    workspace.commit()
    install.pull()
    return workspace


def is_memory(path):
    return re.search(r"(^|/)(MEMORY\.md|USER\.md|(state|memory)/.*\.md)$", path)


def memory(workspace):
    return {path: data for path, data in workspace.files().items() if is_memory(path)}


def set_up(workspace):
    """All that `init` is responsible for."""
    found = {path: data.decode() for path, data in workspace.files().items() if not is_memory(path)}
    found = {path: text for path, text in found.items() if not path.endswith("baseline.json")}
    found["hook"] = workspace.read(".git/hooks/pre-commit")
    found["driver"] = workspace.spawn("git", "config", "merge.bookend.driver").stdout
    found["merged"] = workspace.git("check-attr", "merge", "--", *sorted(memory(workspace)), "memory/ab.md")
    return found


def upgrade(workspace, folder="."):
    """Run `init`, which must do what its dry run says, leave the memory alone, and be done at once."""

    def init(*flags):
        return workspace.report(folder, *flags, command="init")

    before, memory_before = workspace.files(), memory(workspace)
    planned = init("--dry-run")
    assert workspace.files() == before
    done = init()
    assert done["steps"] == planned["steps"]
    assert memory(workspace) == memory_before
    after = workspace.files()
    assert init()["steps"] == []
    assert workspace.files() == after
    assert not any(b"<<<<<<<" in data for data in after.values())
    assert workspace.findings(folder) == set()
    assert all(part["installed"] for part in workspace.report("-C", folder, command="status")["wiring"])
    return done


def details(done):
    return {step["path"]: f"{step['action']}: {step['detail']}" for step in done["steps"]}


@pytest.mark.parametrize(
    "route", ["clone", "no history", "URL", "private", "subfolder", "openclaw", "hermes"]
)
def test_an_upgraded_workspace_equals_a_fresh_one(install, pair, route):
    if route == "hermes" and install.is_0_1:
        pytest.skip("0.1 did not know that layout")
    folder = "team/assistant" if route == "subfolder" else "."
    flags = {"URL": ["--data", f"repo_url={URL}"], "private": ["--private"]}.get(route, [])
    arguments = ["init", folder, "--hook", "git", *EVERY_HOST, *flags]
    if route == "no history":
        install.drop_history()
    for project in pair:
        project.write("README.md", "# Nursery\n")
        if route in ("private", "subfolder"):
            project.write("AGENTS.md", "Use tabs.\n")
            project.write(SETTINGS, "{}\n")
            project.write(HOOK_CONFIG, "repos:\n- repo: meta\n  hooks:\n  - id: identity\n")
        elif route == "openclaw":
            project.write("memory/2026-01-05.md", note("2026-01-05", ["pruned the vines"]))
        elif route == "hermes":
            project.write("memories/MEMORY.md", "Likes tea.\n")
            project.write("memories/USER.md", "Keeps bees.\n")
        project.commit()

    upgraded, fresh = pair
    install.old(upgraded, *arguments)
    if route != "private":
        upgraded.commit()
    install.old(upgraded, "remember", "-C", folder, "The pump is on circuit 4.")  # and never committed
    install.pull()
    assert upgrade(upgraded, folder)["notices"] == []
    fresh.ok(*arguments)
    assert set_up(upgraded) == set_up(fresh)


def test_a_plain_copy_is_upgraded_and_copier_can_go_on_from_there(install, pair):
    upgraded, fresh = pair
    copy(install.clone, upgraded, assistants=HOSTS).commit()
    install.pull()
    upgrade(upgraded)
    copy(install.clone, fresh, assistants=HOSTS).ok("init")
    assert upgraded.files().keys() == fresh.files().keys()
    assert {**set_up(upgraded), "hook": ""} == {**set_up(fresh), "hook": ""}

    upgraded.commit()
    install.clone.append("template/.bookend/protocol.md.jinja", "\nWater the plants.\n")
    newer = install.clone.commit()
    update(upgraded)
    assert upgraded.git("diff", "--name-only").split() == [PROTOCOL, ANSWERS, WORKFLOW, HOOK_CONFIG]
    assert load(upgraded, ANSWERS).items() >= {"_commit": newer, "release": __version__}.items()
    upgraded.ok("init")
    assert upgraded.read("AGENTS.md").endswith("Water the plants.\n<!-- bookend:end -->\n")


def test_an_update_by_copier_first_leads_to_the_same(old, pair):
    update(old)
    upgrade(old)
    pair[1].ok("init", "--hook", "git", *EVERY_HOST)
    assert set_up(old) == set_up(pair[1])


def test_it_names_only_what_the_hosts_need_and_the_commit(old, install):
    said = old.ok("init")
    assert said.startswith(f"Upgraded {old.root} to Bookend {__version__}.")
    commit, *left = said.partition("Next:\n")[2].splitlines()
    named = [re.search("Codex|Gemini|OpenClaw", line)[0] for line in left]
    assert named == (["Codex", "Gemini", "OpenClaw"] if install.is_much_older else [])
    assert old.spawn("sh", "-c", commit).returncode == 0
    assert old.git("status", "--porcelain") == ""
    assert old.ok("init") == f"Bookend is set up in {old.root}.\n  Nothing to add.\n"


def test_the_users_edits_are_merged_into_the_new_text(old, pair, install):
    fresh = pair[1]
    fresh.ok("init", "--hook", "git", *EVERY_HOST)
    for workspace in (old, fresh):
        workspace.edit(PROTOCOL, "- Store no password", "- Answer in German.\n- Store no password")
        workspace.edit(PROTOCOL, "buy or delete.", "buy, print or delete.")
        workspace.append(SKILL, "\n## Fridays\n\nAsk about the market.\n")
        workspace.edit(WORKFLOW, "ubuntu-latest", "self-hosted")
        workspace.edit(WORKFLOW, "git+file://", "git+https://example.org/fork")
        workspace.write(CONNECT, workspace.read(CONNECT).replace("\n", "\r\n"))
    old.edit(CONFIG, "max_age: 24h", "max_age: 3d")
    config = old.read(CONFIG)

    said = details(upgrade(old))
    assert "Answer in German" in old.read("AGENTS.md")
    for path in (PROTOCOL, SKILL, WORKFLOW, CONNECT):
        assert old.read(path) == fresh.read(path), path
    assert said[PROTOCOL] == said[SKILL] == "merge: updated, with your edits kept"
    if install.is_much_older:
        assert said[CONNECT] == "merge: replaced, as you had not edited it"
    assert old.read(CONFIG) == config


def test_a_file_whose_edits_are_in_the_way_is_kept_and_named(old, install):
    if not install.is_much_older:
        pytest.skip("since then, lines were only added")
    old.edit(CONNECT, "0 2 * * *", "0 3 * * *")
    old.edit(PROTOCOL, 'bookend wrap "SUMMARY"', "my-wrap")
    before = old.files()
    said = details(upgrade(old))
    for path in (CONNECT, PROTOCOL):
        assert old.files()[path] == before[path]
    assert said[PROTOCOL].startswith("leave: you edited")
    if install.is_0_1:  # since 0.2, the script has changed in no other line, so nothing is missed
        assert said[CONNECT] == said[PROTOCOL]
    old.remove(PROTOCOL)
    old.commit()
    old.ok("init")
    assert "single quotes" in old.read("AGENTS.md")


def test_what_the_user_wrote_into_the_block_moves_below_it(old):
    old.edit("AGENTS.md", "### Checkpoint\n", "Call me Sam.\nNever on Sundays.\n\n### Checkpoint\n")
    old.edit("AGENTS.md", "buy or delete.", "buy, print or delete.")
    old.append("AGENTS.md", "\nBe brief.\n")
    assert "your lines" in details(upgrade(old))["AGENTS.md"]
    assert old.read("AGENTS.md").partition("<!-- bookend:end -->\n")[2] == (
        "\nCall me Sam.\nNever on Sundays.\n"
        "\n2. Do nothing that cannot be undone: do not send, publish, buy, print or delete.\n"
        "\nBe brief.\n"
    )


def test_a_block_that_a_formatter_has_rewrapped_leaves_nothing_behind(old):
    old.edit("AGENTS.md", "You remember only what", "You remember\nonly what")
    upgrade(old)
    assert old.read("AGENTS.md").endswith("<!-- bookend:end -->\n")


def test_of_a_rewrapped_block_only_the_users_lines_move_below_it(old):
    old.write("AGENTS.md", re.sub(r"\n  +(?=\S)", " ", old.read("AGENTS.md")).replace("\n- ", "\n* "))
    old.edit("AGENTS.md", "### Checkpoint\n", "### Checkpoint\n\nCall me Sam.\n")
    upgrade(old)
    assert old.read("AGENTS.md").endswith("<!-- bookend:end -->\n\nCall me Sam.\n")


def test_a_protocol_that_was_pasted_from_the_manual_is_not_taken_for_the_users(released, repo):  # noqa: F811
    repo.write("AGENTS.md", (released.folder / "references/AGENTS-snippet.md").read_text())
    repo.ok("init", "--hook", "none", "--data", "timezone=Asia/Tokyo")
    assert repo.read("AGENTS.md").endswith(repo.read(PROTOCOL) + "<!-- bookend:end -->\n")


def test_edited_settings_get_the_new_hooks_once_and_keep_the_rest(old, pair):
    fresh = pair[1]
    fresh.ok("init", "--hook", "git", *EVERY_HOST)
    paths = (SETTINGS, ".codex/hooks.json", ".gemini/settings.json")
    for workspace in (old, fresh):
        for path in paths:
            settings = json.loads(workspace.read(path))
            start, _, before_tool, *_, last = settings["hooks"].values()
            start.insert(0, {"hooks": [{"type": "command", "command": "./greet"}]})
            before_tool[0]["matcher"] = "Bash"
            last[0]["hooks"][0].update(timeout=90, command="nice bookend hook " + path.split("/")[0][1:])
            workspace.write(path, json.dumps({"theme": "dark", **settings}, indent=4))
    upgrade(old)
    for path in paths:
        upgraded, wanted = (json.loads(workspace.read(path)) for workspace in (old, fresh))
        for kind, rules in wanted.pop("permissions", {}).items():
            assert sorted(upgraded["permissions"][kind]) == sorted(rules)
        assert upgraded.items() >= wanted.items()


def test_what_the_user_takes_out_after_the_upgrade_stays_out(old):
    old.ok("init")
    old.edit(PROTOCOL, " in single quotes", "")
    old.write(SKILL, old.git("show", f"HEAD:{SKILL}") + "\nI liked this one better.\n")
    before = old.files()
    old.ok("init")
    assert (old.files()[PROTOCOL], old.files()[SKILL]) == (before[PROTOCOL], before[SKILL])


def test_a_copy_without_history_leaves_the_pins_and_the_workflow_and_says_so(
    old, install, tmp_path, monkeypatch
):
    plugin = tmp_path / "plugin"
    shutil.copytree(install.clone.root, plugin, ignore=shutil.ignore_patterns(".git"))
    monkeypatch.setattr("bookend_lint.setup.origin._PACKAGE", plugin / "bookend_lint")
    (notice,) = upgrade(old)["notices"]
    assert "copier update --defaults" in notice
    assert old.git("diff", "--name-only", "--", WORKFLOW, HOOK_CONFIG) == ""
    old.commit()
    update(old)
    assert old.git("diff", "--name-only").split() == [ANSWERS, WORKFLOW, HOOK_CONFIG]


def test_an_upgrade_can_make_it_a_teams_at_once(old, pair):
    old.ok("init", "--team")
    pair[1].ok("init", "--team", "--hook", "git", *EVERY_HOST)
    assert old.read("AGENTS.md") == pair[1].read("AGENTS.md")
    assert load(old, CONFIG) == load(pair[1], CONFIG)
    assert old.findings() == set()


def test_joining_a_team_of_an_earlier_release_is_not_called_an_upgrade(repo, tmp_path):
    repo.ok("init", "--team", "--hook", "git")
    repo.edit(ANSWERS, f"release: {__version__}\n", "")
    repo.commit()
    repo.git("clone", "-q", ".", str(tmp_path / "teammate"))
    teammate = Sandbox(tmp_path / "teammate")
    said = teammate.ok("init", "--hook", "git")
    assert said.startswith("Bookend is set up")
    assert "from an earlier Bookend" in said
    assert teammate.git("status", "--short") == ""
    assert teammate.ok("init", "--hook", "git").startswith("Upgraded")


def test_a_workspace_of_a_later_release_is_not_taken_back(repo):
    repo.ok("init", "--hook", "git")
    repo.edit(ANSWERS, f"release: {__version__}", "release: 0.10.0\nweather: true")
    repo.edit(PROTOCOL, "You remember only", "You recall only")
    repo.ok("check", "--fix")
    assert repo.report(command="init")["steps"] == []


def test_copier_records_this_release():
    assert f"'{__version__}'" in load(Sandbox(REPOSITORY), TEMPLATE_FILES[0])["release"]["default"]
