"""Each kind of memory file is guarded as its policy says, and `restore` undoes each kind of loss."""

import json

import pytest

from bookend_lint.losses.dismissed import erased_mark
from tests.support.sandbox import EVENTS, MEMORY, STATE, TODAY, YESTERDAY, bullets, note

pytestmark = pytest.mark.slow

TOPIC = "memory/pests.md"
WIPED = {"warning memory-wiped"}
LOSS_RULES = ("--select", "daily-overwritten,daily-deleted,memory-wiped")


def audited(ws):
    return {(finding["rule"], finding["path"]) for finding in ws.report(command="audit")["findings"]}


def commit_text(ws, path, text):
    ws.write(path, text)
    return ws.commit()


@pytest.mark.parametrize(
    ("path", "rule"),
    [
        (TOPIC, "memory-wiped"),
        ("USER.md", "memory-wiped"),
        ("state/goals.md", "memory-wiped"),
        ("memory/forgotten.md", "daily-overwritten"),
        ("memory/nightly-builds.md", "daily-overwritten"),
    ],
)
def test_a_wiped_file_is_reported_and_restored(ws, path, rule):
    commit_text(ws, path, f"# Title\n\n{bullets(6)}")
    commit_text(ws, path, "# Title\n")
    assert audited(ws) == {(rule, path)}
    ws.ok("restore")
    assert ws.read(path) == f"# Title\n\n{bullets(6)}"


@pytest.mark.parametrize("path", ["CLAUDE.md", "memory/dreaming/light.md", "memory/tasks/current.md"])
def test_instructions_generated_files_and_scratch_files_may_be_rewritten(ws, path):
    commit_text(ws, path, bullets(6))
    commit_text(ws, path, bullets(6, seed=1))
    assert audited(ws) == set()


def test_a_note_that_moved_to_a_topic_file_is_missed_when_that_is_deleted(ws):
    ws.git("mv", YESTERDAY, TOPIC)
    ws.commit()
    assert audited(ws) == set()
    ws.remove(TOPIC)
    ws.commit()
    ws.ok("restore")
    assert ws.read(TOPIC) == note("2031-04-08", EVENTS[:2])


def test_restore_works_with_the_rules_switched_off(ws):
    ws.append(".bookend/config.yml", 'severity: {daily: "off"}\n')
    ws.remove(YESTERDAY)
    ws.ok("restore")
    assert EVENTS[0] in ws.read(YESTERDAY)


@pytest.mark.parametrize("marker", ["[... rest unchanged ...]", "<!-- existing entries -->", "(unchanged)"])
def test_a_marker_makes_one_lost_entry_enough(ws, marker):
    commit_text(ws, TOPIC, bullets(10))
    ws.write(TOPIC, f"{bullets(9)}\n{marker}\n")
    assert ws.findings(*LOSS_RULES) == WIPED


def test_small_losses_add_up_to_one_finding(ws):
    for kept in (10, 8, 6):
        commit_text(ws, TOPIC, bullets(kept))
    assert audited(ws) == set()
    commit_text(ws, TOPIC, bullets(4))
    (finding,) = ws.report(command="audit")["findings"]
    assert "6 lines went in 3 small changes" in finding["message"]
    ws.ok("restore")
    assert ws.read(TOPIC) == bullets(10)


def test_all_brings_back_what_was_pruned_but_not_what_was_corrected_or_forgotten(ws):
    ws.edit(MEMORY, "- Never flash the gateway while irrigation runs.\n", "")
    ws.edit(MEMORY, "three greenhouses", "4 greenhouses")
    ws.commit()
    ws.ok("forget", "metric units")
    ws.commit()
    assert "PATH" in ws.refused("restore", "--all")
    assert json.loads(ws.ok("restore", "--all", MEMORY, "--format", "json"))["restored"][0]["lines"] == 1
    assert "Never flash" in ws.read(MEMORY)


def test_an_erased_line_is_never_quoted_or_restored(ws):
    baseline = {"version": 1, "findings": [], "dismissed": [erased_mark(EVENTS[2])]}
    ws.write(".bookend/baseline.json", json.dumps(baseline))
    ws.remove(TODAY)
    assert EVENTS[2][:20] not in ws.run("check").stdout + ws.ok("restore", "--all", TODAY) + ws.read(TODAY)
    assert EVENTS[3] in ws.read(TODAY)


