"""The checkpoint family: whose work counts, and when it only warns."""

import pytest

from tests.support.sandbox import CONFIG, STAMP, STATE, STATE_TEXT, Sandbox, note

MONDAY = "2031-04-14T09:00:00+02:00"


def work(ws, name="pump.py"):
    ws.write(name, ws.now)
    return ws.commit()


def test_the_verdict_on_a_commit_is_the_same_a_month_later(ws):
    ws.now = MONDAY
    work(ws)
    then = ws.report()
    ws.now = "2031-05-20T09:00:00+02:00"
    assert ws.report() == ws.report("--rev", "HEAD") == then
    assert ws.errors() == {"checkpoint-stale"}


def test_a_state_that_is_old_by_the_clock_alone_warns_even_if_the_config_says_error(ws):
    ws.append(CONFIG, "severity: {checkpoint-stale: error}\n")
    ws.commit()
    ws.now = MONDAY
    ws.write("scratch.txt", "untracked, and no memory")
    assert ws.findings() == {"warning checkpoint-stale"}


def test_mondays_merge_of_fridays_work_fails_nothing(ws):
    ws.git("switch", "-c", "side")
    work(ws)
    ws.git("switch", "main")
    ws.now = MONDAY
    ws.git("merge", "--no-ff", "side")
    assert ws.errors("--rev", "HEAD") == set()


def test_a_teammate_hears_nothing_until_they_touch_the_memory(ws):
    ws.now, ws.author = MONDAY, "teammate"
    work(ws)
    assert ws.errors() == set()
    ws.write("fan.py", "")
    ws.git("add", "-A")
    assert ws.findings("--staged") == set()
    ws.write("memory/2031-04-14.md", note("2031-04-14", ["fitted the fan"]))
    ws.git("add", "-A")
    assert ws.errors("--staged") == {"checkpoint-stale"}


def test_a_forges_commit_only_warns(ws):
    ws.now = MONDAY
    ws.write("pump.py", "")
    ws.commit(GIT_COMMITTER_EMAIL="noreply@github.com")
    assert ws.findings("--rev", "HEAD") == {"warning checkpoint-stale"}


def test_the_first_commit_of_a_state_may_come_late(repo):
    repo.write(STATE, STATE_TEXT)
    repo.now = "2031-04-20T09:00:00+02:00"
    repo.git("add", "-A")
    assert repo.findings("--staged") == set()
    repo.commit()
    assert repo.findings("--rev", "HEAD") == set()


def test_a_fresh_state_that_is_not_staged_is_pointed_out(ws):
    ws.now = MONDAY
    ws.write("pump.py", "")
    ws.git("add", "-A")
    ws.ok("checkpoint", "wrote the pump driver")
    assert "git add state/current.md" in ws.report("--staged")["findings"][0]["hint"]


def test_without_git_the_newest_note_is_the_last_activity(folder):
    folder.write(STATE, STATE_TEXT)
    folder.now = MONDAY
    assert folder.findings() == {"warning checkpoint-stale"}
    folder.write("memory/2031-04-12.md", note("2031-04-12", ["potted basil"]))
    assert folder.findings() == {"error checkpoint-stale"}
    assert {"checkpoint-behind", "daily-overwritten"} <= folder.skipped()


def test_with_no_zone_a_stamp_is_read_in_its_commits(ws):
    ws.write(CONFIG, "preset: bookend\n")
    ws.now = "2031-04-10T14:00:00-08:00"
    work(ws)
    assert ws.errors() == set()


@pytest.mark.parametrize(
    ("config", "stamp", "found"),
    [
        ("timezone: Europe/Berlin", "2031-04-09 16:00", True),
        ("timezone: Europe/Berlin", "2031-04-09 21:30 JST", False),
        ("timezone:", "2031-04-10 02:00", False),
        ("timezone:", "2031-04-09 16:00 UTC", True),
    ],
)
def test_how_far_ahead_a_stamp_may_be(ws, config, stamp, found):
    ws.write(CONFIG, config)
    ws.edit(STATE, STAMP, f"Last updated: {stamp}")
    assert ("checkpoint-future" in ws.errors()) is found


def test_the_sixth_work_commit_without_a_checkpoint_warns_alike_in_the_hook_and_in_ci(ws):
    for number in range(5):
        work(ws, f"{number}.py")
    assert ws.findings() == set()
    ws.write("5.py", "")
    ws.git("add", "-A")
    assert ws.findings("--staged") == {"warning checkpoint-behind"}
    ws.commit()
    assert ws.findings("--rev", "HEAD") == {"warning checkpoint-behind"}
    ws.ok("checkpoint", "six modules are in")
    assert ws.findings() == set()


def test_a_checkpoint_made_on_a_merged_branch_counts(ws):
    ws.git("switch", "-c", "side")
    for day in ("10", "11"):
        ws.now = f"2031-04-{day}T09:00:00+02:00"
        ws.ok("checkpoint", f"day {day}")
        ws.commit()
    ws.git("switch", "main")
    ws.git("merge", "--no-ff", "side")
    assert ws.findings() == set()


def test_a_shallow_clone_cannot_tell_how_far_behind_the_state_is(ws, tmp_path):
    ws.git("clone", "-q", "--depth", "1", ws.root.as_uri(), tmp_path / "shallow")
    assert "checkpoint-behind" in Sandbox(tmp_path / "shallow").skipped()
