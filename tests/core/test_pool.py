"""The pool runs in a program of its own here, since the test runner has threads."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux gets a pool")

PROGRAM = """
import multiprocessing.synchronize, os, signal, sys, time
from bookend_lint.core import pool
pool._usable_cores = lambda: 3
parent = os.getpid()
def work(n): return n * n, os.getpid()
{}
results = pool.map_in_parallel(work, range(900))
assert [square for square, _ in results] == [n * n for n in range(900)]
print("parent" if {{process for _, process in results}} == {{parent}} else "workers")
"""
REFUSE = "def refuse(*args, **kwargs): raise BlockingIOError\n"
SETUPS = {
    "spread": ("", "workers"),
    "SIGCHLD ignored": ("signal.signal(signal.SIGCHLD, signal.SIG_IGN)", "workers"),
    "workers die": (
        "def work(n): return os._exit(9) if os.getpid() - parent else (n*n, parent)",
        "parent",
    ),
    "no fork": (REFUSE + "os.fork = refuse", "parent"),
    "one fork": (REFUSE + "forks = [refuse, os.fork]\nos.fork = lambda: forks.pop()()", "parent"),
    "no semaphores": (
        REFUSE + "import _multiprocessing\n_multiprocessing.SemLock = refuse",
        "parent",
    ),
}
KILLED = """
import fcntl
lock = open(sys.argv[1], "w")
fcntl.flock(lock, fcntl.LOCK_EX)
def work(n):
    if n == 0:
        os.kill(parent, signal.SIGKILL)
    time.sleep(600)
"""


def run(setup, *arguments):
    """It returns only once every worker has gone, since they hold its pipes."""
    command = [sys.executable, "-c", PROGRAM.format(setup), *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize("name", SETUPS)
def test_every_file_is_checked_once_and_in_order(name):
    setup, checked_by = SETUPS[name]
    done = run(setup)
    assert (done.returncode, done.stdout.strip(), done.stderr) == (0, checked_by, "")


def test_no_worker_keeps_the_lock_of_a_parent_that_was_killed(tmp_path):
    from bookend_lint.core.lock import hold

    assert run(KILLED, tmp_path / "lock").returncode == -9
    with hold(tmp_path / "lock", wait=60):
        pass
