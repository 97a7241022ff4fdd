"""The writing commands and `init` keep each layout's own form, or refuse."""

import json

import pytest

from tests.layouts.samples import AUTO, BANK, HERMES, MEMORY_BANK, NANOBOT, VAULT, auto_memory, lay_out
from tests.support.sandbox import CONFIG, EVENTS, MEMORY, STATE, bullets, note

pytestmark = pytest.mark.slow

HERMES_MEMORY = "memories/MEMORY.md"


def test_hermes_keeps_its_separators(repo):
    lay_out(repo, HERMES).ok("remember", "The key is under the pot.")
    repo.ok("forget", "Compost comes")
    repo.ok("correct", "shed", "cellar")
    assert repo.read(HERMES_MEMORY).strip() == "The boiler is in the cellar.\n§\nThe key is under the pot."
    repo.ok("remember", "--section", "preferences", "Reads at night.")
    assert repo.read("memories/USER.md").strip() == "Wants metric units.\n§\nReads at night."
    assert repo.findings() == set()


def test_hermes_limits_come_from_its_own_config(repo):
    lay_out(repo, {**HERMES, "config.yaml": "memory:\n  memory_char_limit: 90\n  user_char_limit: 25\n"})
    assert "of 90 characters" in repo.refused("remember", "The key is under the third pot.")
    assert "USER.md would have" in repo.refused("remember", "--section", "preferences", "Reads at night.")
    assert "no topic files" in repo.refused("remember", "--topic", "keys", "Under the pot.")


@pytest.mark.parametrize("files", [HERMES, auto_memory(), {"memory/history.jsonl": ""}])
def test_a_layout_without_notes_refuses_them_until_they_have_a_folder(repo, files):
    lay_out(repo, files)
    for command in ("note", "checkpoint", "wrap"):
        assert "takes no notes" in repo.refused(command, "the gate was oiled")
    repo.write(CONFIG, "paths:\n  notes: days\n")
    repo.ok("note", "the gate was oiled")
    assert "gate was oiled" in repo.read("days/2031-04-09.md")


def test_an_auto_memory_gets_a_typed_topic_and_a_line_in_its_index(repo):
    lay_out(repo, auto_memory()).ok("remember", "--section", "preferences", "Answer in Flemish.")
    assert "type: feedback" in repo.read(f"{AUTO}/preferences.md")
    assert "(preferences.md)" in repo.read(f"{AUTO}/MEMORY.md").splitlines()[-1]
    assert "Flemish" in repo.ok("brief")
    assert repo.findings() == set()
    repo.ok("forget", "Answer in Flemish")
    assert "Flemish" not in repo.ok("brief")


def test_a_memory_bank_is_written_in_its_own_files(repo):
    lay_out(repo, MEMORY_BANK).ok("note", "--kind", "decision", "Zones are stored as numbers")
    assert repo.read(f"{BANK}/decisionLog.md").endswith("] - Zones are stored as numbers\n\n")
    repo.ok("checkpoint", "the calendar renders", "--task", "Translate the months")
    state = repo.read(f"{BANK}/activeContext.md")
    assert "Last updated" not in state
    assert "Pending Tasks" not in state
    assert "Translate the months" in state
    assert "Checkpoint: the calendar renders" in repo.read(f"{BANK}/progress.md")
    assert repo.findings() == set()


def test_nanobots_history_gets_a_stamped_paragraph_once(repo):
    lay_out(repo, NANOBOT)
    repo.ok("note", "the gate was oiled")
    repo.ok("note", "the gate was oiled")
    (added,) = repo.read("memory/HISTORY.md").removeprefix(NANOBOT["memory/HISTORY.md"]).split("\n\n")[:-1]
    assert added.startswith("[2031-04-09 ")
    assert added.endswith("] the gate was oiled")


def test_erasing_leaves_a_json_history_valid(repo):
    contents = ["The café wants\nlemon thyme.", "The van was serviced."]
    records = [json.dumps({"timestamp": "2031-04-02 10:00", "content": content}) for content in contents]
    lay_out(repo, {"memory/history.jsonl": "\n".join([*records, ""])}).ok("forget", "--erase", "lemon thyme")
    assert repo.read("memory/history.jsonl").splitlines() == records[1:]


def test_a_vaults_new_note_is_made_from_its_template(repo):
    lay_out(repo, VAULT).ok("note", "the gate was oiled")
    written = repo.read("Diary/2031/09-04-2031.md")
    assert written.startswith("# Wednesday\n\n- **Weather:**")
    assert "gate was oiled" in written


@pytest.mark.parametrize(
    ("earlier", "expected"),
    [
        ("memory/daily/2031-04-09.md", "memory/daily/2031-04-09.md"),
        ("memory/2031/03/2031-03-30.md", "memory/2031/04/2031-04-09.md"),
        ("memory/2031-04-08/log.md", "memory/2031-04-09/log.md"),
        ("memory/archive/2031-04-08.md", "memory/2031-04-09.md"),
    ],
)
def test_a_note_goes_where_the_others_are(folder, earlier, expected):
    lay_out(folder, {MEMORY: "- Tea.\n", earlier: note("2031-04-08", EVENTS)}).ok(
        "note", "the gate was oiled"
    )
    assert "gate was oiled" in folder.read(expected)


def test_openclaw_has_no_limit_on_lines(folder):
    lay_out(folder, {MEMORY: bullets(150)})
    assert "line" not in folder.ok("remember", "The gate sticks in frost.").partition("Room left")[2]


def test_init_adopts_a_layout_and_follows_its_paths(repo):
    lay_out(repo, VAULT).ok("init", "--defaults", "--hook", "none")
    assert not {MEMORY, STATE, "memory", "state"} & {path.name for path in repo.root.iterdir()}
    assert "`Diary/`" in repo.read("AGENTS.md")
    repo.append(CONFIG, "paths:\n  notes: Journal\n")
    repo.ok("init", "--defaults", "--hook", "none")
    assert "`Journal/`" in repo.read("AGENTS.md")
    assert "Diary" not in repo.read("AGENTS.md")
    assert repo.findings() == set()
