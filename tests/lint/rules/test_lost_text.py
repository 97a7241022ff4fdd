"""What counts as lost, in a change, a range and the whole history."""

import pytest

from tests.support.sandbox import CONFIG, EVENTS, MEMORY, TODAY, YESTERDAY, Sandbox, bullets, credential, note

FLUSH = note("2031-04-09", ["a summary took the place of everything"])
CHINESE = [
    "更换了四号苗床旁的水管",
    "批发商只在单周送堆肥",
    "把番茄苗移到新灯下面",
    "两盘辣椒上发现了蚜虫",
    "备用电池坚持了十一个小时",
]


def losses(ws, *arguments, command="check"):
    report = ws.report(*arguments, command=command)
    return [(finding["rule"], finding["path"], finding["commit"]) for finding in report["findings"]]


@pytest.mark.parametrize(
    ("total", "lost", "found"), [(16, 5, True), (16, 4, False), (30, 5, False), (3, 3, True)]
)
def test_the_limit_is_five_lines_and_three_tenths_or_every_entry(repo, total, lost, found):
    lines = bullets(total).splitlines(keepends=True)
    repo.write(TODAY, "".join(lines))
    repo.commit()
    repo.write(TODAY, "".join(lines[lost:]) + bullets(40, seed=1))
    assert repo.errors() == ({"daily-overwritten"} if found else set())


def test_chinese_is_compared_by_character(ws):
    ws.write(YESTERDAY, note("2031-04-08", CHINESE))
    ws.commit()
    ws.edit(YESTERDAY, "十一", "十二")
    assert ws.errors() == set()
    ws.write(YESTERDAY, note("2031-04-08", ["今天没有别的事情发生"]))
    assert ws.errors() == {"daily-overwritten"}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# 2031-04-07\n\n*(to be filled in)*\n", "# 2031-04-07\n\n- Sowed beans.\n"),
        ("# 2031-04-07\n\nNo entries yet.\n", "# 2031-04-07\n\n- Sowed beans.\n"),
        (f"# 2031-04-07\n\n- the key is {credential()}\n", "# 2031-04-07\n\n- Removed.\n"),
        (bullets(8), bullets(8).replace("\n-", "")),
        (bullets(8).replace("- ", "- [ ] "), bullets(8).replace("- ", "- [x] ")),
        (
            "## Fix the vent\n\nIt sticks in frost.\n\n" + bullets(8).replace("- ", "- [ ] "),
            "## Fix the vent ✅\n\nIt sticks in frost.\n",
        ),
    ],
    ids=["stand-in", "nothing yet", "redacted", "rewrapped", "ticked", "worked off"],
)
def test_a_harmless_edit(repo, before, after):
    repo.write("memory/2031-04-07.md", before)
    repo.commit()
    repo.write("memory/2031-04-07.md", after)
    assert repo.findings() == set()


def test_text_may_move_to_any_markdown_file_and_an_empty_note_may_go(ws):
    ws.write("memory/2031-04-07.md", "# Memory: 2031-04-07\n\n- (none yet)\n")
    ws.commit()
    ws.remove("memory/2031-04-07.md")
    ws.write("handbook/april.md", ws.read(YESTERDAY))
    ws.remove(YESTERDAY)
    assert ws.findings() == set()
    ws.commit()
    assert losses(ws, command="audit") == []


def test_outside_the_bookend_preset_an_old_note_and_one_written_ahead_only_warn(ws):
    ws.write(CONFIG, "preset: openclaw\n")
    ws.write("memory/2031-04-17.md", bullets(6))
    ws.commit()
    ws.now = "2031-04-17T10:00:00+02:00"
    ws.write(TODAY, FLUSH)
    ws.write("memory/2031-04-17.md", bullets(6, seed=1))
    assert ws.findings("--select", "daily") == {"warning daily-overwritten"}


