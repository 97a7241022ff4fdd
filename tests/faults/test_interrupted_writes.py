"""A writer that is killed, interrupted or out of room, at each step of its work."""

import errno
import os
import resource
import shutil
import signal
from itertools import count

import pytest

from tests.faults.child import at_call, start
from tests.faults.commands import WRITERS
from tests.support.sandbox import EVENTS, MEMORY, STATE, TODAY, Sandbox, note

pytestmark = pytest.mark.slow
ARCHIVE = "memory/forgotten.md"


def kill():
    os.kill(os.getpid(), signal.SIGKILL)


def press_control_c():
    raise KeyboardInterrupt


def fill_the_disk():
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def memory_files(ws):
    return {path: data for path, data in ws.files().items() if path.endswith(".md") and data}


def after_each_step(ws, words, fault):
    """A copy of the workspace for each step at which the fault can strike, with the command's outcome."""
    for step in count(1):
        copy = Sandbox(shutil.copytree(ws.root, ws.root.with_name(f"step {step}")))
        struck = ws.root.with_name(f"struck {step}")

        def strike(struck=struck):
            struck.touch()
            fault()

        done = start(copy, words, at_call(step, strike))()
        if not struck.exists():
            assert step > 4
            return
        yield copy, done


@pytest.fixture
def plain(ws):
    """Without git, which these writes do not need, the many copies are quick."""
    shutil.rmtree(ws.root / ".git")
    ws.ok("note", "the first entry that the journal holds")
    return ws


@pytest.mark.parametrize(
    ("name", "fault", "allowed"),
    [
        ("note", kill, {-signal.SIGKILL}),
        ("checkpoint", kill, {-signal.SIGKILL}),
        ("forget", kill, {-signal.SIGKILL}),
        ("checkpoint", press_control_c, {130}),
        ("checkpoint", fill_the_disk, {0, 2}),
    ],
)
def test_each_file_is_its_old_or_its_new_self_and_moved_text_is_somewhere(plain, name, fault, allowed):
    words, _ = WRITERS[name]
    finished = Sandbox(shutil.copytree(plain.root, plain.root.with_name("finished")))
    finished.ok(*words)
    old, new = memory_files(plain), memory_files(finished)
    for ws, done in after_each_step(plain, words, fault):
        now = memory_files(ws)
        assert done.returncode in allowed
        assert all(now.get(path) in (old.get(path), new[path]) for path in new)
        assert b"photos are being taken" in now[STATE] + now[TODAY]
        assert b"metric units" in now[MEMORY] + now.get(ARCHIVE, b"")
        if done.returncode == 0:
            assert now == new
        if fault is not kill:
            assert not [path for path in ws.files() if ".bookend-" in path and "former" not in path]


def test_the_next_writer_finds_no_lock_and_sweeps_up_after_a_killed_one(plain):
    for ws, _ in after_each_step(plain, WRITERS["remember"][0], kill):
        ws.ok("remember", "Frost comes early on the north side.")
        assert ws.files().keys() == plain.files().keys()


def test_a_killed_restore_can_be_run_again(ws):
    ws.write(TODAY, note("2031-04-09", ["swept the yard before the delivery"]))
    for copy, _ in after_each_step(ws, ["restore"], kill):
        copy.ok("restore")
        assert all(copy.read(TODAY).count(event) == 1 for event in [*EVENTS[2:], "swept the yard"])


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("room", [0, 10])
def test_a_full_disk_is_named_and_leaves_no_half_line(plain, name, room):
    words, path = WRITERS[name]
    before = memory_files(plain)
    # The system cuts a write short at this size. With room, that is in the middle of an appended line.
    size = room and room + (len(before[TODAY]) if path in (TODAY, STATE) else 0)
    done = start(plain, words, lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)))()
    assert done.returncode == 2
    assert "cannot write" in done.stderr
    assert ".md" in done.stderr
    assert memory_files(plain) == before
