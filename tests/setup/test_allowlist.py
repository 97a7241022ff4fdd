"""Following the advice of `bookend init` commits the memory and Bookend's files, and nothing else."""

import json

import pytest

from tests.support.sandbox import CONFIG, EVENTS, MEMORY, TODAY, Sandbox, credential, note

pytestmark = pytest.mark.slow
MEMORIES = {
    "hermes": ["memories/MEMORY.md", "memories/USER.md"],
    "openclaw": [MEMORY, "USER.md", TODAY, "memory/clients/orchard.md"],
    "nanobot": ["memory/MEMORY.md", "memory/HISTORY.md"],
    "obsidian": ["Daily notes/2031/2031-04-09.md"],
    "no memory yet": [],
}
OTHERS = [".env", "auth.json", "state.db", "logs/chat.md", "memory/index.sqlite", "memories/MEMORY.md.lock"]


def follow_advice(home, *flags):
    steps = json.loads(home.ok("init", "--hook", "none", "--format", "json", *flags))["next_steps"]
    commands = [step for step in steps if step.startswith("git add")]
    (command,) = commands or ["bookend wrap 'a first day'"]  # which commits, in a folder that was empty
    done = home.spawn("sh", "-c", command)
    assert done.returncode == 0, done.stderr
    return set(home.git("ls-files", "-z").split("\0"))


@pytest.mark.parametrize("layout", MEMORIES)
def test_only_the_memory_and_our_files_are_committed_now_and_later(folder, layout):
    for path in MEMORIES[layout]:
        folder.write(path, note("2031-04-09", EVENTS[:1]))
    for path in OTHERS:
        folder.write(path, credential())
    Sandbox(folder.root / "checkout").start_git().furnish()
    committed = follow_advice(folder)
    assert committed >= {*MEMORIES[layout], CONFIG, "AGENTS.md", ".claude/settings.json", ".gitignore"}
    assert committed.isdisjoint([*OTHERS, "checkout"])

    folder.write("later.key", credential())
    folder.write(".claude/settings.local.json", "{}")
    folder.now = "2031-04-10T09:00:00+02:00"
    folder.ok("remember", "The pump is on circuit 4.")
    if layout != "hermes":
        folder.ok("note", "the walrus arrived")
    folder.commit()
    assert folder.spawn("git", "grep", "-q", credential()).returncode == 1
    assert folder.git("grep", "-l", "circuit 4")
    assert layout == "hermes" or folder.git("grep", "-l", "walrus")
    assert ".claude/settings.local.json" not in folder.git("ls-files")


def test_settings_that_were_there_first_stay_out_and_later_ones_come_in(folder):
    folder.write(".claude/settings.json", json.dumps({"env": {"TOKEN": credential()}}))
    folder.write("main.py", "")
    assert ".claude/settings.json" not in follow_advice(folder)
    committed = follow_advice(folder, "--host", "codex")
    assert ".codex/hooks.json" in committed
    assert ".claude/settings.json" not in committed
    assert "Nothing to add." in folder.ok("init", "--hook", "none")


def test_such_settings_stay_out_when_they_are_the_only_file(folder):
    folder.write(".claude/settings.json", json.dumps({"env": {"TOKEN": credential()}}))
    assert ".claude/settings.json" not in follow_advice(folder)


def test_the_users_own_ignore_rules_stay_and_widen_nothing(folder):
    folder.write(".gitignore", "memory/diary.md\n!.env\n")
    for path in (".env", "memory/diary.md", TODAY):
        folder.write(path, note("2031-04-09", EVENTS[:1]))
    committed = follow_advice(folder)
    assert TODAY in committed
    assert committed.isdisjoint([".env", "memory/diary.md"])
    assert folder.read(".gitignore").endswith("\nmemory/diary.md\n!.env\n")


def test_in_a_repository_that_exists_the_advice_names_our_files(repo):
    repo.write(".env", credential())
    repo.write(TODAY, note("2031-04-09", EVENTS[:1]))
    committed = follow_advice(repo)
    assert committed >= {CONFIG, TODAY}
    assert committed.isdisjoint([".env", ".gitignore"])


def test_an_empty_folder_gets_no_ignore_file(folder):
    assert ".gitignore" not in follow_advice(folder)


def test_a_night_is_credited_with_a_file_that_the_list_hides(folder):
    folder.write("main.py", "")
    follow_advice(folder)
    folder.append(CONFIG, "nightly:\n  command: [sh, -c, 'echo 1 C > frost.md']\n")
    folder.ok("nightly", "add", "Chart the frost dates")
    assert "Changed: frost.md" in folder.ok("nightly", "run")


def test_a_clone_of_a_vault_still_finds_its_notes(folder):
    settings = {"folder": "Days", "template": "Forms/Day"}
    folder.write(".obsidian/daily-notes.json", json.dumps(settings))
    folder.write(".obsidian/plugins/sync/data.json", credential())
    folder.write("Forms/Day.md", "## Weather\n")
    folder.write("Days/2031-04-08.md", "- the walrus arrived\n")
    committed = follow_advice(folder)
    assert committed >= {".obsidian/daily-notes.json", "Forms/Day.md"}
    assert ".obsidian/plugins/sync/data.json" not in committed
    folder.git("clone", "-q", ".", "clone")
    assert "walrus" in folder.ok("log", "-C", "clone")


@pytest.mark.parametrize("was_shared", [False, True])
def test_a_private_workspace_leaves_git_nothing_to_add(folder, was_shared):
    folder.write("memories/MEMORY.md", "Likes tea\n")
    folder.write(".env", credential())
    if was_shared:
        folder.ok("init", "--hook", "none")
    folder.ok("init", "--private", "--hook", "none")
    assert folder.git("status", "--porcelain") == ""


def test_a_file_that_gets_past_the_list_is_named(folder):
    folder.write(".gitignore", "!*.json\n")
    folder.write("auth.json", credential())
    said = " ".join(folder.ok("init", "--hook", "none").split())
    assert "Git also sees auth.json" in said
    assert "lets git see only" not in said


def test_status_says_when_the_list_hides_a_new_place_of_the_memory(folder):
    folder.write("main.py", "")
    follow_advice(folder)
    assert "hides some memory" not in folder.ok("status")
    folder.append(CONFIG, "include: [clients]\n")
    folder.write("clients/orchard.md", "- Pays in May\n")
    assert "hides some memory" in folder.ok("status")
    assert "clients/orchard.md" in follow_advice(folder)
    assert "hides some memory" not in folder.ok("status")
