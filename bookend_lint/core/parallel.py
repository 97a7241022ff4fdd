"""Spreading independent work over the machine's cores.

A pool from the standard library would do, but its idle workers outlive a parent that is killed, and
would hold on to the workspace's lock. These children end as soon as their share is done.
"""

import os
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import BinaryIO, TypeVar

_ITEMS_PER_PROCESS = 100  # fewer are done sooner than a process is started
_MAX_PROCESSES = 8
_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def map_on_all_cores(work: Callable[[_Item], _Result], items: Sequence[_Item]) -> dict[_Item, _Result]:
    """`work` must change nothing. A share that a child fails at is done again here, with its error."""
    processes = min(len(items) // _ITEMS_PER_PROCESS, _MAX_PROCESSES, _usable_cores())
    if processes < 2:
        return {item: work(item) for item in items}
    import pickle

    def do(share: Sequence[_Item]) -> dict[_Item, _Result]:
        return {item: work(item) for item in share}

    def pickled(share: Sequence[_Item]) -> bytes:
        return pickle.dumps(do(share))

    own, *others = (items[number::processes] for number in range(processes))
    children = [_fork(partial(pickled, share)) for share in others]
    results = do(own)
    for child, share in zip(children, others, strict=True):
        answer = _collect(*child) if child else b""
        results |= pickle.loads(answer) if answer else do(share)
    return {item: results[item] for item in items}


def _usable_cores() -> int:
    import threading

    # Forking is safe only on Linux, and only in a program that has no other threads.
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" and threading.active_count() == 1 else 1


def _fork(work: Callable[[], bytes]) -> tuple[int, BinaryIO] | None:
    reading, writing = os.pipe()
    try:
        child = os.fork()
    except OSError:
        child = None
    if child == 0:
        status = 1
        try:
            os.close(reading)
            with open(writing, "wb") as pipe:
                pipe.write(work())
            status = 0
        finally:
            os._exit(status)
    os.close(writing)
    if child is None:
        os.close(reading)
        return None
    return child, open(reading, "rb")


def _collect(child: int, pipe: BinaryIO) -> bytes:
    with pipe:
        answer = pipe.read()
    return answer if os.waitpid(child, 0)[1] == 0 else b""
