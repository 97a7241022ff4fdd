"""Replacing a file that another program has open, which Windows refuses."""

import os
import time

import pytest

from bookend_lint.core import files
from bookend_lint.core.errors import BookendError


@pytest.fixture
def held(tmp_path, monkeypatch):
    """A file that cannot be replaced until `reader.lock` is gone."""
    replace = os.replace

    def refuse_while_held(source, target):
        if (tmp_path / "reader.lock").exists():
            raise PermissionError(13, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", refuse_while_held)
    (tmp_path / "reader.lock").touch()
    (tmp_path / "state.md").write_bytes(b"old")
    return tmp_path / "state.md"


@pytest.mark.parametrize("was", [None, b"old"])
def test_it_is_replaced_once_the_other_program_lets_go(held, monkeypatch, was):
    monkeypatch.setattr(time, "sleep", lambda _: held.with_name("reader.lock").unlink())
    files.replace(held, b"new", was=was)
    assert held.read_bytes() == b"new"
    assert os.listdir(held.parent) == [held.name]


def test_what_the_other_program_saved_meanwhile_is_kept(held, monkeypatch):
    def save_and_close(_seconds):
        held.write_bytes(b"theirs")
        held.with_name("reader.lock").unlink()

    monkeypatch.setattr(time, "sleep", save_and_close)
    with pytest.raises(files.ChangedMeanwhileError):
        files.replace(held, b"new", was=b"old")
    assert held.read_bytes() == b"theirs"


def test_a_file_that_stays_open_is_left_as_it_was(held, monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda _: None)
    with pytest.raises(BookendError, match="has it open"):
        files.replace(held, b"new", was=b"old")
    assert held.read_bytes() == b"old"
