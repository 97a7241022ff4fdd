"""Output that nobody takes, and Ctrl-C, in a real process."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.faults.commands import hook_input
from tests.support.sandbox import TODAY

pytestmark = pytest.mark.slow
BOOKEND = [sys.executable, "-m", "bookend_lint"]


def run_into(ws, output, words, stdin=""):
    env = ws.environment()
    env.pop("PYTHONUNBUFFERED", None)
    done = subprocess.run(
        [*BOOKEND, *words], cwd=ws.root, env=env, input=stdin.encode(), stdout=output, stderr=subprocess.PIPE
    )
    return done.returncode, done.stderr.decode()


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.mark.parametrize("words", [["check"], ["export"], ["status"], ["--help"]], ids=" ".join)
def test_a_closed_pipe_ends_a_command_quietly(ws, closed_pipe, words):
    assert run_into(ws, closed_pipe, words) == (141, "")


def test_a_note_is_kept_although_nobody_hears_of_it(ws, closed_pipe):
    assert run_into(ws, closed_pipe, ["note", "the boiler was serviced"]) == (141, "")
    assert "the boiler was serviced" in ws.read(TODAY)


def test_a_hook_exits_0_even_if_its_host_has_gone(ws, closed_pipe):
    assert run_into(ws, closed_pipe, ["hook", "claude"], hook_input(ws))[0] == 0


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="this system has no /dev/full")
def test_an_export_to_a_full_disk_says_so_once(ws):
    with Path("/dev/full").open("wb") as full:
        status, complaint = run_into(ws, full, ["export"])
    assert status == 2
    assert complaint.splitlines() == [
        "bookend: the output: No space left on device. Fix that, and try again."
    ]


def test_closed_standard_streams_are_empty_ones(ws):
    done = ws.spawn("sh", "-c", '"$@" <&- >&- 2>&-', "sh", *BOOKEND, "note", "the boiler was serviced")
    assert done.returncode == 0
    assert ws.read(TODAY).endswith("Event: the boiler was serviced\n")


def test_control_c_ends_a_command_quietly(ws):
    before = ws.files()
    with subprocess.Popen(
        [*BOOKEND, "checkpoint", "--stdin"],
        cwd=ws.root,
        env=ws.environment(),
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as process:
        # More than a pipe holds, so the command is reading by the time this returns.
        process.stdin.write(b" " * 2_000_000)
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == (b"", 130)
    assert ws.files() == before