def test_a_range_reports_only_its_own_commits_and_only_what_is_still_lost(ws):
    whole = ws.read(TODAY)
    ws.write(TODAY, FLUSH)
    culprit = ws.commit()
    ws.write("pump.py", "")
    ws.commit()
    assert losses(ws, "--range", "HEAD~2..HEAD") == [("daily-overwritten", TODAY, culprit)]
    assert losses(ws, "--range", f"{'0' * 40}..HEAD") == [("daily-overwritten", TODAY, culprit)]
    assert losses(ws, "--range", "HEAD~1..HEAD") == []
    ws.append(TODAY, whole.partition("\n\n")[2])
    ws.commit()
    assert losses(ws, "--range", "HEAD~3..HEAD") == []
    assert "not a commit" in ws.refused("check", "--range", "mian..HEAD")


def test_a_loss_follows_its_note_through_a_rename(ws):
    ws.write(TODAY, FLUSH)
    culprit = ws.commit()
    (ws.root / "memory/archive").mkdir()
    ws.git("mv", TODAY, "memory/archive")
    ws.commit()
    assert losses(ws, command="audit") == [("daily-overwritten", "memory/archive/2031-04-09.md", culprit)]


def test_a_merge_that_drops_one_sides_entries_is_to_blame(ws):
    ws.git("switch", "-c", "laptop")
    ws.append(TODAY, bullets(8))
    ws.commit()
    ws.git("switch", "main")
    ws.append(TODAY, bullets(8, seed=1))
    ws.commit()
    ws.git("merge", "--no-commit", "-X", "ours", "laptop")
    assert ws.errors("--staged") == {"daily-overwritten"}
    merge = ws.commit()
    assert losses(ws, "--rev", "HEAD") == losses(ws, command="audit") == [("daily-overwritten", TODAY, merge)]


def test_a_merge_is_not_blamed_for_what_a_side_had_lost(ws):
    ws.git("switch", "-c", "laptop")
    ws.write(TODAY, FLUSH)
    culprit = ws.commit()
    ws.git("switch", "main")
    ws.append(YESTERDAY, "- 18:00 Event: locked the gate\n")
    ws.commit()
    ws.git("merge", "laptop")
    assert losses(ws, command="audit") == [("daily-overwritten", TODAY, culprit)]


def test_pruning_memory_is_no_wipe_if_the_entries_moved(ws):
    ws.edit(MEMORY, "## Patterns", bullets(20) + "\n## Patterns")
    ws.commit()
    ws.edit(MEMORY, bullets(20), "")
    assert ws.findings() == {"warning memory-wiped"}
    ws.write("memory/older.md", bullets(20))
    assert ws.findings() == set()


def test_the_audit_says_how_much_and_writes_nothing(repo):
    repo.write(TODAY, note("2031-04-09", EVENTS))
    repo.commit()
    repo.write(TODAY, FLUSH)
    culprit = repo.commit()
    done = repo.run("audit")
    assert done.returncode == 1
    assert f"8 of 9 lines are gone since commit {culprit[:7]}" in done.stdout
    assert "--dismiss" in done.stdout
    assert sorted(path.name for path in repo.root.iterdir()) == [".git", "memory"]


def test_the_audit_of_a_shallow_clone_says_that_it_is_partial(ws, tmp_path):
    ws.git("clone", "-q", "--depth", "1", ws.root.as_uri(), tmp_path / "shallow")
    assert Sandbox(tmp_path / "shallow").skipped(command="audit") == {
        "daily-overwritten",
        "daily-deleted",
        "memory-wiped",
    }


def test_notes_may_be_taken_out_of_git(ws):
    ws.git("rm", "-rq", "--cached", "memory")
    assert {finding["hint"].split(":")[0] for finding in ws.report("--staged")["findings"]} == {
        "The file on disk has this text"
    }
    ws.write(".gitignore", "/memory/\n")
    assert ws.findings("--staged") == set()
    ws.commit()
    assert ws.findings("--range", "HEAD~1..HEAD") == ws.findings(command="audit") == set()


def test_an_emptied_note_is_one_finding_under_any_preset(ws):
    ws.write(CONFIG, "preset: openclaw\n")
    ws.now = "2031-05-01T10:00:00+02:00"
    ws.write(YESTERDAY, "# Memory: 2031-04-08\n")
    assert ws.findings("--select", "daily") == {"warning daily-overwritten"}
