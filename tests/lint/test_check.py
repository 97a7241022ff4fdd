"""The check routine: what a hook relies on, and how fixes are written."""

from bookend_lint.lint.check import CheckRequest, check
from bookend_lint.workspace.locate import open_workspace
from tests.support.sandbox import MEMORY, NOW, STATE, TODAY, bullets, credential


def test_hooks_that_older_releases_installed_still_see_a_credential(ws):
    """They refuse a commit only on exit status 1 together with these exact characters."""
    ws.append(TODAY, f"- 14:40 Event: deployed with {credential()}\n")
    ws.git("add", "-A")
    done = ws.run("check", "--staged", "--unattended")
    assert done.returncode == 1
    assert ": error secret: " in done.stdout


def test_it_can_be_called_without_the_command_line(ws, monkeypatch, capsys):
    monkeypatch.setenv("BOOKEND_NOW", NOW)
    ws.edit(STATE, "## Notes", "## Ntoes")
    assert check(open_workspace(ws.root), CheckRequest()).failed
    checked = check(open_workspace(ws.root), CheckRequest(fix=True))
    assert checked.lines() == [f"Fixed {STATE}", "No findings (preset bookend)."]
    assert capsys.readouterr().out == ""


def test_no_fix_is_written_inside_a_conflict(ws):
    ws.edit(MEMORY, "## Project Context", "<<<<<<< ours\n## Project Contxet")
    ws.append(MEMORY, "=======\n- theirs\n>>>>>>> theirs\n")
    assert f"{MEMORY}:7 has a merge conflict" in ws.refused("check", "--fix")


def test_fixing_leaves_no_trace_where_bookend_is_not_set_up(folder):
    folder.write(TODAY, "- a\u202eb\n")
    folder.ok("check", "--fix")
    assert folder.read(TODAY) == "- ab\n"
    assert not (folder.root / ".bookend").exists()


def test_a_note_that_is_fixed_and_renamed_is_not_taken_for_lost(ws):
    ws.write("memory/2031-4-7.md", "- 09:00 Desicion: mulch the north beds\n")
    ws.ok("check", "--fix", "--strict")
    ws.commit()
    assert ws.findings() == ws.findings(command="audit") == set()


def test_forced_reports_what_the_push_dropped(ws):
    ws.append(TODAY, bullets(10))
    dropped = ws.commit()
    ws.git("reset", "--hard", "HEAD~1")
    assert ws.errors("--range", f"{dropped}..HEAD") == set()
    assert ws.errors("--range", f"{dropped}..HEAD", "--forced") == {"daily-overwritten"}
    assert "--range" in ws.refused("check", "--forced")


def test_files_outside_a_sparse_checkout_are_not_missing(ws):
    ws.write("src/pump.py", "")
    ws.commit()
    ws.git("sparse-checkout", "set", "--no-cone", "/src", "/.bookend")
    assert not (ws.root / STATE).exists()
    assert ws.findings() == ws.findings("--staged") == set()
