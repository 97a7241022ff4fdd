"""A workspace that may not be written, and files that may not be read."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest

from tests.faults.child import start
from tests.faults.commands import READERS, WRITERS, hook, run_all
from tests.support.sandbox import YESTERDAY, Sandbox

pytestmark = pytest.mark.slow
NOBODY = 65534


@pytest.fixture
def shared(ws):
    """A workspace in a folder that any user can reach."""
    # Everything is imported now, since Python itself may be where another user cannot read it.
    with tempfile.TemporaryDirectory() as top:
        Path(top).chmod(0o755)
        copy = Sandbox(shutil.copytree(ws.root, Path(top, "memory")))
        run_all(ws)
        hook(ws)
        yield copy


def as_an_ordinary_user(ws, words):
    """Permissions mean nothing to root, who therefore hands the workspace over and becomes its owner."""
    if os.geteuid():
        return start(ws, words)()
    for path in (ws.root, *ws.root.rglob("*")):
        os.chown(path, NOBODY, NOBODY)
    return start(ws, words, lambda: os.setuid(NOBODY))()


@pytest.mark.parametrize("has_local_folder", [False, True])
def test_a_read_only_workspace_is_read_and_writers_say_why_not(shared, has_local_folder):
    if has_local_folder:
        shared.ok("note", "this makes the journal, the lock and the index")
    before = shared.files()
    for path in (shared.root, *shared.root.rglob("*")):
        path.chmod(path.stat().st_mode & 0o555)
    for name in READERS.keys() - {"restore", "view"}:
        done = as_an_ordinary_user(shared, READERS[name])
        assert (name, done.returncode, done.stderr) == (name, 0, "")
    for words, _ in WRITERS.values():
        done = as_an_ordinary_user(shared, words)
        assert done.returncode == 2
        assert "Permission denied" in done.stderr
        assert str(shared.root) in done.stderr
    assert shared.files() == before


@pytest.mark.parametrize("name", ["note", "checkpoint", "remember"])
def test_a_read_only_file_is_not_replaced_although_its_folder_allows_it(shared, name):
    words, path = WRITERS[name]
    before = shared.read(path)
    (shared.root / path).chmod(0o444)
    done = as_an_ordinary_user(shared, words)
    assert done.returncode == 2
    assert path in done.stderr
    assert shared.read(path) == before


@pytest.mark.parametrize("path", [YESTERDAY, "MEMORY.md"])
def test_a_file_that_may_not_be_read_is_named_and_not_taken_for_missing(shared, path):
    (shared.root / path).chmod(0)
    done = as_an_ordinary_user(shared, ["check"])
    assert done.returncode == 2
    assert path in done.stderr
