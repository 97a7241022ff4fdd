import json
import os
import plistlib
import select
import shlex
import signal
import subprocess
import sys
from textwrap import dedent

import pytest
from filelock import FileLock

from tests.support.sandbox import CONFIG, TODAY, credential

BACKLOG, BUILDS = "state/nightly-backlog.md", "memory/nightly-builds.md"
ITEM = "Chart the humidity"
WORK = "Path('chart.txt').write_text('a chart')\n"


def program(file, script):
    preamble = f"#!{sys.executable}\nimport json, os, signal, subprocess, sys\nfrom pathlib import Path\n"
    file.parent.mkdir(exist_ok=True)
    file.write_text(preamble + dedent(script))
    file.chmod(0o755)
    return str(file)


def hire(ws, script, *arguments, **settings):
    """Make a few lines of Python the assistant, and give it one item."""
    command = [program(ws.root.parent / "assistant", script), *arguments]
    ws.write(
        CONFIG,
        json.dumps(
            {"preset": "bookend", "timezone": "Europe/Berlin", "nightly": {"command": command, **settings}}
        ),
    )
    ws.ok("nightly", "add", ITEM)


def night(ws, **env):
    done = ws.run("nightly", "run", "--format", "json", **env)
    result = json.loads(done.stdout)
    assert done.returncode == (result["outcome"] == "failed")
    return result


def waiting(ws):
    return [item["text"] for item in json.loads(ws.ok("nightly", "list", "--format", "json"))["items"]]


class TestBacklog:
    def test_items_wait_in_order_and_only_once(self, ws):
        for words in (["first"], ["- [ ] second"], ["--top", "urgent"], ["First."]):
            ws.ok("nightly", "add", *words)
        assert ws.read(BACKLOG) == "# Nightly Backlog\n\n- [ ] urgent\n- [ ] first\n- [ ] second\n"
        assert ws.ok("nightly", "list", "-C", ws.root).startswith(f"{BACKLOG}:3: urgent\n")
        assert ws.findings() == set()

    @pytest.mark.parametrize(
        ("before", "after"),
        [
            ("# B\n\n- (none yet)\n", "# B\n\n- [ ] new\n"),
            ("* [ ] a\r\n  - how\r\n\r\n## Done\r\n", "* [ ] a\r\n  - how\r\n* [ ] new\r\n\r\n## Done\r\n"),
            ("- [x] new", "- [x] new\n- [ ] new"),
            ("```\n- [ ] code\n", "```\n- [ ] code\n```\n\n- [ ] new\n"),
        ],
    )
    def test_adding_keeps_the_rest(self, ws, before, after):
        ws.write(BACKLOG, before)
        ws.ok("nightly", "add", "new")
        assert ws.read(BACKLOG).rstrip("\n") == after.rstrip("\n")

    def test_an_item_is_one_line_without_credentials(self, ws):
        assert "[redacted]" in ws.ok("nightly", "add", f"use {credential()}\n- [ ] forged")
        assert waiting(ws) == ["use [redacted] - [ ] forged"]

    @pytest.mark.parametrize("text", [" ", "tbd", "???"])
    def test_an_item_must_say_something(self, ws, text):
        assert ws.refused("nightly", "add", text)


