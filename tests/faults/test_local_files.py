"""The cache, the index, the versions and the hooks' records, when they are not what we left."""

import json
import os
import random
import sqlite3
from contextlib import closing

import pytest

from bookend_lint.core.files import MAX_FILE_BYTES
from bookend_lint.core.versions import checksum
from tests.faults.commands import READERS, hook, run_all, statuses
from tests.support.sandbox import EVENTS, MEMORY, NOW, TODAY, YESTERDAY, note

pytestmark = pytest.mark.slow
VERSIONS = ".git/bookend/workspace/main/versions"


def someone_elses_database(file, _):
    with closing(sqlite3.connect(file)) as database:
        database.execute("CREATE TABLE files (colour)")


DAMAGE = {
    "noise": lambda file, _: file.write_bytes(random.Random(0).randbytes(5000)),
    "cut short": lambda file, data: file.write_bytes(data[: len(data) // 2]),
    "other JSON": lambda file, _: file.write_text('{"version": 0, "files": [1]}'),
    "deep JSON": lambda file, _: file.write_text("[" * 100_000),
    "too large": lambda file, _: file.write_bytes(b"x" * (MAX_FILE_BYTES + 1)),
    "another database": someone_elses_database,
    "a pipe": lambda file, _: os.mkfifo(file),
    "a folder": lambda file, _: file.mkdir(),
    "a link to memory": lambda file, _: file.symlink_to(next(filter(is_root, file.parents)) / YESTERDAY),
}


def is_root(folder):
    return (folder / MEMORY).exists()


@pytest.mark.parametrize("damage", DAMAGE)
def test_damaged_local_files_change_no_answer_and_stop_no_write(ws, damage):
    ws.ok("note", "the boiler was serviced")
    ws.append(MEMORY, "- The audit is tomorrow.\n")
    ws.write(".bookend/local/refusals.log", "")
    hook(ws)
    asked = [READERS[name] for name in ("check", "audit", "recall", "export")]
    answers, yesterday = [ws.ok(*words) for words in asked], ws.read(YESTERDAY)
    for file in [*(ws.root / ".bookend/local").rglob("*"), *(ws.root / ".git/bookend").rglob("*")]:
        if file.is_file() and file.name not in ("write.lock", ".gitignore"):
            data = file.read_bytes()
            file.unlink()
            DAMAGE[damage](file, data)
    assert [ws.ok(*words) for words in asked] == answers
    assert "Greenhouse sensors" in hook(ws)
    assert statuses(run_all(ws)) == {}
    assert ws.read(YESTERDAY) == yesterday


def test_a_link_in_place_of_the_lock_does_not_empty_its_target(ws):
    ws.write(".bookend/local/.gitignore", "*\n")
    (ws.root / ".bookend/local/write.lock").symlink_to(ws.root / MEMORY)
    assert "Delete the link" in ws.refused("note", "the boiler was serviced")


@pytest.mark.parametrize(
    "odd",
    [
        {"format": 2},
        {"at": "0001-01-01T00:45:00+02:00"},
        {"at": "9999-12-31T23:59:00-12:00"},
        {"at": "2031-04-09T10:00:00"},
        {"path": "memory/../../outside.md"},
        {"path": "memory/a\0.md"},
        {"path": "memory/\ud800.md"},
        {"author": ["a list"]},
        {"checksum": "of another text"},
    ],
    ids=ascii,
)
def test_a_version_that_is_not_ours_is_passed_over_and_kept(ws, odd):
    ws.ok("note", "the boiler was serviced")
    text = "- this was not written by us\n"
    header = {"format": 1, "at": NOW, "path": TODAY, "author": "overwrite", "checksum": checksum(text)} | odd
    name = f"{VERSIONS}/00000050-{checksum(header['path'])}-lost.txt"
    ws.write(name, f"{json.dumps(header)}\n{text}")
    ws.write(TODAY, note("2031-04-09", EVENTS[2:]))
    assert "Restored 1 line in 1 file" in ws.ok("restore")
    assert "the boiler was serviced" in ws.read(TODAY)
    ws.ok("forget", "--erase", "metric units")
    assert text in ws.read(name)


def test_a_damaged_version_costs_only_its_own_lines(ws):
    for text in ("the boiler was serviced", "two crates arrived early", "the gate was oiled"):
        ws.ok("note", text)
    (second,) = (file for file in (ws.root / VERSIONS).iterdir() if "two crates" in file.read_text("utf-8"))
    second.write_bytes(second.read_bytes()[:-9])
    assert "damaged" in ws.refused("undo")
    ws.git("checkout", TODAY)
    ws.ok("restore")
    assert all(text in ws.read(TODAY) for text in ("boiler was serviced", "gate was oiled"))
