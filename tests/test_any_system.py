"""A day with the installed `bookend`. These tests need no POSIX shell, so they also run on Windows."""

import json
import sys

import pytest

from tests.support.sandbox import MEMORY, REPOSITORY, STATE, TODAY

pytestmark = pytest.mark.slow


def bookend(ws, *arguments, **options):
    done = ws.spawn("bookend", *arguments, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def hook(ws, event, **fields):
    payload = {"session_id": "one", "cwd": str(ws.root), "hook_event_name": event, **fields}
    return bookend(ws, "hook", "copilot", stdin=json.dumps(payload, ensure_ascii=False))


def test_a_day_from_set_up_to_wrap(repo):
    bookend(repo, "init", "--defaults", "--hook", "none", "--host", "copilot")
    repo.commit()
    bookend(repo, "note", "温室 and Ångström 100% & more")
    bookend(repo, "checkpoint", "roof measured", "--thread", "Rain tank [HIGH]: ask for a quote")
    bookend(repo, "remember", "--section", "preferences", "Wants metric units.")
    assert "温室 and Ångström 100% & more" in bookend(repo, "recall", "Ångström")
    assert "ask for a quote" in bookend(repo, "brief")
    bookend(repo, "wrap", "the tank is next")
    repo.commit()
    bookend(repo, "check")
    assert "copilot" in bookend(repo, "status")
    assert not any("\r" in repo.read(path) for path in (MEMORY, STATE, TODAY))


def test_the_hooks_brief_guard_and_notice_a_loss_that_restore_undoes(ws):
    assert "Greenhouse sensors" in hook(ws, "SessionStart")
    ws.append(TODAY, "- 14:40 Event: the новый pump arrived\n")
    overwrite = {"path": str(ws.root / TODAY), "file_text": "# Gone\n"}
    assert "deny" in hook(ws, "PreToolUse", tool_input=overwrite)

    ws.write(TODAY, "- 14:44 Event: a summary\n")
    assert "text is gone" in hook(ws, "PostToolUse", tool_input={"command": "./tidy"})
    bookend(ws, "restore")
    assert "the новый pump arrived" in ws.read(TODAY)


def test_a_note_is_guarded_under_every_name_that_leads_to_it(ws):
    shouted = ws.root / TODAY.upper()
    said = hook(ws, "PreToolUse", tool_input={"path": str(shouted), "file_text": "# Gone\n"})
    assert ("deny" in said) == shouted.exists()


def test_a_checkpoint_waits_for_a_program_that_has_the_state_open(ws, monkeypatch):
    with (ws.root / STATE).open() as reader:
        monkeypatch.setattr("time.sleep", lambda _: reader.close())
        ws.ok("checkpoint", "roof measured")
    assert "roof measured" in ws.read(STATE)


@pytest.mark.skipif(sys.platform != "win32", reason="tests/setup/test_launcher.py covers the others")
def test_the_launcher_on_windows(ws, tmp_path):
    def launch(
        *arguments,
    ):
        launcher = REPOSITORY / "bin/bookend"
        return ws.spawn(sys.executable, launcher, *arguments, XDG_CACHE_HOME=str(tmp_path))

    assert "not installed yet" in launch("hook", "claude", "SessionStart").stdout
    noted = launch("note", 'two "quoted" words')
    assert noted.returncode == 0, noted.stderr
    assert 'two "quoted" words' in ws.read(TODAY)
    assert "Greenhouse sensors" in launch("hook", "claude", "SessionStart").stdout
    assert launch("note", " ").returncode == 2
