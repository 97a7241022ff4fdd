import json
import os
import plistlib
import select
import shlex
import signal
import subprocess
import sys
from datetime import datetime, timedelta
from textwrap import dedent
from zoneinfo import ZoneInfo, available_timezones

import pytest
from filelock import FileLock

from tests.support.sandbox import CONFIG, TODAY, credential

pytestmark = pytest.mark.slow

BACKLOG, BUILDS = "state/nightly-backlog.md", "memory/nightly-builds.md"
ITEM = "Chart the humidity"
WORK = "Path('chart.txt').write_text('a chart')\n"
CONFLICT = f"<<<<<<< HEAD\n- [ ] {ITEM}\n=======\n- [ ] Sort the seeds\n>>>>>>> other\n"


def program(file, script):
    preamble = f"#!{sys.executable}\nimport json, os, signal, subprocess, sys\nfrom pathlib import Path\n"
    file.parent.mkdir(exist_ok=True)
    file.write_text(preamble + dedent(script))
    file.chmod(0o755)
    return str(file)


def hire(ws, script, *arguments, item=ITEM, **settings):
    """Make a few lines of Python the assistant, and give it one item."""
    command = [program(ws.root.parent / "assistant", script), *arguments]
    ws.write(
        CONFIG,
        json.dumps(
            {"preset": "bookend", "timezone": "Europe/Berlin", "nightly": {"command": command, **settings}}
        ),
    )
    ws.ok("nightly", "add", item)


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

    def test_a_code_block_is_kept_in_a_file_that_the_item_points_to(self, ws):
        code = "```sh\nplot  --wide\n```\n"
        ws.ok("nightly", "add", f"Run this:\n{code}")
        (item,) = waiting(ws)
        assert ws.read(item.split("`")[1]) == code

    def test_a_sign_makes_another_item(self, ws):
        for text in ("Test at -18 degrees", "Test at 18 degrees"):
            ws.ok("nightly", "add", text)
        assert len(waiting(ws)) == 2

    @pytest.mark.parametrize("action", [["add", "Sort the tools"], ["run"]])
    def test_a_backlog_in_conflict_is_refused(self, ws, action):
        hire(ws, WORK)
        ws.write(BACKLOG, CONFLICT)
        before = ws.files()
        assert "merge conflict" in ws.refused("nightly", *action)
        assert ws.files() == before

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
        hire(ws, WORK + "os.system('bookend note charted && git add -A && git commit -qm Chart')")
        assert night(ws)["changed"] == ["chart.txt", TODAY]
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
                WORK
                + "print(json.dumps({'response': '', 'warnings': ['Loop detected, stopping execution']}))",
                "Loop detected",
            ),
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
        assert "failed 2 times; skipped" in ws.ok("nightly", "list")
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
    @pytest.mark.parametrize(("said", "outcome"), [("OUTCOME: done", "done"), ("Finished.", "failed")])
    def test_a_ready_made_assistant_gets_the_prompt_and_must_give_a_verdict(
        self, ws, tmp_path, name, said, outcome
    ):
        script = f"assert sum({ITEM!r} in word for word in sys.argv) == 1\n{WORK}print({said!r})"
        program(tmp_path / "bin" / name, script)
        ws.ok("nightly", "add", ITEM)
        ws.append(CONFIG, f"nightly: {{assistant: {name}}}\n")
        assert night(ws, PATH=f"{tmp_path / 'bin'}:{os.environ['PATH']}")["outcome"] == outcome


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
        minute, hour, _, _, _, line = ws.ok("nightly", "schedule", "cron", "--at", "3:15").split(" ", 5)
        assert (minute, hour, ws.files()) == ("15", "3", before)
        subprocess.run(["/bin/sh", "-c", line], env={"BOOKEND_NOW": ws.now}, cwd="/", check=True)
        assert waiting(ws) == []
        assert ITEM in ws.read(".bookend/local/nightly.log")
        assert "local" not in ws.git("status", "--porcelain")

    @pytest.mark.parametrize(
        ("system", "has_systemd", "scheduler", "in_entry"),
        [
            ("Darwin", False, "launchd", "StandardErrorPath"),
            ("Linux", True, "systemd", "Persistent=true"),
            ("Linux", False, "cron", "nightly.log"),
        ],
    )
    def test_the_default_is_the_systems_own(self, ws, monkeypatch, system, has_systemd, scheduler, in_entry):
        hire(ws, WORK)
        monkeypatch.setattr("platform.system", lambda: system)
        sign = ws.root if has_systemd else ws.root / "missing"
        monkeypatch.setattr("bookend_lint.night.scheduler._SYSTEMD_IS_RUNNING", sign)
        made = json.loads(ws.ok("nightly", "schedule", "--format", "json"))
        assert made["scheduler"] == scheduler
        assert in_entry in made["entry"]
        assert ("keychain" in made["how_to_install"]) == (system == "Darwin")

    def test_the_default_time_comes_once_a_night_in_every_zone(self, ws):
        hire(ws, WORK)
        minute, hour, *_ = ws.ok("nightly", "schedule", "cron").split()
        for zone in map(ZoneInfo, available_timezones()):
            first = datetime(2031, 1, 1, int(hour), int(minute), tzinfo=zone)
            for night in (first + timedelta(days) for days in range(365)):
                assert night.utcoffset() == night.replace(fold=1).utcoffset(), night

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


