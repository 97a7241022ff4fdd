"""A commit hook asks git nothing that a healthy workspace does not need."""

import re


def test_a_check_of_the_staged_files_does_not_have_git_look_at_the_working_tree(ws, tmp_path):
    ws.ok("note", "oiled the pump")
    ws.git("add", "-A")
    ws.ok("check", "--staged", GIT_TRACE=str(tmp_path / "trace"))
    commands = re.findall(r"built-in: git (\S+)", (tmp_path / "trace").read_text())
    assert "diff-index" in commands
    assert "status" not in commands
