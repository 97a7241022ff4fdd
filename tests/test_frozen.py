"""What an earlier release stored still opens whole. The folders in `frozen/` are never edited."""

import json
import re
import shutil

import pytest

from bookend_lint.workspace import open_workspace
from tests.losses.test_store import read_only_git
from tests.support.sandbox import REPOSITORY, Sandbox, note


@pytest.fixture
def version_1(tmp_path):
    frozen = Sandbox(shutil.copytree(REPOSITORY / "tests/frozen/version-1", tmp_path / "frozen"))
    frozen.now = "2026-11-12T08:30:00+01:00"
    return frozen


def test_its_config_is_read_and_its_baseline_accepts_what_it_did(version_1):
    assert "12 accepted" in version_1.run("check").stdout
    assert version_1.findings() == {"error daily-overwritten"}


def test_its_journal_gives_back_an_entry(version_1):
    version_1.ok("restore")
    assert "\n- 08:30 Event: only the journal has this\n" in version_1.read("memory/2026-11-12.md")
    assert version_1.findings() == set()


def test_its_journal_becomes_versions_in_gits_folder_at_the_first_write(version_1):
    version_1.start_git().commit()
    version_1.ok("note", "the first entry after the upgrade")
    assert not list(version_1.root.rglob("journal.jsonl"))
    version_1.git("clean", "-fdxq")
    version_1.ok("restore")
    assert "only the journal has this" in version_1.read("memory/2026-11-12.md")


def test_its_snapshots_are_compared_by_the_next_hook_and_then_moved(version_1):
    shutil.copytree(
        REPOSITORY / "tests/frozen/version-1-snapshots", version_1.root / ".bookend/local/snapshots"
    )
    version_1.remove("memory/2026-11-12.md")
    version_1.start_git().commit()
    assert "bookend restore" in version_1.ok("hook", "claude", "SessionStart")
    assert list((version_1.root / ".bookend/local/snapshots").iterdir()) == []
    version_1.git("clean", "-fdxq")
    version_1.ok("restore")
    assert "only a snapshot has this line" in version_1.read("memory/2026-11-12.md")


def test_what_it_dismissed_stays_dismissed(version_1):
    tidied = version_1.read("memory/2026-11-11.md")
    version_1.write("memory/2026-11-11.md", note("2026-11-11", ["a remark that was meant to go"]))
    version_1.start_git().commit()
    version_1.write("memory/2026-11-11.md", tidied)
    assert [one["path"] for one in version_1.report(command="audit")["findings"]] == ["memory/2026-11-12.md"]


def test_its_memory_is_briefed_and_found(version_1):
    brief = version_1.ok("brief")
    assert "## Threads\n- (24d old) **Greenhouse sensors**" in brief
    assert "- (2026-11-12) sample every five minutes" in brief
    assert json.loads(version_1.ok("recall", "pond", "--format", "json"))["results"][0]["superseded"]


@pytest.fixture
def release_0_2(tmp_path):
    """Still version 1, with the forms that this release added to it."""
    frozen = Sandbox(shutil.copytree(REPOSITORY / "tests/frozen/release-0.2", tmp_path / "frozen"))
    frozen.now = "2026-11-13T08:30:00+01:00"
    return frozen


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("SQLite for readings", "replaced"),
        ("Calibrate a probe", "forgotten"),
        ("who takes the frost alarm", "answered"),
        ("Grease the vent hinges", "replaced"),
        ("Postgres for readings", "current"),
        ("Holm pays", "current"),
    ],
)
def test_each_fact_keeps_its_status(release_0_2, text, status):
    results = json.loads(release_0_2.ok("recall", text, "--format", "json"))["results"]
    assert status in [result["status"] for result in results if text in result["text"]]


def test_its_recurring_task_recurs(release_0_2):
    release_0_2.ok("checkpoint", "--done", "price list")
    assert "2026-11-20" in release_0_2.read("state/current.md")


