"""Writers at the same time, of whom an editor takes no lock."""

import os

import pytest

from bookend_lint.core import files
from tests.faults.child import start
from tests.support.sandbox import MEMORY, STATE, TODAY, bullets

pytestmark = pytest.mark.slow


def test_sixteen_writers_and_an_editor_lose_nothing(ws):
    texts = [line[2:] for line in bullets(16).splitlines()]
    calls = [
        (["note"], TODAY),
        (["checkpoint", "--task"], STATE),
        (["remember"], MEMORY),
        (["note"], TODAY),
    ] * 4
    typed = bullets(16, seed=1).splitlines(keepends=True)
    waits = [start(ws, [*words, text]) for (words, _), text in zip(calls, texts, strict=True)]
    outcomes = []
    for wait, line in zip(waits, typed, strict=True):
        with (ws.root / TODAY).open("a", encoding="utf-8") as editor:
            editor.write(line)
        outcomes.append(wait())
    assert [(done.returncode, done.stderr) for done in outcomes] == [(0, "")] * 16
    assert all(ws.read(path).count(text) == 1 for (_, path), text in zip(calls, texts, strict=True))
    assert set(typed) <= set(ws.read(TODAY).splitlines(keepends=True))


def save_just_before(monkeypatch, call, ws, path):
    """Have an editor add a line to a file once, as the system call is about to be made."""
    ws.ok("note", "the local folder exists from here on")
    real = getattr(os, call)

    def editor_first(*arguments):
        if call == "fsync" or str(arguments[1]) == str(ws.root / path):
            monkeypatch.setattr(os, call, real)
            ws.append(path, "- typed by hand\n")
        return real(*arguments)

    monkeypatch.setattr(os, call, editor_first)


@pytest.mark.parametrize("call", ["fsync", "replace"])
def test_a_checkpoint_starts_again_from_what_an_editor_saved(ws, monkeypatch, call):
    save_just_before(monkeypatch, call, ws, STATE)
    ws.ok("checkpoint", "--task", "Oil the hinges")
    assert "typed by hand" in ws.read(STATE)
    assert ws.read(STATE).count("Oil the hinges") == 1


@pytest.mark.parametrize("call", ["fsync", "replace"])
def test_text_that_moves_reaches_its_new_place_once_although_the_command_starts_again(ws, monkeypatch, call):
    save_just_before(monkeypatch, call, ws, MEMORY)
    ws.ok("forget", "metric units")
    assert "typed by hand" in ws.read(MEMORY)
    assert (ws.read(MEMORY).count("metric"), ws.read("memory/forgotten.md").count("metric")) == (0, 1)


def test_a_file_system_without_hard_links_is_written_all_the_same(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(os, "link", refuse)
    file = tmp_path / "file"
    file.write_bytes(b"old")
    files.replace(file, b"new", was=b"old")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]
