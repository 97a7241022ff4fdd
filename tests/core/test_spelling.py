"""Paths that differ only in case or Unicode form."""

import json
import os
import unicodedata

import pytest

from bookend_lint.core.files import true_path
from tests.support.sandbox import TODAY

COMPOSED = "café.md"
DECOMPOSED = unicodedata.normalize("NFD", COMPOSED)


@pytest.fixture
def like_macos(monkeypatch, tmp_path):
    """Make a file seem to exist under every spelling of its name."""

    def folded(path):
        return unicodedata.normalize("NFD", str(path)).casefold()

    def lexists(path):
        return folded(path) in map(folded, [*tmp_path.parents, tmp_path, *tmp_path.rglob("*")])

    monkeypatch.setattr(os.path, "lexists", lexists)


@pytest.mark.parametrize("given", [COMPOSED, DECOMPOSED, "CAFÉ.MD"])
def test_another_spelling_leads_to_the_stored_one(folder, like_macos, given):
    folder.write(f"memory/{DECOMPOSED}", "")
    assert true_path(folder.root / "Memory" / given) == str(folder.root / "memory" / DECOMPOSED)


def test_a_new_file_keeps_its_name_in_the_folder_that_exists(folder, like_macos):
    folder.write("memory/old.md", "")
    assert true_path(folder.root / "MEMORY/New.md") == str(folder.root / "memory/New.md")


@pytest.mark.parametrize(("stored", "given"), [("MEMORY.md", "memory.md"), (COMPOSED, DECOMPOSED)])
def test_this_file_system_decides_whether_two_names_are_one_file(folder, stored, given):
    folder.write(stored, "")
    is_same = (folder.root / given).exists()
    assert (true_path(folder.root / given) == true_path(folder.root / stored)) == is_same


def test_the_guard_knows_a_note_under_another_spelling(ws, like_macos):
    write = {"file_path": TODAY.upper(), "content": "# Gone\n"}
    event = {"hook_event_name": "PreToolUse", "cwd": str(ws.root), "tool_input": write}
    assert f"entries of {TODAY}" in ws.ok("hook", "claude", stdin=json.dumps(event))
