import os
import random
from datetime import datetime, timedelta

import pytest

from bookend_lint.core import pool
from bookend_lint.lint import cache, raw, running
from bookend_lint.lint import raw as file_rules
from tests.support.sandbox import CONFIG, MEMORY, STATE, TODAY, YESTERDAY, credential

CACHE = ".bookend/local/check.cache"
FAULTS = [
    *(
        "- 25:00 Event: late\n",
        "- due Monday, April 15\n",
        f"- {credential()}\n",
        "<<<<<<< a\n",
        "- Use mulch.\n",
    ),
    *("<!-- bookend-ignore secret -->\n", "- shut (until 2031-04-20)\n", "- fine\n"),
]
CONFIGS = ["preset: openclaw", "preset: bookend", "severity: {secret: off}", "limits: {note_bytes: 300}"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_the_cache_never_changes_a_verdict(ws, seed, monkeypatch):
    draw = random.Random(seed)
    for step in range(15):
        action = draw.choice(["edit", "edit", "new note", "config", "day", "upgrade", "select"])
        if action == "edit":
            ws.append(draw.choice([STATE, MEMORY, TODAY, YESTERDAY]), draw.choice(FAULTS))
        elif action == "new note":
            ws.write(f"memory/{ws.now[:10]}-{step}.md", "# A heading\n")
        elif action == "config":
            ws.write(CONFIG, draw.choice(CONFIGS))
        elif action == "day":
            ws.now = (datetime.fromisoformat(ws.now) + timedelta(days=draw.choice([1, 200]))).isoformat()
        elif action == "upgrade":
            monkeypatch.setattr(cache, "code_version", lambda step=step: str(step))
            monkeypatch.setattr(raw, "printable", lambda text, step=step: f"release {step}")
        else:
            ws.report("--select", "secret")
        assert ws.report() == ws.report("--no-cache")
        ws.git("add", draw.choice([STATE, MEMORY, "memory"]))
        assert ws.report("--staged") == ws.report("--staged", "--no-cache")


def test_only_a_changed_file_is_read_again(ws, monkeypatch):
    ws.report()
    ws.append(YESTERDAY, "- 14:40 Event: rain\n")
    read = []
    monkeypatch.setattr(file_rules, "find_suppressions", lambda document: read.append(document.path) or [])
    monkeypatch.setattr("time.time_ns", lambda: 0)
    ws.report()
    assert YESTERDAY in read
    read.clear()
    ws.report()
    assert read == []


def test_a_commit_reads_only_what_has_changed_since_the_last_one(ws, monkeypatch):
    ws.report("--staged")
    ws.append(MEMORY, f"- {credential()}\n")
    ws.git("add", "-A")
    read = []
    monkeypatch.setattr(file_rules, "find_suppressions", lambda document: read.append(document.path) or [])
    assert "secret" in [finding["rule"] for finding in ws.report("--staged")["findings"]]
    assert read == [MEMORY]


def test_an_edit_that_keeps_the_size_and_the_time_is_seen(ws):
    ws.report()
    times = (ws.root / TODAY).stat()
    ws.edit(TODAY, "08:01", "28:01")
    os.utime(ws.root / TODAY, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert ws.findings() == {"warning daily-format"}


def test_an_edit_is_seen_that_came_just_after_another_process_had_read_the_file(ws, monkeypatch):
    def then_edited(*arguments):
        results = pool.map_in_parallel(*arguments)
        ws.append(YESTERDAY, f"- {credential()}\n")
        return results

    with monkeypatch.context() as patch:
        patch.setattr(pool, "_FILES_PER_PROCESS", 1)
        patch.setattr(pool, "_usable_cores", lambda: 2)
        patch.setattr(running, "map_in_parallel", then_edited)
        assert "error secret" not in ws.findings()
    assert "error secret" in ws.findings()


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-9], lambda data: b"\xff\x00", lambda data: data.replace(b"25", b"26")]
)
def test_a_damaged_cache_is_ignored(ws, damage):
    ws.append(TODAY, FAULTS[0])
    expected = ws.report()
    ws.write(CACHE, damage((ws.root / CACHE).read_bytes()))
    assert ws.report() == expected


def test_git_does_not_see_the_cache(ws):
    ws.report()
    assert (ws.root / CACHE).exists()
    assert ws.git("status", "--porcelain") == ""
