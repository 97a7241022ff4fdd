"""A Python without SQLite, an SQLite without FTS5, and a file system without locks."""

import shutil
import sys

import pytest

from bookend_lint.search import consulting
from tests.faults.commands import WRITERS, hook_input
from tests.support.sandbox import REPOSITORY, Sandbox

pytestmark = pytest.mark.slow

NO_SQLITE = "import sys; sys.modules['_sqlite3'] = None"
NO_FTS5 = """
import functools, sqlite3
class Connection(sqlite3.Connection):
    def execute(self, statement, *values):
        return super().execute(statement.replace("fts5", "no_such_module"), *values)
sqlite3.connect = functools.partial(sqlite3.connect, factory=Connection)
"""
NO_LOCKS = """
import errno, fcntl
def flock(*arguments):
    raise OSError(errno.ENOLCK, "No locks available")
fcntl.flock = flock
"""


@pytest.mark.parametrize(
    ("fault", "name", "can_search"),
    [
        (NO_SQLITE, "no SQLite", False),
        (NO_FTS5, "without FTS5", False),
        pytest.param(
            NO_LOCKS, "no file locks", True, marks=pytest.mark.skipif(sys.platform == "win32", reason="fcntl")
        ),
    ],
    ids=["sqlite", "fts5", "locks"],
)
def test_it_is_named_and_costs_neither_a_write_nor_the_briefing(ws, folder, fault, name, can_search):
    folder.write("sitecustomize.py", fault)

    def run(*words, stdin=""):
        return ws.spawn("bookend", *words, stdin=stdin, PYTHONPATH=str(folder.root))

    decision = run("note", "--kind", "decision", "drip lines, because they save water")
    assert name in decision.stdout + decision.stderr
    for words, path in WRITERS.values():
        before = ws.files().get(path)
        assert (run(*words).returncode, ws.files()[path] != before) == (0, True), words
    for briefing in (run("brief"), run("hook", "claude", stdin=hook_input(ws))):
        assert all(text in briefing.stdout for text in ("drip lines", "runs low in August"))
        assert can_search or name in briefing.stdout
    assert "fits none" in run("forget", "boilr").stderr
    search = run("recall", "drip")
    assert search.returncode == (0 if can_search else 2)
    assert can_search or name in search.stderr


def test_the_briefing_and_the_wrap_are_the_same_without_an_index(tmp_path, monkeypatch):
    def outputs(name):
        example = Sandbox(shutil.copytree(REPOSITORY / "examples/lived-in", tmp_path / name))
        example.now = "2026-11-20T08:30:00+01:00"
        example.ok("note", "--kind", "todo", "oil the gate", "--date", "2026-11-01")
        return example.ok("brief"), example.ok("wrap", "a quiet day", "--format", "json")

    indexed = outputs("indexed")
    monkeypatch.setattr(consulting, "why_no_search", lambda: "No SQLite.")
    assert outputs("unindexed") == indexed
    assert not list(tmp_path.glob("unindexed/**/*.sqlite"))