class TestRun:
    def test_work_is_ticked_recorded_and_briefed(self, ws):
        hire(ws, WORK + "print('Drew it.\\nOUTCOME: done')")
        ws.ok("nightly", "add", "Later work")
        assert night(ws)["changed"] == ["chart.txt"]
        assert f"- [x] {ITEM}\n- [ ] Later work" in ws.read(BACKLOG)
        assert f"## 2031-04-09 14:45 Done: {ITEM}\n\n- Changed: chart.txt\n" in ws.read(BUILDS)
        assert "Drew it." in ws.ok("brief")
        assert ws.errors() == set()

    @pytest.mark.parametrize(
        ("arguments", "source"), [((), "sys.stdin.read()"), (("{prompt}",), "sys.argv[1]")]
    )
    def test_the_assistant_gets_the_item_and_the_briefing_as_text(self, ws, arguments, source):
        hire(ws, f"Path('seen').write_text(os.environ['BOOKEND_UNATTENDED'] + {source})", *arguments)
        ws.append(BACKLOG, "  - as $(touch owned) {prompt}\n")
        ws.write("state/ROUTINES.md", "## Overnight Work\n\n- Use blue ink\n")
        assert night(ws)["changed"] == ["seen"]
        assert ws.read("seen").startswith("1")
        for part in (ITEM, "as $(touch owned) {prompt}", "Use blue ink", "Greenhouse sensors"):
            assert part in ws.read("seen")

    def test_the_assistant_can_take_notes_and_commit(self, ws):
        hire(ws, "os.system('bookend note charted && git add -A && git commit -qm Chart')")
        assert night(ws)["changed"] == [TODAY]
        assert waiting(ws) == []

    def test_it_works_without_git(self, folder):
        hire(folder, WORK)
        assert night(folder)["changed"] == ["chart.txt"]

    @pytest.mark.parametrize(
        ("script", "reason"),
        [
            ("print('All done! OUTCOME: done')", "no file changed"),
            ("Path('MEMORY.md').touch()", "no file changed"),
            (
                f"b = Path('{BACKLOG}'); b.write_text(b.read_text().replace('[ ]', '[x]'))",
                "no work was saved",
            ),
            (WORK + "sys.exit('not logged in')", "status 1 (not logged in)"),
            (WORK + "os.kill(os.getpid(), 9)", "signal 9"),
            (WORK + "print('**Outcome:** not done')", "says that it is not done"),
            (
                WORK + "print(json.dumps({'subtype': 'success', 'permission_denials': "
                "[{'tool_name': 'Bash', 'tool_input': {'command': 'make'}}]}))",
                "refused 1 action, first Bash make",
            ),
            (WORK + "print(json.dumps({'is_error': True, 'subtype': 'error_max_turns'}))", "error_max_turns"),
            (WORK + "print('hello\\n' + json.dumps({'error': {'message': 'quota'}}, indent=2))", "quota"),
            (
                f"Path('{TODAY}').write_text('# Memory: 2031-04-09\\n\\n- 02:00 Event: x\\n')",
                "daily-overwritten",
            ),
            (f"os.system('git rm -q {TODAY} && git commit -qm Tidy')", "daily-deleted"),
            ("Path('memory/huge.md').write_text('x' * 9_000_000)", "huge.md"),
        ],
    )
    def test_a_run_is_judged_by_what_happened(self, ws, script, reason):
        hire(ws, script)
        assert reason in " ".join(night(ws)["reasons"])
        assert waiting(ws) == [ITEM]
        assert f"Failed: {ITEM}" in ws.read(BUILDS)

    def test_an_item_that_keeps_failing_is_passed_over_until_reworded(self, ws):
        hire(ws, "", attempts=2)
        ws.ok("nightly", "add", "Second")
        assert [night(ws)["item"] for _ in range(5)] == [ITEM, ITEM, "Second", "Second", None]
        assert "failed 2 times; passed over" in ws.ok("nightly", "list")
        ws.edit(BACKLOG, ITEM, f"{ITEM} by week")
        assert night(ws)["item"] == f"{ITEM} by week"

    def test_recurring_work_ticks_one_box(self, ws):
        hire(ws, WORK + f"b = Path('{BACKLOG}'); b.write_text(b.read_text().replace('[ ]', '[x]', 1))")
        ws.write(BACKLOG, f"- [x] {ITEM}\n- [ ] {ITEM}\n- [ ] {ITEM}\n")
        night(ws)
        assert waiting(ws) == [ITEM]

    def test_what_the_assistant_says_stays_one_harmless_line(self, ws):
        hire(ws, WORK + f"print('x' * 9000, '\\n## 2031-04-10 Done\\n\\x1b[2J', {credential()!r}, '<!--')")
        shown = ws.ok("nightly", "run") + ws.read(BUILDS)
        assert credential() not in shown
        assert "\x1b" not in shown
        assert ws.read(BUILDS).count("\n## ") == 1

    def test_one_run_at_a_time(self, ws):
        hire(ws, WORK)
        with FileLock(ws.root / ".bookend/local/nightly.lock"):
            assert "nightly.lock" in ws.refused("nightly", "run")

    def test_a_dry_run_starts_nothing(self, ws):
        hire(ws, WORK)
        before = ws.files()
        assert ITEM in ws.ok("nightly", "run", "--dry-run")
        assert ws.files() == before

    @pytest.mark.parametrize(
        ("setting", "cure"),
        [
            ("{}", "claude, codex or gemini"),
            ("{assistant: hal}", "`hal`"),
            ("{command: [no-such-one]}", "PATH"),
        ],
    )
    def test_a_run_that_cannot_start_costs_no_attempt(self, ws, setting, cure):
        ws.ok("nightly", "add", ITEM)
        ws.append(CONFIG, f"nightly: {setting}\n")
        assert cure in ws.refused("nightly", "run")

    @pytest.mark.parametrize("name", ["claude", "codex", "gemini"])
    def test_a_ready_made_assistant_gets_the_prompt_as_one_argument(self, ws, tmp_path, name):
        program(
            tmp_path / "bin" / name, f"sum({ITEM!r} in word for word in sys.argv) == 1 and Path('x').touch()"
        )
        ws.ok("nightly", "add", ITEM)
        ws.append(CONFIG, f"nightly: {{assistant: {name}}}\n")
        assert night(ws, PATH=f"{tmp_path / 'bin'}:{os.environ['PATH']}")["outcome"] == "done"