def test_its_journal_gives_back_a_code_block(release_0_2):
    release_0_2.remove("memory/snippets/2026-11-12-2be015.md")
    release_0_2.ok("restore")
    assert "systemctl restart gateway" in release_0_2.read("memory/snippets/2026-11-12-2be015.md")


def test_what_it_erased_is_not_restored(release_0_2):
    release_0_2.append("state/current.md", "- The north vent sticks in frost.\n")
    release_0_2.start_git().commit()
    release_0_2.write("state/current.md", "")
    release_0_2.ok("restore")
    assert "Seed catalogue" in release_0_2.read("state/current.md")
    assert "north vent" not in release_0_2.read("state/current.md")


@pytest.fixture
def with_store(release_0_2):
    """That workspace a day later: its journal and snapshots are in git's folder, as 0.2 keeps them."""
    store, root = REPOSITORY / "tests/frozen/release-0.2-store", release_0_2.root
    shutil.rmtree(root / ".bookend/local")
    release_0_2.start_git().commit()
    shutil.copytree(store / "in-git", root / ".git/bookend/workspace/main")
    shutil.copytree(store / "local", root / ".bookend/local")
    return release_0_2


def test_its_journal_in_gits_folder_gives_back_all_but_a_row_that_is_marked_as_deleted(with_store):
    with_store.write("memory/2026-11-13.md", "# Memory: 2026-11-13\n")
    with_store.ok("restore")
    assert "the delivery of peat" in with_store.read("memory/2026-11-13.md")
    assert "cold frame" not in with_store.read("memory/2026-11-13.md")


def test_what_its_hook_saw_go_is_restored(with_store):
    with_store.ok("restore")
    assert "a hook saw the ladder go missing" in with_store.read("memory/2026-11-11.md")


def test_what_it_stored_is_read_in_place_until_it_can_be_moved(with_store):
    with_store.remove("memory/suppliers.md")
    with read_only_git():
        in_place = with_store.ok("restore", "--dry-run")
        with_store.ok("note", "written in a sandbox")
    assert "seed merchant's hours" in in_place
    assert "the ladder go missing" in in_place
    with_store.ok("status")
    assert not [*with_store.root.rglob("*.jsonl"), *with_store.root.rglob("snapshots/*")]
    with_store.ok("restore")
    assert with_store.read("memory/2026-11-11.md").endswith("a hook saw the ladder go missing\n")
    assert "seed merchant's hours" in with_store.read("memory/suppliers.md")


def test_the_dates_of_its_journal_outlive_the_move(release_0_2):
    release_0_2.ok("status")
    release_0_2.now = "2026-12-13T08:30:00+01:00"
    release_0_2.ok("note", "a month later")
    results = json.loads(release_0_2.ok("recall", "Holm pays", "--format", "json"))["results"]
    assert results[0]["date"] == "2026-11-12"


def test_its_snapshot_gives_back_a_topic_file(with_store):
    with_store.remove("memory/suppliers.md")
    with_store.ok("restore")
    assert "Only a snapshot knows the seed merchant's hours." in with_store.read("memory/suppliers.md")


def test_its_user_config_names_the_personal_workspace(release_0_2, tmp_path):
    Sandbox(tmp_path / "memory").write("MEMORY.md", "- Reads the briefing on a phone.\n")
    settings = REPOSITORY / "tests/frozen/release-0.2-store/user-config"
    home = dict.fromkeys(("HOME", "USERPROFILE"), str(tmp_path))
    briefing = release_0_2.ok("brief", BOOKEND_PERSONAL=None, XDG_CONFIG_HOME=str(settings), **home)
    assert "Reads the briefing on a phone." in briefing


