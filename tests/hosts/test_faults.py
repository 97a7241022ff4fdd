"""A hook is quick, and whatever goes wrong, it blocks nothing and harms nothing."""

import errno
import json
import os
import sys
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bookend_lint import hosts
from bookend_lint.hooks import records as hook_records
from bookend_lint.setup.wiring import host_health
from bookend_lint.workspace.locate import open_workspace
from tests.hosts.conftest import Assistant
from tests.support.sandbox import CONFIG, MEMORY, REPOSITORY, TODAY

pytestmark = pytest.mark.slow

THREAD = "Greenhouse sensors"


def health(ws, host="claude"):
    with mock.patch.dict(os.environ, BOOKEND_NOW=ws.now):
        return next(row for row in host_health(open_workspace(ws.root)) if row.name == host)


def records(ws):
    return list((ws.root / ".bookend/local").rglob("*.json"))


@pytest.mark.parametrize("event", ["PreToolUse", "PostToolUse"])
def test_a_quiet_hook_imports_next_to_nothing(ws, assistant, event):
    assistant.start()
    assistant.writes()
    script = (
        "import sys, json, os, time, importlib, datetime; before = set(sys.modules);"
        "from bookend_lint import cli; cli.main(['hook', 'claude']); print(*set(sys.modules) - before)"
    )
    call = {"tool_name": "Bash", "tool_input": {"command": f"cat {TODAY}"}}
    payload = json.dumps({"session_id": "first", "hook_event_name": event, **call})
    done = ws.spawn(sys.executable, "-S", "-c", script, stdin=payload, PYTHONPATH=str(REPOSITORY))
    light = ("bookend_lint.core", "bookend_lint.hosts", "bookend_lint.hooks")
    loaded = {name for name in done.stdout.split() if not name.startswith(light)}
    ours = {"bookend_lint", "bookend_lint.cli", "bookend_lint.commands", "bookend_lint.commands.hook"}
    assert (
        ours
        <= loaded
        <= ours | {"__future__", "errno", "collections.abc", "contextlib", "fcntl", "fnmatch", "gc", "zlib"}
    )
    assert done.stderr == ""


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b"\xff\x00",
        b"[]",
        b'{"version": 1, "wor',
        b"[" * 50_000,
        b'{"version": 9, "worked": 1}',
        b'{"version": 1, "worked": "x", "heard": 3, "notes": [7], "failures": [{"at": -1e11}], "fired": NaN}',
    ],
    ids=["empty", "binary", "a list", "cut short", "deep", "newer", "wrong types"],
)
def test_damaged_records_are_started_afresh(ws, assistant, damage):
    assistant.start()
    for file in records(ws):
        file.write_bytes(damage)
    assert health(ws).last_fired is None
    assert [assistant.stop(), assistant.writes()] == ["", ""]
    assistant.wait(30)
    assert "checkpoint" in assistant.stop()
    assert health(ws).failures == []


@pytest.mark.parametrize("make", [os.mkfifo, os.mkdir])
def test_a_pipe_or_folder_in_the_place_of_a_record_or_note_hangs_nothing(ws, assistant, make):
    assistant.start()
    for file in [*records(ws), ws.root / TODAY]:
        file.unlink()
        make(file)
    assert THREAD in assistant.start("resume", transcript_path=str(ws.root / TODAY))
    assert assistant.writes() == ""


