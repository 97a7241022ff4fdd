"""Finding the workspace, and reading it from the disk, the index and commits wherever it lies."""

import shutil

import pytest

import bookend_lint
from tests.support.sandbox import AGENTS_TEXT, MEMORY, STAMP, STATE, TODAY, Sandbox, credential, note

HOOK = "#!/bin/sh\nexec bookend check --pre-commit {}\n"


def install_hook(ws, folder=""):
    ws.write(".git/hooks/pre-commit", HOOK.format(folder))
    (ws.root / ".git/hooks/pre-commit").chmod(0o755)


@pytest.mark.parametrize(
    ("files", "preset"),
    [
        ({MEMORY: "a"}, "openclaw"),
        ({"sessions/2031-04-09.md": "a"}, "marvin"),
        ({"sessions/2031-04-09.md": "a", "AGENTS.md": AGENTS_TEXT}, "bookend"),
    ],
)
def test_the_preset_is_detected(folder, files, preset):
    for path, text in files.items():
        folder.write(path, text)
    assert folder.report()["preset"] == preset


def test_the_search_goes_up_to_the_git_root_and_never_down(ws):
    assert ws.findings("memory") == ws.findings("-C", "state") == set()
    inner = Sandbox(ws.root / "vendor").start_git()
    inner.write("deep/MEMORY.md", "a")
    assert "bookend init" in inner.refused("check")
    assert "not a folder" in ws.refused("check", "nowhere")


def test_memory_kept_among_the_notes_is_found_from_there(repo):
    repo.write("memory/MEMORY.md", "- [ ] a task\n")
    repo.write(TODAY, "- a\n")
    assert [finding["path"] for finding in repo.report("memory")["findings"]] == ["memory/MEMORY.md"]


def test_the_hook_reads_the_index_of_commit_dash_a_in_a_subfolder_of_a_linked_worktree(
    repo, furnished, tmp_path
):
    shutil.copytree(furnished, repo.root / "the agent", ignore=shutil.ignore_patterns(".git"))
    repo.commit()
    install_hook(repo, "'the agent'")
    repo.git("worktree", "add", tmp_path / "linked")
    linked = Sandbox(tmp_path / "linked")
    linked.write(f"the agent/{TODAY}", note("2031-04-09", ["nothing else is left"]))
    refused = linked.spawn("git", "commit", "-am", "Save")
    assert refused.returncode == 1
    assert f"{TODAY}:1: error daily-overwritten" in refused.stderr
    assert f"file=the agent/{TODAY}," in linked.run("check", "the agent", "--format", "github").stdout
    linked.ok("restore", TODAY, "-C", "the agent")
    linked.git("commit", "-am", "Save")


def test_a_commit_is_not_refused_for_what_it_leaves_alone(ws):
    ws.edit(STATE, STAMP, "")
    ws.append(TODAY, f"- 14:40 Event: {credential()}\n")
    ws.commit()
    ws.write("pump.py", "")
    ws.git("add", "-A")
    assert ws.findings("--staged") == {"warning state-stamp"}
    assert ws.errors("--rev", "HEAD") == {"state-stamp", "secret"}


def test_ignored_memory_is_read_from_disk_and_not_missed_in_a_clone(ws, tmp_path):
    ws.write(".gitignore", f"/{MEMORY}\n/state/\n")
    ws.git("rm", "-rq", "--cached", MEMORY, "state")
    ws.commit()
    ws.append(MEMORY, "- Use drip lines.\n")
    assert ws.findings("--staged") == {"warning memory-rationale"}
    ws.git("clone", "-q", ".", tmp_path / "clone")
    clone = Sandbox(tmp_path / "clone")
    assert clone.findings() == set()
    assert clone.skipped() == {"memory-missing", "state-missing"}


def test_agents_md_may_be_a_link(ws):
    ws.git("mv", "AGENTS.md", "CLAUDE.md")
    (ws.root / "AGENTS.md").symlink_to("CLAUDE.md")
    ws.commit()
    assert ws.findings() == ws.findings("--staged") == ws.findings("--rev", "HEAD") == set()


def test_asking_for_a_commit_needs_git(folder):
    folder.write(MEMORY, "a")
    assert "not in a git repository" in folder.refused("check", "--staged")


def test_the_python_interface(ws, monkeypatch):
    monkeypatch.setenv("BOOKEND_NOW", ws.now)
    ws.edit(STATE, STAMP, "")
    report = bookend_lint.check(ws.root)
    assert isinstance(report, bookend_lint.Report)
    assert [finding._asdict() for finding in report.errors] == ws.report()["findings"] != []
    with pytest.raises(bookend_lint.BookendError):
        bookend_lint.check(ws.root / "nowhere")