@pytest.mark.parametrize(
    ("item", "call", "said"),
    [
        ("Find the dampest hour", "note Earlier than dawn", "OUTCOME: done"),
        ("Find the dampest hour", "note dawn", "All finished."),
        ("Find the dampest hour", "checkpoint --question Where?", "I found no data."),
        ("Find the dampest hour", "checkpoint Looked --update 'Greenhouse: ok'", "OUTCOME: done"),
        (ITEM, "note I drew the chart", "OUTCOME: done"),
    ],
)
def test_a_note_alone_is_not_work(ws, item, call, said):
    hire(ws, f"subprocess.run(['bookend', *{shlex.split(call)!r}], check=True); print({said!r})", item=item)
    result = night(ws)
    assert result["outcome"] == "failed"
    assert "exited" not in " ".join(result["reasons"])


def test_items_that_a_run_removes_are_put_back(ws):
    hire(ws, f"{WORK}Path({BACKLOG!r}).write_text('- [ ] {ITEM}\\n')")
    ws.append(BACKLOG, "- [ ] Tidy up\n  - the shed first\n")
    assert night(ws)["outcome"] == "failed"
    assert ws.read(BACKLOG) == f"- [ ] {ITEM}\n- [ ] Tidy up\n  - the shed first\n"


def test_other_items_that_a_run_ticks_are_opened_again(ws):
    hire(ws, f"{WORK}b = Path({BACKLOG!r}); b.write_text(b.read_text().replace('[ ]', '[x]'))")
    ws.ok("nightly", "add", "Tidy up")
    assert "1 other item" in night(ws)["reasons"][0]
    assert waiting(ws) == [ITEM, "Tidy up"]


def test_a_failed_run_cannot_remove_its_own_item(ws):
    hire(ws, f"Path({BACKLOG!r}).write_text('# Nightly Backlog')")
    assert night(ws)["outcome"] == "failed"
    assert waiting(ws) == [ITEM]


def test_a_run_that_leaves_the_backlog_in_conflict_is_still_recorded(ws):
    hire(ws, f"{WORK}Path({BACKLOG!r}).write_text({CONFLICT!r})")
    assert "merge conflict" in night(ws)["reasons"][-1]
    assert ws.read(BACKLOG) == CONFLICT
    assert f"Failed: {ITEM}" in ws.read(BUILDS)


def test_failures_are_counted_for_an_item_that_the_log_must_mask(ws):
    hire(ws, "", attempts=1)
    ws.write(BACKLOG, f"- [ ] Rotate {credential()} <!-- soon -->\n")
    assert [night(ws)["outcome"] for _ in range(2)] == ["failed", "idle"]
    assert credential() not in ws.read(BUILDS) + ws.ok("nightly", "list", "--format", "json")


def test_closing_the_day_before_is_not_work(ws):
    hire(ws, f"open({TODAY!r}, 'a').write('- Wrap: closed\\n'); print('OUTCOME: done')")
    ws.now = "2031-04-10T02:00:00+02:00"
    assert night(ws)["reasons"] == ["no work was saved, apart from a note, a checkpoint or a tick"]