def test_one_clean_up_is_dismissed_in_one_call(ws):
    commit_text(ws, TOPIC, bullets(6))
    ws.remove(TODAY)
    ws.remove(YESTERDAY)
    clean_up = ws.commit()
    ws.remove(TOPIC)
    ws.ok("restore", "--dismiss", "--cause", clean_up[:7])
    assert audited(ws) == {("memory-wiped", TOPIC)}
    ws.ok("restore", "--dismiss", "--cause", "uncommitted")
    assert audited(ws) == set()


def test_an_open_item_stays_missed_after_the_next_checkpoint(ws):
    ws.ok("checkpoint", "--task", "Lime the cabbage patch", "--thread", "Cold frame: glass is ordered")
    ws.git("checkout", "--", ".")
    ws.now = "2031-04-09T16:00:00+02:00"
    ws.ok("checkpoint", "swept the yard")
    assert ws.findings(*LOSS_RULES) == WIPED
    ws.append(TODAY, "- 16:05 Event: the cold frame is finished\n")
    ws.ok("restore")
    assert "- [ ] Lime the cabbage patch" in ws.read(STATE)
    assert "Cold frame" not in ws.read(STATE)


def test_an_emptied_state_comes_back_with_its_stamp_and_a_thread_that_once_said_done(ws):
    ws.ok("checkpoint", "--thread", "Rain tank [LOW]: the digging is done")
    ws.ok("checkpoint", "--update", "Rain tank: order the liner")
    ws.commit()
    ws.write(STATE, "")
    ws.ok("restore")
    assert "order the liner" in ws.read(STATE)
    assert ws.findings() == set()


def test_the_state_may_drop_what_a_commit_holds_but_not_be_emptied(ws):
    ws.edit(STATE, "- [ ] Order spare probes\n", "")
    assert ws.findings(*LOSS_RULES) == set()
    ws.ok("restore", "--all", STATE)
    assert "spare probes" in ws.read(STATE)
    ws.write(STATE, "# Current State\n\n> Last updated: 2031-04-09 14:45\n")
    assert ws.findings(*LOSS_RULES) == WIPED
    ws.ok("restore")
    assert "Seed catalogue" in ws.read(STATE)
    assert ws.read(STATE).count("Last updated") == 1


@pytest.mark.parametrize("verb", ["merge", "rebase"])
@pytest.mark.parametrize("winner", ["ours", "theirs"])
def test_one_entry_that_a_merge_or_rebase_drops_is_a_loss(ws, verb, winner):
    added = {"laptop": "- Net the cherries before June.\n", "main": "- Oil the vent hinges each autumn.\n"}
    ws.git("branch", "laptop")
    for branch, line in added.items():
        ws.git("switch", branch)
        ws.append(MEMORY, line)
        ws.commit()
    ws.git(verb, "-X", winner, "laptop")
    assert audited(ws) == {("memory-wiped", MEMORY)}
    ws.ok("restore")
    assert all(line in ws.read(MEMORY) for line in added.values())


def test_only_a_forced_range_reports_what_its_start_held(ws):
    ws.append(TODAY, "- 14:40 Event: limed the cabbage patch\n")
    pushed_away = ws.commit()
    ws.git("reset", "--hard", "HEAD~1")
    span = ("--range", f"{pushed_away}..HEAD", *LOSS_RULES)
    assert ws.findings(*span) == set()
    assert ws.errors(*span, "--forced") == {"daily-overwritten"}
    assert "daily-overwritten" in ws.skipped("--range", f"{'a' * 40}..HEAD", "--forced")
    ws.ok("restore", "--from", pushed_away)
    assert "cabbage" in ws.read(TODAY)


def test_an_entry_may_move_to_its_day_and_a_copy_may_go(ws):
    commit_text(ws, "memory/2031-04-09 (copy).md", ws.read(TODAY))
    ws.remove("memory/2031-04-09 (copy).md")
    ws.ok("note", "limed the cabbage patch")
    ws.edit(TODAY, "- 14:45 Event: limed the cabbage patch\n", "")
    ws.append(YESTERDAY, "- 18:00 Event: limed the cabbage patch\n")
    assert ws.findings(*LOSS_RULES) == set()


def test_a_file_outside_a_sparse_checkout_is_not_lost(ws):
    whole = ws.read(TODAY)
    commit_text(ws, TODAY, "# Memory: 2031-04-09\n")
    commit_text(ws, TODAY, whole)
    ws.git("sparse-checkout", "set", ".bookend")
    assert not (ws.root / TODAY).exists()
    assert ws.findings() == audited(ws) == set()
