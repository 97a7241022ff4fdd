import os
import shutil
import sys

import pytest

from bookend_lint.core import versions
from bookend_lint.core.environment import is_unattended
from tests.support.sandbox import REPOSITORY


def test_a_file_has_changed_once_it_is_made_rewritten_or_deleted(tmp_path):
    file = tmp_path / "note.md"
    for change in (lambda: file.write_text("rain"), lambda: file.write_text("snow"), file.unlink):
        version = versions.file_version(file)
        assert not versions.has_changed(file, version)
        change()
        assert versions.has_changed(file, version)
        assert versions.file_version(file) != version


def test_a_rewrite_within_one_tick_of_the_file_systems_clock_is_seen(tmp_path, monkeypatch):
    file = tmp_path / "note.md"
    file.write_text("rain")
    status = file.stat()
    version = versions.file_version(file)
    file.write_text("snow")
    with monkeypatch.context() as patch:
        patch.setattr(os, "stat", lambda _: status)
        assert versions.has_changed(file, version)


def test_the_code_version_is_that_of_every_install_until_a_source_file_changes(folder):
    shutil.copytree(REPOSITORY / "bookend_lint", folder.root / "bookend_lint")
    script = "from bookend_lint.core.versions import code_version; print(code_version())"
    of_the_copy = folder.spawn(sys.executable, "-c", script).stdout.strip()
    folder.append("bookend_lint/text/credentials/vendors.py", "# one more shape\n")
    assert versions.code_version() == of_the_copy != folder.spawn(sys.executable, "-c", script).stdout.strip()


@pytest.mark.parametrize(("value", "expected"), [("1", True), ("True", True), ("0", False), ("", False)])
def test_unattended_is_read_as_a_switch(monkeypatch, value, expected):
    monkeypatch.setenv("BOOKEND_UNATTENDED", value)
    assert is_unattended() is expected