def test_nothing_is_written_through_a_link(ws, assistant, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    (ws.root / ".bookend/local").symlink_to(outside)
    assistant.start()
    assistant.writes()
    assert assistant.asks_to_write("gone")
    assert list(outside.iterdir()) == []


def test_a_read_only_workspace_is_briefed_and_guarded_and_never_nagged(ws, assistant):
    assistant.writes()
    assistant.wait(24 * 60)
    before = ws.files()
    # Permission bits would not stop a test that runs as root. Every write begins with this call.
    with mock.patch("os.makedirs", side_effect=OSError(errno.EROFS, "Read-only file system")):
        assert THREAD in assistant.start()
        assert assistant.asks_to_write("gone")
        assert [assistant.stop(), assistant.stop()] == ["", ""]
    assert ws.files() == before


def test_on_a_full_disk_the_end_of_a_turn_does_not_loop(assistant):
    assistant.writes()
    assistant.wait(30)
    with mock.patch("os.replace", side_effect=OSError(errno.ENOSPC, "No space left on device")):
        assert [assistant.stop(), assistant.stop()] == ["", ""]


def test_sessions_are_bounded_in_number_and_size(ws, monkeypatch):
    monkeypatch.setattr(hook_records, "SESSIONS_KEPT", 3)
    for number in range(6):
        assistant = Assistant(ws, f"../../{number}" * 200)
        assistant.start()
    for _ in range(100):
        assistant.writes()
    files = list((ws.root / ".bookend/local" / hook_records.SESSIONS).iterdir())
    assert len(files) == 3
    assert max(file.stat().st_size for file in files) < 1000
    assert ws.git("status", "--porcelain").count(".bookend") == 0


def test_a_bad_config_is_mentioned_at_the_start_and_logged_once(ws, assistant):
    ws.append(CONFIG, "max_aeg: 3h\n")
    assert "max_age" in assistant.start()
    assert [assistant.writes(), assistant.stop()] == ["", ""]
    ws.edit(CONFIG, "max_aeg", "max_age")
    assert ["max_aeg" in failure.message for failure in health(ws).failures] == [True]
    assistant.wait(8 * 24 * 60)
    assert health(ws).failures == []


def test_an_internal_error_lets_the_tool_run_and_is_logged_without_its_words(ws, assistant):
    with mock.patch("bookend_lint.hooks.guard.lost_by_write", side_effect=KeyError("private words")):
        assert assistant.asks_to_write("gone") == ""
    (failure,) = health(ws).failures
    assert "KeyError" in failure.message
    assert "private" not in failure.message
    assert health(ws).last_fired.isoformat() == ws.now
    assert health(ws, "codex").last_fired is None


@pytest.mark.parametrize(
    "words", [[], ["nobody"], ["claude", "--what"], ["policy"], ["windsurf"], ["claude", "-C", "gone"]]
)
def test_bad_usage_exits_0_too(ws, words):
    assert ws.ok("hook", *words, stdin='{"hook_event_name": "Stop"}') == ""


@pytest.mark.parametrize("name", ["\ud800", "\0"], ids=["half a surrogate pair", "NUL"])
def test_a_folder_that_cannot_exist_is_passed_over(ws, assistant, name):
    assert assistant.start(cwd=name) == ""
    assert THREAD in str(
        assistant.reply("claude", "SessionStart", {"CLAUDE_PROJECT_DIR": str(ws.root)}, cwd=name)
    )
    write = {"file_path": str(ws.root / TODAY), "content": "gone"}
    assert "refused" in assistant.hears("PreToolUse", cwd=name, tool_name="Write", tool_input=write)
    assert assistant.asks("Bash", command=f"cd {name} && bookend check") == ""
    assert assistant.asks_to_write("text", f"{name}/a.md") == ""
    assert ws.run("hook", "claude", "Stop", stdin=json.dumps({"cwd": name})).stderr == ""
    assert health(ws).failures == []


def test_input_that_is_not_json_is_logged(ws):
    assert ws.ok("hook", "gemini", stdin="{") == ""
    assert "not JSON" in health(ws, "gemini").failures[0].message


_KEYS = st.sampled_from(
    [
        "tool_name",
        "tool_input",
        "params",
        "command",
        "file_path",
        "content",
        "edits",
        "old_string",
        "new_string",
        "source",
        "session_id",
        "transcript_path",
        "context_window",
        "context_window_size",
    ]
)
_TEXTS = st.sampled_from(
    [TODAY, "Bash", "\0.md", "\ud800", f"*** Begin Patch\n*** Update File: {TODAY}\n*** Move to:"]
)
_JSON = st.recursive(
    st.none() | st.floats() | st.integers() | st.text(max_size=5) | _TEXTS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(_KEYS, inner, max_size=4),
)


@settings(max_examples=60)
@given(
    st.sampled_from(
        [
            (name, event)
            for name, host in hosts.all_hosts().items()
            if host.hooks
            for event in host.hooks.events
        ]
    ),
    st.dictionaries(_KEYS, _JSON),
)
def test_no_payload_finds_a_bug(ws, call, payload):
    done = ws.run("hook", *call, stdin=json.dumps(payload))
    assert (done.returncode, done.stderr) == (0, "")
    assert health(ws, call[0]).failures == []


def test_a_record_that_an_erasure_deletes_during_a_hook_is_not_written_back(ws, assistant):
    assistant.start()
    ws.append(MEMORY, "- The side gate opens with a kick.\n")
    assistant.asks("Bash", command="ls")  # the news of that entry now waits in the record
    session = hook_records.Session(str(ws.root), assistant.session)
    assert "side gate" in str(session.memory_news)
    ws.ok("forget", "--erase", "side gate")
    assert not session.save()
    assert not any(b"side gate" in file.read_bytes() for file in records(ws))
