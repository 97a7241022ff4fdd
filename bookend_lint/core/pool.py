"""Working through many files on all of the machine's cores."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

_FILES_PER_PROCESS = 150  # fewer are done sooner than a pool starts
_FILES_PER_TASK = 50
_MAX_PROCESSES = 8

_Result = TypeVar("_Result")
_work: Callable[[str], Any]  # set in each worker, which inherits it by forking: it cannot be pickled


def map_in_parallel(work: Callable[[str], _Result], paths: Sequence[str]) -> list[_Result]:
    """Return the result for each path, in order. If a pool cannot start or breaks, use this process."""
    processes = min(len(paths) // _FILES_PER_PROCESS, _MAX_PROCESSES, _usable_cores())
    if processes > 1:
        # A sandbox may allow no semaphore, fork or thread. A broken pool is a RuntimeError too.
        with suppress(ImportError, OSError, RuntimeError):
            return _map_in_pool(work, paths, processes)
    return [work(path) for path in paths]


def _usable_cores() -> int:
    """Count the cores. Forking is safe only on Linux, and only in a program with no other thread."""
    if sys.platform == "linux" and threading.active_count() == 1:
        return len(os.sched_getaffinity(0))
    return 1


def _map_in_pool(work: Callable[[str], _Result], paths: Sequence[str], processes: int) -> list[_Result]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # Workers inherit the workspace's lock, and idle ones would keep it for ever if we were killed.
    # So each exits when this pipe closes, which happens however we end.
    read_end, write_end = os.pipe()
    try:
        arguments = (work, read_end, write_end)
        with ProcessPoolExecutor(processes, get_context("fork"), _start_worker, arguments) as pool:
            return list(pool.map(_work_on, paths, chunksize=_FILES_PER_TASK))
    finally:
        os.close(read_end)
        os.close(write_end)


def _start_worker(work: Callable[[str], Any], read_end: int, write_end: int) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C
    os.close(write_end)
    threading.Thread(target=_exit_when_closed, args=[read_end], daemon=True).start()


def _exit_when_closed(pipe: int) -> None:
    os.read(pipe, 1)
    os._exit(0)


def _work_on(path: str) -> Any:
    return _work(path)