def open_0_3(name, store, tmp_path):
    """A workspace of 0.3 in a repository, with the versions and turns that it kept in git's folder."""
    frozen = Sandbox(shutil.copytree(REPOSITORY / "tests/frozen" / name, tmp_path / "frozen"))
    frozen.now = "2027-02-01T08:30:00+01:00"
    frozen.start_git().write(
        ".git/info/exclude", "local/\n" + ("/memory/2*\n/state\n" if store == "team" else "")
    )
    frozen.commit()
    kept = REPOSITORY / "tests/frozen/release-0.3-store" / store
    shutil.copytree(kept, frozen.root / ".git/bookend/workspace/main")
    return frozen


@pytest.fixture
def release_0_3(tmp_path):
    return open_0_3("release-0.3", "alone", tmp_path)


@pytest.fixture
def team_0_3(tmp_path):
    return open_0_3("release-0.3-team", "team", tmp_path)


def statuses(workspace, text):
    """By the file that holds a fact of exactly these words."""
    results = workspace.report(text, command="recall")["results"]
    return {one["path"]: one["status"] for one in results if one["text"] == text and one["kind"] != "archive"}


def test_its_links_retire_only_the_fact_in_the_place_that_they_name(release_0_3):
    assert statuses(release_0_3, "Pays at 30 days.") == {
        "memory/holm.md": "replaced",
        "memory/berg.md": "current",
    }


def test_what_was_stated_again_is_current(release_0_3):
    assert statuses(release_0_3, "Water the seedlings at dawn.") == {"MEMORY.md": "current"}


def test_its_due_dates_hold_and_a_chore_returns_to_the_31st(release_0_3):
    assert re.search("(?i)overdue.*notary", release_0_3.ok("brief"))
    release_0_3.now = "2027-02-28T08:30:00+01:00"
    release_0_3.ok("checkpoint", "--done", "Read the meters")
    assert "(due 2027-03-31)" in release_0_3.read("state/current.md")


def test_its_new_settings_are_read(release_0_3):
    config = open_workspace(release_0_3.root).config
    assert (config.commit, config.capture, config.briefing_pages, config.team) == (True, True, 2, False)


def test_its_versions_give_back_an_entry(release_0_3):
    release_0_3.ok("restore", "--all", "memory")
    assert "only a kept version knows of the peat delivery" in release_0_3.read("memory/2027-01-31.md")


def test_its_last_command_can_be_undone(release_0_3):
    before = release_0_3.read("MEMORY.md")
    release_0_3.ok("undo")
    assert release_0_3.read("MEMORY.md") == before.replace("- Likes green tea.\n", "")


def test_its_unsaved_turn_is_briefed_and_found(release_0_3):
    assert "move the cold frame beside the pond" in release_0_3.ok("brief")
    assert release_0_3.report("cold frame", command="recall")["results"][0]["kind"] == "said"


@pytest.mark.parametrize(
    "text", ["The north vent sticks in frost.", "The gate code is kept under the blue pot."]
)
def test_what_it_erased_is_known_if_it_comes_back(release_0_3, text):
    assert "warning erased-text" not in release_0_3.findings()
    release_0_3.append("MEMORY.md", f"- {text}\n")
    assert "warning erased-text" in release_0_3.findings()


def test_a_teams_entry_files_are_briefed_and_retire_a_fact(team_0_3):
    brief = team_0_3.ok("brief")
    assert "Deploys happen on Tuesdays." in brief
    assert "Holm pays at 30 days." in brief
    (result,) = team_0_3.report("old gateway", command="recall")["results"]
    assert result["status"] == "forgotten"


def test_what_a_team_erased_is_known_if_it_comes_back(team_0_3):
    team_0_3.append("MEMORY.md", "- The north vent sticks in frost.\n")
    assert "warning erased-text" in team_0_3.findings()


def test_a_team_members_own_note_comes_back_from_its_version(team_0_3):
    team_0_3.remove("memory/2027-01-31.md")
    team_0_3.ok("restore")
    assert "only my own note knows of the ladder" in team_0_3.read("memory/2027-01-31.md")
