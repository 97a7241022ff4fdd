import subprocess
import sys

import pytest

# In a process of its own, since the test runner has threads.
PROGRAM = """
import os
from bookend_lint.core import parallel
parallel._usable_cores = lambda: 3
parent = os.getpid()
{}
results = parallel.map_on_all_cores(work, range(900))
assert [(item, square) for item, (square, _) in results.items()] == [(n, n * n) for n in range(900)]
print(len({{process for _, process in results.values()}}))
"""
WORK = "def work(n): return n * n, os.getpid()"


@pytest.mark.parametrize(
    ("setup", "processes"),
    [
        (WORK, 3),
        ("def work(n): return (n * n, parent) if os.getpid() == parent else os._exit(9)", 1),
        (f"{WORK}\ndef refuse(): raise BlockingIOError\nos.fork = refuse", 1),
    ],
    ids=["spread", "children die", "no fork"],
)
def test_every_item_is_done_once_and_in_order(setup, processes):
    assert int(subprocess.check_output([sys.executable, "-c", PROGRAM.format(setup)])) == processes