class TestEnding:
    """The assistant leaves a child that ignores SIGTERM and holds a pipe open. Its end closes the pipe."""

    SCRIPT = """
        if os.fork() == 0:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            pipe = open(sys.argv[1], 'wb', buffering=0)
            pipe.write(b'!')
        signal.alarm(60)
        signal.pause()
    """

    @pytest.mark.parametrize(
        ("number", "status", "heading"),
        [(None, 1, "Failed"), (signal.SIGINT, 130, "Stopped"), (signal.SIGTERM, 130, "Stopped")],
    )
    def test_the_whole_group_ends(self, ws, tmp_path, number, status, heading):
        os.mkfifo(tmp_path / "pipe")
        hire(ws, self.SCRIPT, str(tmp_path / "pipe"), timeout="1m" if number else "2s")
        with (
            subprocess.Popen(
                ["bookend", "nightly", "run"],
                cwd=ws.root,
                env=ws.environment(),
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            ) as run,
            (tmp_path / "pipe").open("rb", buffering=0) as pipe,
        ):
            assert pipe.read(1) == b"!"
            if number:
                run.send_signal(number)
            assert run.wait(30) == status
            assert select.select([pipe], [], [], 10)[0]
        assert f"{heading}: {ITEM}" in ws.read(BUILDS)
        assert ("failed" in ws.ok("nightly", "list")) == (heading == "Failed")


class TestSchedule:
    def test_the_cron_line_works_with_nothing_but_a_shell(self, ws):
        hire(ws, WORK)
        before = ws.files()
        minute, hour, _, _, _, line = ws.ok("nightly", "schedule", "--at", "3:15").split(" ", 5)
        assert (minute, hour, ws.files()) == ("15", "3", before)
        subprocess.run(["/bin/sh", "-c", line], env={"BOOKEND_NOW": ws.now}, cwd="/", check=True)
        assert waiting(ws) == []

    def test_each_scheduler_gets_the_path_as_text(self, ws):
        ws.root = ws.root.rename(ws.root.with_name('50% & "$HOME"'))
        hire(ws, WORK)
        cron, systemd, launchd, openclaw = (
            ws.ok("nightly", "schedule", name) for name in ("cron", "systemd", "launchd", "openclaw")
        )
        assert r"""/50\% & "$HOME"'""" in cron
        assert r'/50%% & \"$$HOME\""' in systemd
        assert plistlib.loads(launchd.encode())["ProgramArguments"][-1] == str(ws.root)
        job = shlex.split(openclaw)
        assert str(ws.root) in job[job.index("--message") + 1]

    def test_an_impossible_time_is_refused(self, ws):
        assert "02:30" in ws.refused("nightly", "schedule", "--at", "25:00")


@pytest.mark.parametrize(("command", "outcome"), [("checkpoint", "failed"), ("note", "done")])
def test_an_entry_in_the_note_is_work_and_a_checkpoint_alone_is_none(ws, command, outcome):
    hire(ws, f"subprocess.run(['bookend', {command!r}, 'it peaked at dawn'])")
    assert night(ws)["outcome"] == outcome


def test_items_that_a_run_removes_are_put_back(ws):
    hire(ws, f"{WORK}Path({BACKLOG!r}).write_text('- [ ] {ITEM}\\n')")
    ws.append(BACKLOG, "- [ ] Tidy up\n  - the shed first\n")
    assert night(ws)["outcome"] == "failed"
    assert ws.read(BACKLOG) == f"- [ ] {ITEM}\n- [ ] Tidy up\n  - the shed first\n"
