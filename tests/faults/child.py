"""Running a command in a forked child, which a test can cripple or kill without harm to itself."""

import os
import subprocess
import sys
import warnings

WRITING_CALLS = {"open", "write", "flush", "fsync", "mkdir", "chmod", "link", "replace", "rename", "unlink"}


def start(ws, words, prepare=lambda: None):
    """Start `bookend` after calling `prepare` in the child. Returns the function that waits for it."""
    reader, writer = os.pipe()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # about the test runner's threads
        child = os.fork()
    if not child:
        status = 99
        try:
            prepare()
            done = ws.run(*words)
            os.write(writer, done.stderr.encode())
            status = done.returncode
        finally:
            os._exit(status)
    os.close(writer)

    def wait():
        with open(reader, encoding="utf-8") as stream:
            complaint = stream.read()
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        return subprocess.CompletedProcess(words, status, "", complaint)

    return wait


def at_call(number, act):
    """A `prepare` that does `act` just before the nth call by which `core.files` opens or changes a file."""
    seen = 0

    def watch(frame, event, function):
        nonlocal seen
        if event == "c_call" and function.__name__ in WRITING_CALLS and _is_for_a_write(frame):
            seen += 1
            if seen == number:
                act()

    return lambda: sys.setprofile(watch)


def _is_for_a_write(frame):
    while frame:
        code = frame.f_code
        if code.co_name in ("append", "replace", "rename") and code.co_filename.endswith("core/files.py"):
            return True
        frame = frame.f_back
    return False
