"""`undo` takes back one command in all its files, and nothing else."""

import json

import pytest

from tests.layouts.samples import HERMES, lay_out
from tests.losses.test_store import files_holding
from tests.support.mcp import connect
from tests.support.sandbox import CONFIG, MEMORY, STATE, TODAY, credential

COMMANDS = [
    ["note", "the boiler was serviced"],
    [
        "checkpoint",
        "gutters hung",
        "--close",
        "Seed catalogue",
        "--done",
        "spare probes",
        "--task",
        "Lime the beds",
    ],
    ["remember", "--topic", "pests", "Aphids winter in the nettles."],
    ["remember", "The nursery has four greenhouses.", "--replaces", "three greenhouses"],
    ["remember", "--move", "wet bulb", "--topic", "probes"],
    ["correct", "metric", "imperial"],
    ["forget", "flash the gateway"],
    ["wrap", "a good day"],
]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_each_undo_gives_back_the_files_as_they_were_before_one_more_command(ws, newline):
    for path, data in ws.files().items():
        ws.write(path, data.replace(b"\n", newline.encode()))
    ws.now = "2031-04-10T09:00:00+02:00"  # the first command also closes the day before
    stages = []
    for words in COMMANDS:
        stages.append(ws.files())
        ws.ok(*words)
    for stage in reversed(stages):
        ws.ok("undo")
        assert ws.files() == stage
    assert "no command" in ws.refused("undo")
    assert ws.errors() == set()
    assert "Would restore" not in ws.ok("restore", "--dry-run")
    assert "Aphids winter" in ws.ok("restore", "--all", "--dry-run", "memory/pests.md")


def test_a_dry_run_shows_it_and_changes_nothing(ws):
    ws.ok("note", "the boiler was serviced")
    before = ws.files()
    assert "-- 14:45 Event: the boiler was serviced" in ws.ok("undo", "--dry-run")
    assert ws.files() == before
    assert json.loads(ws.ok("undo", "--format", "json"))["undone"] == [TODAY]


def test_later_lines_stay_with_the_heading_and_the_parent_that_they_need(ws):
    ws.ok("remember", "--topic", "pests", "Aphids winter in the nettles.")
    ws.append("memory/pests.md", "- Slugs come after rain.\n")
    assert "Look over" not in ws.ok("undo")
    assert ws.read("memory/pests.md") == "# Pests\n\n- Slugs come after rain.\n"
    ws.ok("note", "hung the gutters")
    ws.append(TODAY, "  - on the north side only\n")
    assert TODAY in ws.ok("undo").splitlines()[-1]
    assert "hung the gutters\n  - on the north" in ws.read(TODAY)


def test_a_line_that_was_edited_since_stays_and_the_old_one_is_not_lost(ws):
    ws.ok("checkpoint", "--update", "Seed catalogue: at the printer")
    ws.edit(STATE, "at the printer", "back from the printer")
    ws.edit(STATE, "14:45", "15:30")
    assert json.loads(ws.ok("undo", "--format", "json"))["left"] == [STATE]
    state = ws.read(STATE)
    assert "back from the printer" in state
    assert "photos are being taken" in state
    assert (state.count("Last updated"), "15:30" in state) == (1, True)


def test_a_command_of_another_branch_is_refused_and_can_be_taken_back_there(ws):
    ws.git("switch", "-qc", "side")
    ws.ok("remember", "Kurt services the boiler.")
    ws.ok("forget", "Kurt")
    ws.commit()
    ws.git("switch", "-q", "main")
    assert "another branch" in ws.refused("undo")
    ws.git("switch", "-q", "side")
    ws.ok("undo")
    assert "Kurt" in ws.read(MEMORY)


def test_neither_a_line_that_is_back_nor_a_needless_placeholder_is_put_back(ws):
    before = ws.read(MEMORY)
    ws.ok("forget", "metric units")
    ws.git("checkout", MEMORY)
    ws.ok("undo")
    assert ws.read(MEMORY) == before
    ws.ok("forget", "metric units")
    ws.ok("remember", "--section", "preferences", "Likes tea.")
    ws.edit(MEMORY, "- Likes tea.\n", "- Likes tea.\n- Reads at night.\n")
    ws.ok("undo")
    assert "## Preferences\n\n- Reads at night.\n\n" in ws.read(MEMORY)


def test_a_line_with_a_credential_stays_as_it_is_on_disk(ws):
    ws.append(MEMORY, f"- The old gateway takes {credential()} now\n")
    ws.ok("note", "the boiler was serviced")
    ws.ok("correct", "old gateway", "new gateway")
    ws.ok("undo")
    assert ws.read(MEMORY).count("gateway takes") == ws.read(MEMORY).count(credential()) == 1


def test_it_stops_at_an_erasure(ws):
    ws.ok("note", "swept the yard")
    ws.ok("remember", "The safe is behind the walrus print.")
    ws.ok("forget", "--erase", "walrus print")
    ws.ok("note", "oiled the gate")
    ws.ok("undo")
    assert "erasure" in ws.refused("undo")
    assert files_holding(ws.root, "walrus") == []


def test_what_was_committed_and_taken_back_is_no_loss(ws):
    ws.append(CONFIG, "commit: true\n")
    ws.now = "2031-04-10T18:00:00+02:00"
    ws.ok("wrap", "the tank is ordered")
    ws.ok("undo")
    assert not (ws.root / "memory/2031-04-10.md").exists()
    assert "daily-deleted" not in ws.errors()


def test_a_fix_that_renamed_a_note_is_taken_back(ws):
    ws.write("memory/2031-4-7.md", "# Memory: 2031-04-07\n\n- 09:00 Event: sowed the beans\n")
    before = ws.files()
    ws.ok("check", "--fix")
    assert "memory/2031-04-07.md" in ws.files()
    ws.ok("undo")
    assert ws.files() == before


def test_in_a_file_that_is_not_markdown(repo):
    lay_out(repo, HERMES).ok("remember", "The key is under the pot.")
    repo.ok("undo")
    assert repo.read("memories/MEMORY.md").strip() == HERMES["memories/MEMORY.md"]


def test_over_mcp_each_call_is_a_command(ws):
    with connect(ws) as server:
        server.call("note", text="the boiler was serviced")
        server.call("note", text="a mistake")
        server.call("undo")
    assert ws.read(TODAY).endswith("the boiler was serviced\n")
